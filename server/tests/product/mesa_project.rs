//! A pliego whose project changes on disk.

use std::fs;

use serde_json::Value;

use crate::support::client::Client;
use crate::support::samples::WAV;

const FILM: &str = "película.mesa";

/// An editor with a pliego open, which has those codes to begin with.
fn editing(files: &[(&str, &str)], text: &str, codes: &[&str]) -> Client {
    let mut client = Client::start();
    files.iter().for_each(|(name, contents)| client.folder.write(name, contents));
    client.open(FILM, &format!("formato silencio 1\n{text}"));
    assert_eq!(codes_of(&client.diagnostics().into()), codes);
    client
}

fn codes_of(diagnostics: &Value) -> Vec<&str> {
    diagnostics.as_array().unwrap().iter().map(|diagnostic| diagnostic["code"].as_str().unwrap()).collect()
}

/// Waits until the server, unasked, publishes just those codes for the pliego.
fn comes_to(client: &mut Client, codes: &[&str]) {
    let uri = client.uri(FILM);
    client.published(|params| params["uri"] == *uri && codes_of(&params["diagnostics"]) == codes);
}

fn offers(client: &mut Client, line: usize, character: usize, label: &str) -> bool {
    let answer = client.request("textDocument/completion", client.position(FILM, line, character));
    let items = answer.get("items").unwrap_or(&answer).as_array().cloned().unwrap_or_default();
    items.iter().any(|item| item["label"] == label)
}

fn rename(client: &Client, from: &str, to: &str) {
    fs::rename(client.folder.root.join(from), client.folder.root.join(to)).unwrap();
}

fn remove(client: &Client, name: &str) {
    fs::remove_file(client.folder.root.join(name)).unwrap();
}

#[test]
fn a_sound_is_added_renamed_and_deleted() {
    let mut client = editing(&[("efectos/sello.wav", "")], "EFECTOS efectos\n\n*\nsonido: trueno", &["E041"]);
    assert!(offers(&mut client, 4, 8, "sello") && !offers(&mut client, 4, 8, "trueno"));
    client.folder.write("efectos/trueno.wav", WAV);
    comes_to(&mut client, &[]);
    assert!(offers(&mut client, 4, 8, "trueno"));
    rename(&client, "efectos/trueno.wav", "efectos/rayo.wav");
    comes_to(&mut client, &["E041"]);
    assert!(offers(&mut client, 4, 8, "rayo"));
    rename(&client, "efectos/rayo.wav", "efectos/TRUENO.MP3");
    comes_to(&mut client, &[]);
    remove(&client, "efectos/TRUENO.MP3");
    comes_to(&mut client, &["E041"]);
}

#[test]
fn a_sound_folder_is_made_moved_away_and_made_again() {
    let mut client = editing(&[], "EFECTOS sonido/efectos\n\n*\nsonido: trueno\nsonido: rayo", &["W199", "E041"]);
    for moved in ["antes", "después"] {
        client.folder.write("sonido/efectos/trueno.wav", WAV);
        comes_to(&mut client, &["E041"]);
        client.folder.write("sonido/efectos/rayo.wav", WAV);
        comes_to(&mut client, &[]);
        rename(&client, "sonido", moved);
        comes_to(&mut client, &["W199", "E041"]);
    }
}

#[test]
fn names_on_disk_may_differ_in_accents_and_case() {
    let text = "EFECTOS música/ruidos\n\n*\nsonido: página\nfoto: medios/buzón.jpg";
    let mut client = editing(&[], text, &["W199", "E041", "W199"]);
    client.folder.write("Mu\u{301}sica/Ruidos/PA\u{301}GINA.WAV", WAV);
    comes_to(&mut client, &["W199"]);
    assert!(offers(&mut client, 4, 8, "PÁGINA"));
    client.folder.write("medios/Buzo\u{301}n.JPG", "");
    comes_to(&mut client, &[]);
    remove(&client, "medios/Buzo\u{301}n.JPG");
    comes_to(&mut client, &["W199"]);
}

#[test]
fn a_sidecar_comes_changes_and_goes() {
    let mut client = editing(&[], "\n*\ndi: Son 12.\nal decir «doce»: > temblor", &["E025"]);
    let take = |word: &str| format!(r#"{{"beats": {{"b01": {{"dur": 1, "palabras": [{{"w": "{word}", "t": 0}}]}}}}}}"#);
    client.folder.write("película.tiempos.json", take("doce"));
    comes_to(&mut client, &["W122"]);
    client.folder.write("película.tiempos.json", take("trece"));
    comes_to(&mut client, &["W120"]);
    client.folder.write("película.tiempos.json", "{");
    comes_to(&mut client, &["W199", "W120"]);
    remove(&client, "película.tiempos.json");
    comes_to(&mut client, &["E025"]);
}

#[test]
fn an_imported_cast_is_followed() {
    let files = [("gente/todos.reparto", "LEO: verde\n")];
    let mut client = editing(&files, "REPARTO gente/todos.reparto\n\n*\nINÉS: —Hola.", &["E023"]);
    client.folder.write("gente/nuevo.tmp", "LEO: verde\r\nINÉS: rosa\r\n");
    rename(&client, "gente/nuevo.tmp", "gente/todos.reparto");
    comes_to(&mut client, &[]);
    remove(&client, "gente/todos.reparto");
    comes_to(&mut client, &["E022", "E023"]);
}

#[test]
fn a_bestiary_is_followed_on_disk_and_never_run() {
    let mut client = editing(&[], "PIEZAS piezas\n\n*\npython: faro", &["E053"]);
    let trace = client.folder.root.join("ran");
    client.folder.write("piezas/mar.py", format!("open({trace:?}, 'w')\ndef barca(): ...\n"));
    comes_to(&mut client, &["E050"]);
    client.folder.write("piezas/faro.marioneta.toml", "[poses.gira]\n");
    comes_to(&mut client, &[]);
    assert!(offers(&mut client, 4, 8, "faro") && offers(&mut client, 4, 8, "barca"));
    client.folder.write("piezas/mar.py", "def barca(:\n");
    comes_to(&mut client, &["W199"]);
    assert!(!trace.exists());
}

#[test]
fn an_unsaved_bestiary_or_section_wins_over_the_disk_until_it_is_closed() {
    let files = [("piezas.py", "def barca(): ...\n"), ("todos.reparto", "LEO: verde\n")];
    let text = "PYTHON piezas.py\nREPARTO todos.reparto\n\n*\npython: faro\nINÉS: —Hola.";
    let mut client = editing(&files, text, &["E050", "E023"]);
    client.open("piezas.py", files[0].1);
    client.replace("piezas.py", "def faro(): ...\n");
    comes_to(&mut client, &["E023"]);
    client.open("todos.reparto", "INÉS: rosa\n");
    comes_to(&mut client, &[]);
    client.close("piezas.py");
    comes_to(&mut client, &["E050"]);
}
