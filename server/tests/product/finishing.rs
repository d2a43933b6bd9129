//! A film's materias: which frames get them on a software adapter, on a GPU and with neither.
//!
//! `RETABLO_MATERIAS=always` stands in for the GPU.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::filming::has_ffmpeg;
use crate::materia_files::has_adapter;
use crate::support::client::Client;
use crate::support::{Folder, Picture, Ran};

const NAME: &str = "carta.mesa";
const FILM: &str =
    "MATERIA papel kraft\n\n* prueba\ndi: Hola, mar.\npon: cartulina «FARO»\n> dura 2\n\n== FIN ===\n> silencio 0\n";

const NO_ADAPTER: (&str, &str) = ("WGPU_BACKEND", "noop");
const GPU: (&str, &str) = ("RETABLO_MATERIAS", "always");

const STILL: &str = "render carta.mesa --size 160x90 --at 1 -o";
const VIDEO: &str = "render carta.mesa --size 160x90 --fps 1 --duration 2 -o";

/// What the machine has, which CI holds to Mesa's software Vulkan.
static IS_SOFTWARE: LazyLock<bool> = LazyLock::new(|| {
    let ran = run(&project(&[]), "render carta.mesa --size 16x9 --duration 0.01 -o frames/");
    assert!(!ran.stderr.contains("no graphics adapter"), "{}", ran.stderr);
    ran.stderr.contains("--materias")
});

fn project(environment: &[(&'static str, &'static str)]) -> Folder {
    let mut folder = Folder::new();
    folder.environment.extend(environment);
    folder.write(NAME, FILM);
    folder
}

fn run(folder: &Folder, line: &str) -> Ran {
    let ran = folder.run_line(line);
    ran.assert(0, "");
    ran
}

fn still(folder: &Folder, flags: &str) -> Picture {
    run(folder, &format!("{STILL} still.png{flags}"));
    folder.picture("still.png")
}

/// Its frame at one second, and how many times it spoke of materias.
fn video(folder: &Folder, flags: &str) -> (Picture, usize) {
    let said = run(folder, &format!("{VIDEO} frames/{flags}")).stderr;
    (folder.picture("frames/carta-0002.png"), said.lines().filter(|line| line.contains("materias")).count())
}

fn pane(environment: &[(&'static str, &'static str)]) -> Client {
    let mut client = Client::in_folder(project(environment), json!({ "capabilities": {} }));
    client.open(NAME, FILM);
    client
}

fn ask(client: &mut Client, topic: &str, mut question: Value) -> Value {
    (question["type"], question["at"]) = (topic.into(), 1.into());
    (question["width"], question["height"]) = (160.into(), 90.into());
    client.request("retablo/ask", json!({ "uri": client.uri(NAME), "question": question }))
}

fn picture(image: &Value) -> Picture {
    Picture::decode(&STANDARD.decode(image["base64"].as_str().unwrap()).unwrap())
}

#[test]
fn stills_are_finished_and_a_slow_video_only_on_request() {
    if !has_adapter() {
        return;
    }
    let folder = project(&[]);
    let (finished, clean) = (still(&folder, ""), still(&folder, " --no-materias"));
    assert!(finished != clean);
    assert!(video(&folder, " --materias") == (still(&folder, ""), 0));
    assert!(video(&folder, " --materias --sin-materias") == (still(&folder, " --no-materias"), 0));
    assert!(video(&folder, "") == if *IS_SOFTWARE { (clean, 1) } else { (still(&folder, ""), 0) });
    assert!(video(&project(&[GPU]), "") == (finished, 0));
    folder.write("a.motion", "wave\n");
    folder.run(&["render", "a.motion", "-o", "a.png", "--materias"]).assert(2, "--materias is for .mesa files");
}

#[test]
fn toca_takes_the_same_flags_and_says_how_to_ask() {
    if !has_ffmpeg() || !has_adapter() {
        return;
    }
    let folder = project(&[]);
    let export = |flags: &str| {
        let said = run(&folder, &format!("mesa toca carta.mesa --size 32x18 -o a.mp4{flags}")).stderr;
        (std::fs::read(folder.root.join("a.mp4")).unwrap(), said.matches("se piden con --materias").count())
    };
    let [plain, with, without] = ["", " --materias", " --sin-materias"].map(export);
    assert!(with.0 != without.0 && (with.1, without.1) == (0, 0));
    assert!(plain == if *IS_SOFTWARE { (without.0, 1) } else { with });
}

#[test]
fn seeking_into_the_water_equals_playing_it_and_the_subtitle_stays_clean() {
    if !has_adapter() {
        return;
    }
    let folder = project(&[]);
    folder.write(
        NAME,
        FILM.replace("> dura 2", "> florece rosa\n> dura 2").replace("papel kraft", "pincel\nBOBINA truca"),
    );
    let (finished, clean) = (still(&folder, ""), still(&folder, " --no-materias"));
    let pixel = |picture: &Picture, x: usize, y: usize| picture.rgba.as_chunks::<4>().0[y * 160 + x];
    assert!((76..84).all(|x| pixel(&finished, x, 83) == pixel(&clean, x, 83)));
    assert!((76..84).any(|x| pixel(&finished, x, 70) != pixel(&clean, x, 70)));
    run(&folder, "render carta.mesa --size 160x90 --fps 3 --duration 1.2 -o frames/ --materias");
    assert!(folder.picture("frames/carta-0004.png") == finished);
}

#[test]
fn a_piece_with_a_materia_of_its_own_escapes_the_scenes_but_not_a_flood() {
    if !has_adapter() {
        return;
    }
    let folder = project(&[]);
    let green_and_corner = |prefix: &str, event: &str, flags: &str| {
        let lines = format!("{prefix}pon: cartulina «FARO» · verde\n\n* eco\n> queda\n{event}");
        folder.write(NAME, format!("MATERIA risografía rosa\n\n* prueba\n> queda\n> dura 2\n{lines}\n> dura 5\n"));
        run(&folder, &format!("render carta.mesa --size 160x90 --at 6 -o a.png{flags}"));
        let pixels = folder.picture("a.png").rgba.as_chunks::<4>().0.to_vec();
        (pixels.iter().filter(|[red, green, ..]| *green > red.saturating_add(60)).count(), pixels[88 * 160])
    };
    let (clean, printed) = (green_and_corner("", "", " --no-materias"), green_and_corner("", "", ""));
    let spared = green_and_corner("en ninguna: ", "", "");
    assert!(printed.0 == 0 && spared.0 * 3 > clean.0 * 2 && spared.1 == printed.1, "{clean:?} {spared:?}");
    assert_eq!(green_and_corner("en ninguna: ", "> la tinta lo cubre todo", "").0, 0);
}

#[test]
fn a_rinse_leaves_the_paper_its_colour() {
    if !has_adapter() {
        return;
    }
    let folder = project(&[]);
    for materia in ["papel kraft", "tinta sobre papel kraft", "risografía rosa sobre papel kraft"] {
        folder.write(NAME, format!("MATERIA {materia}\n\n* prueba\n> se lava\n> dura 5\n"));
        run(&folder, "render carta.mesa --size 160x90 --at 4 -o a.png");
        let [red, _, blue, _] = folder.picture("a.png").rgba.as_chunks::<4>().0[45 * 160 + 80];
        assert!(red > blue.saturating_add(50), "{materia}: {red} {blue}");
    }
}

#[test]
fn starting_the_adapter_with_no_desktop_prints_nothing() {
    if !has_adapter() {
        return;
    }
    let folder = project(&[("XDG_RUNTIME_DIR", "")]);
    assert!(!run(&folder, &format!("{STILL} a.png")).stderr.contains("error"));
}

#[test]
fn with_no_adapter_frames_are_clean_and_one_notice_says_why() {
    let folder = project(&[NO_ADAPTER]);
    let clean = still(&folder, " --no-materias");
    assert_eq!(run(&folder, &format!("{STILL} a.png")).stderr.matches("no graphics adapter").count(), 1);
    assert!(folder.picture("a.png") == clean && video(&folder, " --materias") == (still(&folder, ""), 1));
    assert!(!run(&folder, "check carta.mesa").stderr.contains("adapt"));

    let mut client = pane(&[NO_ADAPTER]);
    let first = ask(&mut client, "view", json!({}));
    assert!(first["notice"].is_null() && first["frame"]["unfinished"] == true);
    assert!(picture(&ask(&mut client, "finish", json!({ "key": first["frame"]["key"] }))) == clean);
    let second = ask(&mut client, "view", json!({}));
    assert!(second["notice"]["message"].as_str().unwrap().contains("no hay adaptador"), "{}", second["notice"]);
    assert!(second["frame"]["unfinished"] == false && picture(&second["frame"]) == clean);

    folder.write(NAME, FILM.replace("MATERIA papel kraft", ""));
    assert_eq!(video(&folder, " --materias").1, 0);
}

#[test]
fn the_pane_shows_a_clean_frame_first_unless_it_has_a_gpu() {
    if !has_adapter() {
        return;
    }
    let (mut slow, mut quick) = (pane(&[]), pane(&[GPU]));
    let (finished, clean) = (still(&slow.folder, ""), still(&slow.folder, " --no-materias"));
    let [played_slowly, played] =
        [&mut slow, &mut quick].map(|client| ask(client, "view", json!({ "playing": true }))["frame"]["base64"].take());
    assert_eq!(played != played_slowly, *IS_SOFTWARE);
    let at_once = &ask(&mut quick, "view", json!({}))["frame"];
    assert!(at_once["unfinished"] == false && picture(at_once) == finished);

    let paused = &ask(&mut slow, "view", json!({}))["frame"];
    assert!(!*IS_SOFTWARE || paused["unfinished"] == true && picture(paused) == clean);
    assert!(picture(&ask(&mut slow, "finish", json!({ "key": paused["key"] }))) == finished);
    slow.replace(NAME, &FILM.replace("kraft", "washi"));
    assert_eq!(ask(&mut slow, "finish", json!({ "key": paused["key"] })), Value::Null);
}
