//! The same sound through an editor: in the pane, in its exports and in the diagnostics.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use super::{PREAMBLE, RATE, Studio, Track, near, tone};
use crate::filming::has_ffmpeg;
use crate::support::client::Client;

/// The voice is heard from 2 s to 4 s, and there is a true silence from 9 s to 10 s.
const FILM: &str = "MEZCLA para cine\nMÚSICA uno\nAMBIENTE aire\nESPACIO estadio\n\n-- A --\n\n*\n> dura 2\n\n\
                    *\ndi: Hola mundo.\nal decir «mundo»: sonido: golpe a la derecha\n\n-- B --\nMÚSICA UNO\n\n*\n> dura 5\n\n\
                    *\n> silencio de verdad\n> dura 1\n\n*\n> dura 4\n\n-- C --\nMÚSICA dos\n\n*\nsonido: largo\n> dura 4";

impl Studio {
    fn uri(&self) -> String {
        Uri::from_file_path(self.0.root.join("f.mesa")).unwrap().as_str().to_owned()
    }

    fn ask(&self, client: &mut Client, question: Value) -> Value {
        client.request("retablo/ask", json!({ "uri": self.uri(), "question": question }))
    }

    /// One second, as a pane gets it.
    fn listen(&self, client: &mut Client, at: f64, alone: Option<&str>) -> Track {
        let question = json!({ "type": "samples", "from": (at * RATE) as u32, "length": 48_000, "alone": alone });
        let bytes = STANDARD.decode(self.ask(client, question).as_str().unwrap()).unwrap();
        let sample = |bytes: &[u8; 2]| f32::from(i16::from_le_bytes(*bytes)) / 32_767.0;
        Track(bytes.as_chunks().0.iter().map(sample).collect::<Vec<_>>().as_chunks().0.to_vec())
    }

    fn master(&self) -> Track {
        let sample =
            |&[low, middle, high]: &[u8; 3]| i32::from_le_bytes([0, low, middle, high]) as f32 / 2_f32.powi(31);
        let samples: Vec<f32> = self.bytes("f.wav")[44..].as_chunks().0.iter().map(sample).collect();
        Track(samples.as_chunks().0.to_vec())
    }
}

fn filmed() -> Studio {
    let studio = Studio::new();
    studio.record(json!({ "b02": "s/voz.wav" }));
    studio.mix(FILM);
    studio
}

#[test]
fn the_pane_starts_anywhere_with_the_masters_sound_and_reads_only_what_it_needs() {
    let (studio, mut client) = (filmed(), Client::start());
    let master = studio.master();
    let compare = |client: &mut Client, at: f64, decibels: f64| {
        let heard = studio.listen(client, at, None);
        let pairs = || heard.0.as_flattened().iter().zip(master.between(at, at + 1.0).as_flattened());
        let gain = pairs().map(|(a, b)| a * b).sum::<f32>() / pairs().map(|(_, b)| b * b).sum::<f32>();
        near(20.0 * f64::from(gain).log10(), 0.0, decibels);
        assert!(pairs().all(|(a, b)| (a - b * gain).abs() < 2e-4), "at {at}");
    };
    // The effect's echo, the end of the ducking, the cue that carries on, and a turn of the loop.
    compare(&mut client, 4.25, 3.0);
    assert_eq!(studio.ask(&mut client, json!({ "type": "lanes", "settled": false }))["isSettled"], false);
    assert_eq!(studio.ask(&mut client, json!({ "type": "lanes", "settled": true }))["isSettled"], true);
    for at in [16.5, 13.5, 9.5, 8.5, 6.0, 2.5, 1.0, 0.0] {
        compare(&mut client, at, 1.0);
    }
}

#[test]
fn lanes_tell_each_sounds_lines_and_a_line_offers_its_sound_alone() {
    let studio = filmed();
    let mut client = Client::with(json!({ "capabilities": {}, "initializationOptions": { "hasOwnPreview": true } }));
    client.open_uri(&studio.uri(), "mesa", &studio.0.read("f.mesa"));
    let lanes = studio.ask(&mut client, json!({ "type": "lanes", "settled": true }));
    let row = |one: &Value| format!("{} {} {} {}-{}", one["bus"], one["name"], one["lines"], one["start"], one["end"]);
    let rows: Vec<String> = lanes["sounds"].as_array().unwrap().iter().map(row).collect();
    let wanted = [r#"1 "uno" [5,19] 0.0-9.0"#, r#"1 "uno" [5,19] 10.0-15.5"#, r#"0 "b02" [15] 2.0-4.0"#];
    for wanted in wanted.into_iter().chain([r#"2 "golpe" [16] 3.0-3.1"#, r#"3 "aire" [6] 10.0-18.0"#]) {
        assert!(rows.iter().any(|row| row == wanted), "{wanted} is not in {rows:#?}");
    }

    let mut offers = |line: u32| {
        let at = json!({ "line": line - 1, "character": 0 });
        let (range, document) = (json!({ "start": at, "end": at }), json!({ "uri": studio.uri() }));
        let asked = json!({ "textDocument": document, "range": range, "context": { "diagnostics": [] } });
        let actions = client.request("textDocument/codeAction", asked);
        let commands = actions.as_array().unwrap().iter().map(|action| action["command"].clone());
        commands.filter(|command| command["command"] == "retablo.audition").collect::<Vec<_>>()
    };
    assert_eq!([14, 15, 16, 17, 19].map(|line| offers(line).len()), [0, 1, 1, 0, 1]);
    let command = offers(16).remove(0);
    assert_eq!(command["arguments"], json!([studio.uri(), 16, "golpe"]));
    let answer = client.request("workspace/executeCommand", command);
    assert!(answer["url"].as_str().unwrap().ends_with("/?audition=golpe&line=16"));

    let alone = studio.listen(&mut client, 3.0, Some("golpe"));
    assert!(alone.has(2000.0, 0.0) && alone.lean(2000.0, 0.0) > 6.0 && !alone.has(600.0, 0.5));
    let unducked = studio.listen(&mut client, 3.0, Some("uno")).level(600.0, 0.5);
    near(unducked - studio.listen(&mut client, 3.0, None).level(600.0, 0.5), 12.0, 0.2);
}

#[test]
fn a_file_cut_short_is_told_on_each_line_that_names_it_until_it_is_whole() {
    let (studio, mut client) = (filmed(), Client::start());
    for name in ["s/uno.wav", "s/voz.wav"] {
        studio.0.write(name, &studio.bytes(name)[..50_000]);
    }
    let checked = studio.0.run(&["check", "f.mesa"]);
    for told in ["f.mesa:5:", "f.mesa:19:", "`uno.wav`: el archivo está cortado", "f.mesa:15:", "E090"] {
        checked.assert(1, told);
    }
    let errors = |params: &Value| -> Vec<u64> {
        let errors = params["diagnostics"].as_array().unwrap().iter().filter(|one| one["severity"] == 1);
        errors.map(|one| one["range"]["start"]["line"].as_u64().unwrap() + 1).collect()
    };
    client.open_uri(&studio.uri(), "mesa", &studio.0.read("f.mesa"));
    client.published(|params| errors(params) == [5, 15, 19]);
    studio.sound("uno", 20.0, |at| tone(400.0, at));
    client.published(|params| errors(params) == [15]);
}

#[test]
fn the_panes_film_has_its_sound_or_is_refused() {
    if !has_ffmpeg() {
        return;
    }
    let (studio, mut client) = (Studio::new(), Client::start());
    studio.0.write("f.mesa", format!("{PREAMBLE}formato silencio 0\n\n*\nsonido: largo\n> dura 0.6\n"));
    let export = json!({ "type": "export", "what": "film", "name": "f.mp4" });
    let film = studio.ask(&mut client, export.clone());
    studio.0.write("f.mp4", STANDARD.decode(film["files"][0]["base64"].as_str().unwrap()).unwrap());
    near(studio.judge("f.mp4").0, -14.0, 0.5);

    studio.0.write("s/largo.wav", "");
    let id = client.send_request("retablo/ask", json!({ "uri": studio.uri(), "question": export }));
    assert!(client.response(id)["error"]["message"].as_str().unwrap().contains("line 7: no se puede oír `largo.wav`"));
}
