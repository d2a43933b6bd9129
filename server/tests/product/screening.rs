//! `mesa animatica` and `mesa toca`.

use std::fs;
use std::process::Command;

use crate::filming::has_ffmpeg;
use crate::support::Folder;

const FILM: &str = "MESA v2 «Faro <b>»\n\n== LA COSTA ===\n\n* apertura\ndi: Hola <i>mar</i> & sal.\npon: cartulina «FARO»\n> dura 3\n\n\
                    * giro\ndi: Adiós.\npon: sello «FIN»\n> dura 2\n\n== FIN ===\n> silencio 1\n";

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("faro.mesa", FILM);
    folder
}

fn names(folder: &Folder) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(&folder.root).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_film_has_its_subtitles_beside_it_and_the_same_bytes_each_time() {
    if !has_ffmpeg() {
        return;
    }
    let folder = project();
    folder.mesa("toca faro.mesa --motor gx --size 64x36 -o a.mp4").assert(0, "Escrito a.srt");
    folder.mesa("toca faro.mesa --size 64x36 --lang en").assert(0, "Wrote faro.mp4");
    folder.mesa("toca faro.mesa --size 64x36 --toma 2 -o b.mp4").assert(0, "b.mp4");
    assert!(folder.bytes("a.mp4") == folder.bytes("faro.mp4") && folder.bytes("a.mp4") != folder.bytes("b.mp4"));
    let subtitles = folder.read("a.srt");
    assert!(!subtitles.contains("<i>") && subtitles.replace('\u{2060}', "").contains("Hola <i>mar</i> & sal."));
    assert!(subtitles.contains("\n\n2\n00:00:03,") && subtitles.ends_with("Adiós.\n\n"), "{subtitles}");
}

#[test]
fn the_animatic_holds_one_frame_for_as_long_as_each_beat_plays() {
    if !has_ffmpeg() {
        return;
    }
    let folder = project();
    folder.mesa("animatica faro.mesa --motor gx --size 64x36").assert(0, "faro.animatica.mp4");
    assert_eq!(names(&folder), ["faro.animatica.mp4", "faro.mesa"]);
    let arguments = "-v error -i faro.animatica.mp4 -f rawvideo -pix_fmt gray -".split(' ');
    let grey = Command::new("ffmpeg").args(arguments).current_dir(&folder.root).output().unwrap().stdout;
    let frames: Vec<&[u8]> = grey.chunks(64 * 36).collect();
    let differs = |&at: &usize| frames[at].iter().zip(frames[at - 1]).any(|(now, before)| now.abs_diff(*before) > 30);
    assert_eq!((1..frames.len()).filter(differs).collect::<Vec<_>>(), [72, 120]);
}

#[test]
fn a_storyboard_page_stands_alone_and_keeps_text_as_text() {
    let folder = project();
    folder.mesa("animatica faro.mesa -o a.html --size 64x36").assert(0, "guion gráfico");
    let page = folder.read("a.html");
    assert_eq!(page.matches("src=\"data:image/jpeg").count(), 3);
    assert_eq!(page.matches("src=").count(), 3);
    for part in
        ["<h1>Faro &lt;b&gt;</h1>", "LA COSTA", "<b>b02</b>", "0:03.0 · 2.0 s", "Hola &lt;i&gt;mar", "class=\"hl-"]
    {
        assert!(page.contains(part), "no {part}");
    }
    assert!(!page.contains("<i>"));
    for name in ["a.png", "b.png"] {
        folder.mesa(&format!("animatica faro.mesa -o {name} --size 160x90")).assert(0, name);
    }
    assert!(folder.picture("a.png").size.0 > 3 * 160 && folder.bytes("a.png") == folder.bytes("b.png"));
}

#[test]
fn what_cannot_be_written_is_refused_and_leaves_nothing() {
    let folder = project();
    folder.mesa("toca faro.mesa -o a.png").assert(2, "la salida es un .mp4");
    folder.mesa("animatica faro.mesa -o no/a.html").assert(2, "su carpeta no existe");
    folder.mesa("animatica faro.mesa -o a.png --size 8000x8000 --lang en").assert(2, "100 megapixels");
    let mut command = Command::new(env!("CARGO_BIN_EXE_retablo"));
    command
        .args(["mesa", "toca", "faro.mesa"])
        .current_dir(&folder.root)
        .env_remove("RETABLO_FFMPEG")
        .env("PATH", "nowhere");
    assert!(String::from_utf8(command.output().unwrap().stderr).unwrap().contains("necesita ffmpeg"));
    assert_eq!(names(&folder), ["faro.mesa"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_film_leaves_neither_file() {
    if !has_ffmpeg() {
        return;
    }
    let folder = Folder::new();
    folder.write("faro.mesa", FILM.replace("dura 3", "dura 60"));
    let mut export = crate::support::Process(folder.spawn(&["mesa", "toca", "faro.mesa"], std::process::Stdio::null()));
    crate::support::eventually(|| names(&folder).len() == 3);
    Command::new("sh").args(["-c", &format!("kill -INT {}", export.0.id())]).status().unwrap();
    assert_eq!(export.0.wait().unwrap().code(), Some(130));
    assert_eq!(names(&folder), ["faro.mesa"]);
}
