//! The README and the pages of `docs/`: their command lines, their sources and their links.
//!
//! The `retablo` lines of a page's `sh` blocks run in order, beside a copy of the showcase, and must succeed. A source
//! that one names and no earlier line made is the page's first example in that language, or else the one in
//! [`LANGUAGES`]. A line that [is only parsed](is_only_parsed) has its command, flags and values tried with `--help`.
//! In a `text` block a `retablo` line is a synopsis, and its flags must be in its command's help.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

use crate::support::Folder;

/// A block's language, its files' extension, and the page that introduces it.
const LANGUAGES: [(&str, &str, &str); 5] = [
    ("ips", "ips", "docs/ips.md"),
    ("motion", "motion", "docs/motion.md"),
    ("mesa", "mesa", "docs/mesa.md"),
    ("wgsl", "wgsl", "docs/materias.md"),
    ("python", "py", "docs/mesa-pieces.md"),
];

#[derive(Default)]
struct Page {
    name: String,
    /// Each with its language.
    blocks: Vec<(String, String)>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(name: &str) -> Self {
        let markdown = fs::read_to_string(root().join(name)).unwrap();
        let mut page = Self { name: name.to_owned(), ..Self::default() };
        let (mut language, mut text) = (String::new(), String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    (language, text) = (info.into_string(), String::new());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Text(run) | Event::Code(run) => text.push_str(&run),
                Event::End(TagEnd::CodeBlock) => page.blocks.push((std::mem::take(&mut language), text.clone())),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                _ => {}
            }
        }
        page
    }

    fn blocks_in<'a>(&'a self, language: &'a str) -> impl Iterator<Item = &'a str> {
        self.blocks.iter().filter(move |(its, _)| its == language).map(|(_, text)| text.as_str())
    }

    /// Without the program's name.
    fn command_lines<'a>(&'a self, language: &'a str) -> impl Iterator<Item = &'a str> {
        let lines = self.blocks_in(language).flat_map(str::lines);
        lines.filter_map(|line| line.strip_prefix("retablo ").or_else(|| line.strip_prefix("cargo run --release -- ")))
    }

    fn example_for(&self, file: &str) -> Option<String> {
        let (_, extension) = file.rsplit_once('.')?;
        let (language, _, home) = LANGUAGES.iter().find(|(_, its, _)| *its == extension)?;
        let first = |page: &Self| page.blocks_in(language).next().map(str::to_owned);
        first(self).or_else(|| first(&Self::read(home)))
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The generated references, in a folder of `docs/`, are at depth 2.
fn pages(depth: usize) -> Vec<Page> {
    let root = root();
    let files = WalkDir::new(root.join("docs")).max_depth(depth).sort_by_file_name().into_iter().flatten();
    let names = files.map(|file| file.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned());
    let names = names.filter(|name| name.ends_with(".md")).chain(["README.md".to_owned()]);
    names.map(|name| Page::read(&name)).collect()
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    heading
        .to_lowercase()
        .replace(' ', "-")
        .replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

/// As a shell parts them, up to a comment.
fn words(line: &str) -> Vec<&str> {
    let runs = line.split(" # ").next().unwrap().split(['"', '\'']).enumerate();
    runs.flat_map(|(at, run)| if at % 2 == 1 { vec![run] } else { run.split_whitespace().collect() }).collect()
}

fn output<'a>(words: &[&'a str]) -> Option<&'a str> {
    words.windows(2).find(|two| two[0] == "-o").map(|two| two[1])
}

/// What serves, plays, writes an animation, or needs ffmpeg, espeak-ng or an adapter.
fn is_only_parsed(words: &[&str]) -> bool {
    let is_quick = |name: &str| [".png", ".html", ".bvh", ".iprop", ".wav"].iter().any(|end| name.ends_with(end));
    match words {
        ["preview" | "lsp" | "materia", ..] | ["mesa", "graba", ..] => true,
        ["render", source, ..] if source.ends_with(".wgsl") => true,
        ["render", ..] | ["mesa", "animatica" | "toca" | "suena", ..] => !output(words).is_some_and(is_quick),
        _ => false,
    }
}

fn showcase() -> Folder {
    let (mut folder, fixtures) = (Folder::new(), Folder::new());
    fixtures.add_fixtures();
    fs::rename(&fixtures.root, folder.root.join("fixtures")).unwrap();
    folder.environment.push(("RETABLO_MATERIAS", "never"));
    folder
}

/// Says what is wrong with a line of a `sh` block, if anything.
fn try_line(page: &Page, folder: &Folder, line: &str) -> Option<String> {
    let mut words = words(line);
    if let Some(path) = words.iter().find(|word| word.starts_with('/') || word.starts_with("../")) {
        return Some(format!("{path} is outside its folder"));
    }
    let exists = |name: &str| folder.root.join(name).exists();
    if let Some(path) = words.iter().find(|word| word.starts_with("fixtures/") && !exists(word)) {
        return Some(format!("{path} does not exist"));
    }
    let written = output(&words);
    let is_run = !is_only_parsed(&words);
    if is_run {
        let files = words.iter().map(|word| word.split(':').next().unwrap());
        for file in files.filter(|file| Some(*file) != written && !exists(file)) {
            page.example_for(file).into_iter().for_each(|example| folder.write(file, example));
        }
    } else {
        words.push("--help");
    }
    let ran = folder.run(&words);
    (ran.status != 0).then(|| format!("exit {}\n{}{}", ran.status, ran.stdout, ran.stderr))
}

#[track_caller]
fn assert_none(faults: &[String], tried: usize) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(tried > 0, "nothing was found to try");
}

#[test]
fn its_command_lines_work() {
    let (mut faults, mut tried) = (Vec::new(), 0);
    for page in pages(1).iter().filter(|page| page.command_lines("sh").next().is_some()) {
        let folder = showcase();
        for line in page.command_lines("sh") {
            faults.extend(try_line(page, &folder, line).map(|fault| format!("{}: {line}: {fault}", page.name)));
            tried += 1;
        }
    }
    assert_none(&faults, tried);
}

#[test]
fn its_synopses_name_real_flags() {
    let (folder, mut faults, mut tried) = (Folder::new(), Vec::new(), 0);
    let is_in_word = |letter: char| letter.is_ascii_lowercase() || letter == '-';
    for page in pages(1) {
        for line in page.command_lines("text") {
            let command = line.split(' ').take_while(|word| !word.starts_with('-') && word.chars().all(is_in_word));
            let help = folder.run(&command.chain(["--help"]).collect::<Vec<_>>());
            let known: Vec<_> = help.stdout.split(|letter| !is_in_word(letter)).collect();
            let mut flags = line.split(|letter| !is_in_word(letter)).filter(|word| word.starts_with('-'));
            if help.status != 0 || !flags.all(|flag| known.contains(&flag)) {
                faults.push(format!("{}: {line}\n{}{}", page.name, help.stdout, help.stderr));
            }
            tried += 1;
        }
    }
    assert_none(&faults, tried);
}

#[test]
fn it_lists_every_command() {
    let folder = Folder::new();
    for (help, page) in [(&["--help"][..], "command-line"), (&["mesa", "--lang", "en", "--help"], "mesa-tools")] {
        let (help, text) =
            (folder.run(help).stdout, fs::read_to_string(root().join(format!("docs/{page}.md"))).unwrap());
        let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let commands: Vec<_> =
            rows.map_while(|row| row.split_whitespace().next()).filter(|name| *name != "help").collect();
        let is_listed = |name: &str| text.contains(&format!("`{name}`")) || text.contains(&format!("`{name} "));
        let missing = commands.iter().filter(|name| !is_listed(name)).map(|name| format!("{page}.md lacks {name}"));
        assert_none(&missing.collect::<Vec<_>>(), commands.len());
    }
}

#[test]
fn its_sources_have_no_errors() {
    let (folder, mut files) = (showcase(), Vec::new());
    for page in pages(1) {
        // Python is no source to `check`; its page has the line that checks it.
        for (language, extension, _) in LANGUAGES.iter().filter(|(language, ..)| *language != "python") {
            for (at, block) in page.blocks_in(language).enumerate() {
                let file = format!("{}-{}.{extension}", Path::new(&page.name).file_stem().unwrap().display(), at + 1);
                folder.write(&file, block);
                files.push(file);
            }
        }
    }
    let arguments: Vec<_> = ["check"].into_iter().chain(files.iter().map(String::as_str)).collect();
    folder.run(&arguments).assert(0, &format!("Checked {} files", files.len()));
}

#[test]
fn its_links_lead_somewhere() {
    let (mut faults, mut tried) = (Vec::new(), 0);
    for page in pages(2) {
        for link in page.links.iter().filter(|link| !link.contains("://")) {
            let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if path.is_empty() { page.name.clone().into() } else { Path::new(&page.name).with_file_name(path) };
            let has_anchor = || Page::read(target.to_str().unwrap()).anchors.iter().any(|its| its == anchor);
            if !(root().join(&target).exists() && (anchor.is_empty() || has_anchor())) {
                faults.push(format!("{}: {link}", page.name));
            }
            tried += 1;
        }
    }
    assert_none(&faults, tried);
}
