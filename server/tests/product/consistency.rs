//! After any edits, opens, closes and changes on disk, the server's diagnostics are a fresh process's.
//! `PROPTEST_CASES=100` tries more histories.

use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::Folder;
use crate::support::client::Client;
use crate::support::samples::{PROP, TRAPPING_PROP, WAV};

const POD: &str =
    "import pea from \"parts/deep/pea.ips\"\nasset Pod {\n  size 8x8\n  draw { pea.draw(seed, at = {0, 0}) }\n}\n";
const VINE: &str = "import pod from \"pod.ips\"\nasset Vine {\n  size 8x8\n  draw { pod.draw(seed, at = {0, 0}) }\n}\n";
const CIRCULAR: &str = "import vine from \"../../vine.ips\"\nasset Pea {\n  size 8x8\n  draw {}\n}\n";
const FILM: &str = "formato silencio 1\nREPARTO gente/todos.reparto\nEFECTOS sonido/efectos\nPIEZAS parts/deep\n\
    PYTHON gente/piezas.py\n\n*\ndi: Son 12.\nal decir «doce»: > temblor\n\n*\nINÉS: —Hola.\nsonido: trueno\n\
    python: faro\npython: pea\n";

const PIECE: &str = "parts/deep/pea.ips";

/// Each file, and the texts that it can have. It starts with the first.
const FILES: [(&str, &[&[u8]]); 9] = [
    ("vine.ips", &[VINE.as_bytes(), PROP.clean.as_bytes()]),
    ("pod.ips", &[POD.as_bytes(), TRAPPING_PROP.as_bytes(), b""]),
    (PIECE, &[PROP.clean.as_bytes(), TRAPPING_PROP.as_bytes(), CIRCULAR.as_bytes(), b"asset {"]),
    ("parts/wave.motion", &[b"nod\n", b"bend left elbow 400\r\nnod\r\n", b"bend left elbwo 40\n"]),
    ("película.mesa", &[FILM.as_bytes(), b"*\ndi: Son 12.\n"]),
    ("película.tiempos.json", &[br#"{"beats": {"b01": {"dur": 1, "palabras": [{"w": "doce", "t": 0}]}}}"#, b"{"]),
    ("gente/todos.reparto", &["INÉS: rosa\n".as_bytes(), b"LEO: verde\n"]),
    ("gente/piezas.py", &[b"def faro(): ...\n", b"def barca(): ...\n", b"def faro(:\n"]),
    ("sonido/efectos/trueno.wav", &[WAV, b"not a sound"]),
];
const FOLDERS: [&str; 5] = ["parts", "parts/deep", "gente", "sonido", "sonido/efectos"];

#[derive(Clone, Copy, Debug)]
enum Verb {
    /// Opens the file if need be.
    Replace,
    CutLine,
    Close,
    Save,
    Write,
    WriteByRenaming,
    Delete,
    /// Away, or back if it is away.
    MoveFile,
    MoveFolder,
    DeleteFolder,
    /// Waits for the server to answer, so that the next step finds it in another state.
    Ask,
}

/// By file, and with no empty list.
type Problems = BTreeMap<String, Vec<String>>;

struct Session {
    client: Client,
    reports_changes: bool,
    buffers: BTreeMap<&'static str, String>,
    shown: Problems,
}

impl Session {
    fn new(reports_changes: bool) -> Self {
        let capabilities = json!({
            "general": { "positionEncodings": ["utf-32"] },
            "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": reports_changes } },
        });
        let fill = |folder: &Folder| FILES.iter().for_each(|(name, texts)| folder.write(name, texts[0]));
        let mut client = Client::in_workspace(capabilities, fill);
        if reports_changes {
            client.reply_to("client/registerCapability", Value::Null);
        }
        // `check` tries one seed.
        client.notify("workspace/didChangeConfiguration", json!({ "settings": { "ips.idleSeeds": 0 } }));
        Self { client, reports_changes, buffers: BTreeMap::new(), shown: Problems::new() }
    }

    fn take(&mut self, (verb, which, variant): (Verb, Index, Index)) {
        let ((name, texts), folder) = (*which.get(&FILES), *which.get(&FOLDERS));
        let (bytes, root) = (*variant.get(texts), self.client.folder.root.clone());
        let open =
            (!self.buffers.is_empty()).then(|| *self.buffers.keys().nth(which.index(self.buffers.len())).unwrap());
        eprintln!("{verb:?}: file {name}, text {}, folder {folder}, open {open:?}", variant.index(texts.len()));
        match (verb, open) {
            (Verb::Replace, _) if !name.ends_with(".wav") => {
                let text = str::from_utf8(bytes).unwrap();
                match self.buffers.insert(name, text.to_owned()) {
                    Some(_) => self.client.replace(name, text),
                    None => self.client.open(name, text),
                }
            }
            (Verb::CutLine, Some(name)) => {
                let mut lines: Vec<&str> = self.buffers[name].split_inclusive('\n').chain([""]).collect();
                let line = variant.index(lines.len());
                lines.remove(line);
                self.buffers.insert(name, lines.concat());
                let [start, end] = [line, line + 1].map(|line| json!({ "line": line, "character": 0 }));
                self.client.change(name, json!([{ "range": { "start": start, "end": end }, "text": "" }]));
            }
            (Verb::Close, Some(name)) => {
                self.buffers.remove(name);
                self.client.close(name);
            }
            (Verb::Save, Some(name)) => self.write(name, self.buffers[name].clone().as_bytes()),
            (Verb::Write, _) => self.write(name, bytes),
            (Verb::WriteByRenaming, _) => {
                self.write(&format!("{name}~"), bytes);
                self.rename(&format!("{name}~"), name);
            }
            (Verb::Delete, _) if fs::remove_file(root.join(name)).is_ok() => self.report(name),
            (Verb::DeleteFolder, _) if fs::remove_dir_all(root.join(folder)).is_ok() => self.report(folder),
            (Verb::MoveFile, _) => self.swap(name, &name.replacen('.', "-2.", 1)),
            (Verb::MoveFolder, _) => self.swap(folder, &format!("{folder}-2")),
            (Verb::Ask, _) => drop(self.client.request("workspace/symbol", json!({ "query": "" }))),
            _ => {}
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) {
        self.client.folder.write(name, bytes);
        self.report(name);
    }

    /// Either may be missing.
    fn swap(&mut self, one: &str, other: &str) {
        [(one, "aside"), (other, one), ("aside", other)].into_iter().for_each(|(from, to)| self.rename(from, to));
    }

    fn rename(&mut self, from: &str, to: &str) {
        if fs::rename(self.client.folder.root.join(from), self.client.folder.root.join(to)).is_ok() {
            [from, to].into_iter().for_each(|name| self.report(name));
        }
    }

    fn report(&mut self, name: &str) {
        if self.reports_changes {
            let changes = json!([{ "uri": self.client.uri(name), "type": 2 }]);
            self.client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
        }
    }

    /// What `check` finds in a copy of the folder, with every buffer saved.
    fn afresh(&self) -> Problems {
        let (copy, root) = (Folder::new(), &self.client.folder.root);
        for entry in WalkDir::new(root).min_depth(1).into_iter().flatten() {
            let name = entry.path().strip_prefix(root).unwrap().to_str().unwrap();
            match entry.file_type().is_dir() {
                true => fs::create_dir(copy.root.join(name)).unwrap(),
                false => copy.write(name, fs::read(entry.path()).unwrap()),
            }
        }
        self.buffers.iter().for_each(|(name, text)| copy.write(name, text));
        let mut problems = Problems::new();
        for one in copy.run(&["check", ".", "--json"]).json()["diagnostics"].as_array().unwrap() {
            let place = |end: &str| ["line", "column"].map(|key| one[end][key].as_u64().unwrap() - 1);
            let list = problems.entry(one["file"].as_str().unwrap().replace('\\', "/")).or_default();
            list.push(told(one, place));
            list.sort();
        }
        problems
    }

    fn settle(&mut self) {
        // A folder of pieces lists only what is on disk, which the copy could not tell from a buffer.
        if let Some(text) = self.buffers.get(PIECE).filter(|_| !self.client.folder.root.join(PIECE).exists()) {
            self.write(PIECE, text.clone().as_bytes());
        }
        let expected = self.afresh();
        loop {
            let is_settled = self.shown == expected;
            let Some(message) = self.client.next_message(!is_settled) else {
                return assert!(is_settled, "the server shows {:#?}\nand a fresh process {expected:#?}", self.shown);
            };
            if let Some(list) = message["params"]["diagnostics"].as_array() {
                let brief = |one: &Value| {
                    told(one, |end| ["line", "character"].map(|key| one["range"][end][key].as_u64().unwrap()))
                };
                let mut list: Vec<String> = list.iter().map(brief).collect();
                list.sort();
                self.shown.insert(self.client.name(&message["params"]["uri"]), list);
                self.shown.retain(|_, list| !list.is_empty());
            }
        }
    }
}

fn told(diagnostic: &Value, place: impl Fn(&str) -> [u64; 2]) -> String {
    let message = diagnostic["message"].as_str().unwrap().lines().next().unwrap();
    format!("{:?}-{:?} {} {message}", place("start"), place("end"), diagnostic["code"])
}

fn bursts() -> impl Strategy<Value = Vec<Vec<(Verb, Index, Index)>>> {
    use Verb::*;
    let in_the_editor = [Replace, Replace, Replace, CutLine, Close, Close, Save, Ask];
    let on_disk = [Write, Write, Write, WriteByRenaming, Delete, MoveFile, MoveFolder, DeleteFolder];
    let verb = prop::sample::select([in_the_editor, on_disk].concat());
    prop::collection::vec(prop::collection::vec((verb, any::<Index>(), any::<Index>()), 1..8), 6)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_server_that_watches_for_itself_agrees_with_a_fresh_process(bursts in bursts()) {
        live_through(Session::new(false), bursts);
    }

    #[test]
    fn a_server_that_is_told_of_changes_agrees_with_a_fresh_process(bursts in bursts()) {
        live_through(Session::new(true), bursts.into_iter().rev().collect());
    }
}

fn live_through(mut session: Session, bursts: Vec<Vec<(Verb, Index, Index)>>) {
    for burst in bursts {
        burst.into_iter().for_each(|step| session.take(step));
        session.settle();
    }
}

#[cfg(unix)]
#[test]
fn an_import_is_followed_as_its_link_is_pointed_elsewhere_and_its_target_comes_and_goes() {
    use std::os::unix::fs::symlink;
    for (link, first, second) in
        [("parts", "one", "two"), ("parts/deep/pea.ips", "one/deep/pea.ips", "two/deep/pea.ips")]
    {
        let mut client = Client::start();
        let at = |name: &str| client.folder.root.join(name);
        let [link, first, second, two, away] = [link, first, second, "two", "away"].map(at);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        symlink(first, &link).unwrap();
        client.open("pod.ips", POD);
        client.diagnostics_when("pod.ips", 1);
        client.folder.write("one/deep/pea.ips", PROP.clean);
        client.diagnostics_when("pod.ips", 0);
        fs::remove_file(&link).unwrap();
        symlink(second, &link).unwrap();
        client.diagnostics_when("pod.ips", 1);
        client.folder.write("two/deep/pea.ips", PROP.clean);
        client.diagnostics_when("pod.ips", 0);
        fs::rename(two, away).unwrap();
        client.diagnostics_when("pod.ips", 1);
    }
}

#[test]
fn a_closed_file_follows_what_it_reads_outside_the_search_and_a_root_that_comes_back() {
    for place in ["../library", "ignored"] {
        let pod = POD.replace("parts", place);
        let mut client = Client::in_workspace(json!({}), |folder| {
            folder.write(".gitignore", "ignored/\n");
            folder.write("pod.ips", &pod);
        });
        client.diagnostics_when("pod.ips", 1);
        for (text, problems) in [(PROP.clean, 0), ("asset {", 1)] {
            client.folder.write(&format!("{place}/deep/pea.ips"), text);
            client.diagnostics_when("pod.ips", problems);
        }
        fs::remove_dir_all(&client.folder.root).unwrap();
        client.diagnostics_when("pod.ips", 0);
        client.folder.write("pod.ips", POD);
        client.diagnostics_when("pod.ips", 1);
    }
}

#[test]
fn a_closed_pliego_sees_the_unsaved_text_of_its_cast() {
    let mut client = Client::in_workspace(json!({}), |folder| {
        folder.write("a.mesa", "formato silencio 1\nREPARTO todos.reparto\n\n*\nINÉS: —Hola.\n");
        folder.write("todos.reparto", "LEO: verde\n");
    });
    client.diagnostics_when("a.mesa", 1);
    client.open("todos.reparto", "INÉS: rosa\n");
    client.diagnostics_when("a.mesa", 0);
    client.replace("todos.reparto", "LEO: rosa\n");
    client.diagnostics_when("a.mesa", 1);
}

#[test]
fn a_new_file_brings_the_folders_that_the_editor_did_not_tell_of() {
    let mut session = Session::new(true);
    fs::remove_dir_all(session.client.folder.root.join("sonido")).unwrap();
    session.report("sonido");
    session.settle();
    session.write("sonido/efectos/trueno.wav", WAV);
    session.settle();
}
