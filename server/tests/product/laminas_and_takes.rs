//! Láminas and takes at the command line. Their readers are held to the standard in `core/portable`.

use serde_json::{Value, json};

use crate::support::Folder;

fn cases(format: &str) -> Folder {
    let folder = Folder::new();
    folder.add_cases(format);
    folder
}

#[test]
fn a_lamina_is_checked_and_drawn_in_either_envelope() {
    let folder = cases("lamina");
    for name in ["whole.lamina", "whole-folder.lamina/"] {
        folder.run(&["check", name]).assert(0, "«El faro»");
        folder.run(&["mesa", "comprueba", name, "--lang", "en"]).assert(0, "3 poses, 8 a second");
    }
    let ran = folder.run(&["check", "no-view-folder.lamina", "--json"]);
    assert_eq!((ran.status, &ran.json()["diagnostics"][0]["code"]), (1, &json!("L003")));
    folder.run(&["render", "blue-1.lamina", "-o", "out.png"]).assert(1, "L007");
    folder.run(&["render", "whole.lamina", "--contact-sheet", "4", "-o", "out.png"]).assert(0, "of 5.50 s");
    folder.run(&["explain", "l007"]).assert(0, "255");

    // The last is long past the end of the scrubber.
    let frames: Vec<Value> = serde_json::from_str(&folder.read("frames.json")).unwrap();
    for due in frames.iter().filter(|due| due["at"] == 1.25 || due["at"] == 1000.3) {
        let (name, at) = (due["file"].as_str().unwrap(), due["at"].to_string());
        folder.run(&["render", name, "--at", &at, "-o", "out.png"]).assert(0, "");
        let (shown, due) = (folder.picture("out.png"), due["pixels"].as_array().unwrap());
        assert_eq!(shown.size, (12, 6));
        let is_rounded = |(shown, due): (&[u8], &Value)| {
            (0..3).all(|channel| (f64::from(shown[channel]) - due[channel].as_f64().unwrap()).abs() < 0.501)
        };
        assert!(shown.rgba.chunks(4).zip(due).all(is_rounded), "{name} at {at}");
    }
}

#[test]
fn a_take_is_summed_up_and_not_drawn() {
    let folder = cases("take");
    folder.run(&["check", "whole.take"]).assert(0, "1920 × 1080");
    folder.run(&["check", "no-end.take"]).assert(0, "TAKE-001");
    folder.run(&["mesa", "comprueba", "post-late.take"]).assert(1, "T006");
    folder.run(&["render", "whole.take", "-o", "out.png"]).assert(2, "does not draw a take's frames");
    assert!(!folder.root.join("out.png").exists());
}
