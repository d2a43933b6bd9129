//! Photographs, clips and props. Their files are made here.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use retablo_base::testing::Project;
use retablo_base::{Cancel, Cancelled, FrameRequest, Language, Locale, Picture, Run, Severity, Size};
use retablo_media::video::{self, Reel};
use retablo_media::{Version, ffmpeg, photo};
use retablo_mesa::Mesa;
use retablo_mesa::timeline::timeline;
use tempfile::TempDir;

use super::{SMALL, frame, one_beat, timing, words};
use crate::film::Film;
use crate::media::{DECODED, Library};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A project whose media are real files.
struct Studio {
    folder: TempDir,
    project: Project,
}

impl Studio {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), project: Project::default() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn save(&mut self, name: &str, bytes: &[u8]) -> Version {
        fs::write(self.path(name), bytes).unwrap();
        self.note(name)
    }

    fn note(&mut self, name: &str) -> Version {
        let file = Version { stamp: (&fs::metadata(self.path(name)).unwrap()).into(), path: self.path(name) };
        let duration = name.ends_with(".mp4").then(|| retablo_media::duration(&file)).flatten();
        self.project.write_media(file.path.to_str().unwrap(), file.stamp, duration);
        file
    }

    fn write(&mut self, name: &str, text: &str) -> retablo_base::File {
        self.project.write(self.path(name).to_str().unwrap(), text)
    }

    fn film(&mut self, text: &str, take: u32) -> Film {
        let file = self.write("prueba.mesa", text);
        self.project.ask(|db| {
            let timeline = timeline(db, file);
            let media = Arc::new(Library::gather(db, &timeline));
            Film::new(timeline, take, Locale::English).with_media(media)
        })
    }

    fn beat(&mut self, lines: &str) -> Film {
        self.film(&one_beat("16:9", lines), 1)
    }

    /// `None` where ffmpeg is not installed.
    fn shoot(&mut self, name: &str, source: &str, options: &str) -> Option<Version> {
        let mut command = ffmpeg::is_installed().then(ffmpeg::ffmpeg)?;
        command.args(["-f", "lavfi", "-i", source]).args(options.split_whitespace());
        assert!(command.arg(ffmpeg::file(&self.path(name))).status().unwrap().success());
        Some(self.note(name))
    }
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Red at the top left, and blue elsewhere.
fn flag() -> RgbaImage {
    RgbaImage::from_fn(96, 64, |x, y| Rgba(if x < 48 && y < 32 { RED } else { BLUE }))
}

fn ball() -> RgbaImage {
    RgbaImage::from_fn(128, 128, |x, y| {
        Rgba(if x.abs_diff(64).pow(2) + y.abs_diff(64).pow(2) < 1600 { BLUE } else { [0; 4] })
    })
}

fn jpeg(orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 95);
    let exif = [b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]].concat();
    encoder.add_app_segment(1, exif).unwrap();
    encoder.encode(&flag(), 96, 64, jpeg_encoder::ColorType::Rgba).unwrap();
    bytes
}

fn is_near(pixel: &[u8], colour: [u8; 4]) -> bool {
    pixel.iter().zip(colour).all(|(value, wanted)| value.abs_diff(wanted) < 70)
}

fn count(picture: &Picture, colour: [u8; 4]) -> usize {
    picture.rgba.chunks(4).filter(|pixel| is_near(pixel, colour)).count()
}

/// Clockwise from the top left.
fn red_corner(picture: &Picture) -> Option<usize> {
    let (width, height) = (picture.size.width as usize, picture.size.height as usize);
    let at = |(x, y): (usize, usize)| &picture.rgba[(height * y / 4 * width + width * x / 4) * 4..][..4];
    [(1, 1), (3, 1), (3, 3), (1, 3)].into_iter().position(|corner| is_near(at(corner), RED))
}

fn poster(film: &Film) -> Picture {
    frame(film, timing(film).cues[0].poster, SMALL)
}

fn told(film: &Film) -> Vec<String> {
    crate::media::diagnostics(film).into_iter().map(|diagnostic| diagnostic.message).collect()
}

fn assert_all_differ(pictures: &[(String, Picture)]) {
    for (index, (one, picture)) in pictures.iter().enumerate() {
        for (other, another) in &pictures[..index] {
            let changed = picture.rgba.iter().zip(&another.rgba).filter(|(a, b)| a.abs_diff(**b) > 12).count();
            assert!(changed > 20, "`{one}` looks like `{other}`");
        }
    }
}

#[test]
fn a_photograph_stands_upright_by_its_exif() {
    let mut studio = Studio::new();
    for (orientation, corner) in (1..).zip([0, 1, 2, 3, 0, 1, 2, 3]) {
        let picture = photo::decode(&studio.save(&format!("{orientation}.jpg"), &jpeg(orientation))).unwrap();
        let width = if orientation < 5 { 96 } else { 64 };
        assert_eq!((red_corner(&picture), picture.size.width), (Some(corner), width), "{orientation}");
    }
}

#[test]
fn every_kind_of_photograph_keeps_its_colours_whatever_its_name() {
    let inks: Vec<u8> = flag().pixels().flat_map(|pixel| [255 - pixel[0], 255 - pixel[1], 255 - pixel[2], 0]).collect();
    let in_inks = |kind| {
        let mut bytes = Vec::new();
        jpeg_encoder::Encoder::new(&mut bytes, 95).encode(&inks, 96, 64, kind).unwrap();
        bytes
    };
    let files = [
        in_inks(jpeg_encoder::ColorType::Cmyk),
        in_inks(jpeg_encoder::ColorType::CmykAsYcck),
        [jpeg(1), b"what a phone adds after the end".to_vec()].concat(),
        encoded(flag(), ImageFormat::Png),
        encoded(DynamicImage::from(flag()).into_rgb16(), ImageFormat::Png),
        encoded(flag(), ImageFormat::WebP),
    ];
    let mut studio = Studio::new();
    for (index, bytes) in files.iter().enumerate() {
        let file = studio.save(&format!("foto ñ {index}.jpg"), bytes);
        assert_eq!(photo::decode(&file).map(|picture| red_corner(&picture)), Ok(Some(0)), "{index}");
        let film = studio.beat(&format!("foto: foto ñ {index}.jpg"));
        let picture = poster(&film);
        assert!(told(&film).is_empty() && count(&picture, BLUE) > count(&picture, RED) * 2, "{index}");
        assert!(count(&picture, RED) > 100, "{index}");
    }
}

#[test]
fn a_photograph_that_cannot_be_shown_is_told_on_its_line() {
    let short = |bytes: Vec<u8>| bytes[..bytes.len() - 24].to_vec();
    let mut huge = jpeg(1);
    let size = huge.windows(4).position(|bytes| bytes == [0, 64, 0, 96]).unwrap();
    huge[size..size + 4].copy_from_slice(&[0x27, 0x11, 0x27, 0x10]);
    let cases: [(Vec<u8>, &str); 11] = [
        (short(jpeg(1)), "is cut short"),
        (jpeg(1)[..40].to_vec(), "is cut short"),
        (short(encoded(flag(), ImageFormat::Png)), "is cut short"),
        (short(encoded(flag(), ImageFormat::WebP)), "is cut short"),
        (huge, "is 10000×10001, which is over the limit of 100 megapixels"),
        (
            encoded(RgbaImage::new(65_536, 1), ImageFormat::Png),
            "is 65536×1, which is over the limit of 65535 pixels a side",
        ),
        (Vec::new(), "is empty"),
        (b"\0\0\0\x18ftypheic\0\0\0\0".to_vec(), "is in the HEIC format, and only JPEG, PNG and WebP are read"),
        (b"\0\0\0\x18ftypisom\0\0\0\0".to_vec(), "is a video, not a photograph"),
        (b"version https://git-lfs.github.com/spec/v1\n".to_vec(), "is only a Git LFS pointer"),
        (b"hola".to_vec(), "is no JPEG, PNG or WebP image"),
    ];
    let text = one_beat("16:9", "foto: a.jpg");
    let placeholder = poster(&Studio::new().film(&text, 1));
    for (bytes, message) in cases {
        let mut studio = Studio::new();
        studio.save("a.jpg", &bytes);
        let film = studio.film(&text, 1);
        assert_eq!(told(&film), [format!("«a.jpg» {message}")]);
        assert_eq!(&text[crate::media::diagnostics(&film)[0].range], "foto: a.jpg");
        assert!(poster(&film) == placeholder, "{message}");
    }
}

#[test]
fn each_edge_shadow_fastening_and_directive_shows() {
    let mut studio = Studio::new();
    studio.save("a.png", &encoded(ball(), ImageFormat::Png));
    let mut pictures = |lines: Vec<String>| {
        let size = Size { width: 320, height: 180 };
        let picture = |line: String| {
            let film = studio.beat(&line);
            (line, frame(&film, timing(&film).cues[0].poster, size))
        };
        assert_all_differ(&lines.into_iter().map(picture).collect::<Vec<_>>());
    };
    pictures(["foto", "recorte", "prensada", "pica"].map(|kind| format!("{kind}: a.png")).into());
    for kind in ["foto", "recorte"] {
        for list in ["CANTO", "SOMBRA", "SUJECION"] {
            pictures(words(list).map(|word| format!("{kind}: a.png · {word}")).collect());
        }
    }
}

#[test]
fn only_drawing_decodes_and_only_a_new_file_decodes_again() {
    let mut studio = Studio::new();
    let names: Vec<String> = (0..6).map(|index| format!("{index}.jpg")).collect();
    names.iter().for_each(|name| drop(studio.save(name, &jpeg(1))));
    let folder = studio.path("");
    let decodes = || DECODED.lock().iter().filter(|path| path.starts_with(&folder)).count();
    let text = |edge: &str| {
        let beats = names.iter().map(|name| format!("* prueba · nervioso\nfoto: {name} · {edge}\n\n"));
        format!("== UNO ===\n\n{}", beats.collect::<String>())
    };
    let show = |film: &Film| timing(film).cues.iter().map(|cue| frame(film, cue.poster, SMALL)).collect::<Vec<_>>();

    let film = studio.film(&text("canto limpio"), 1);
    (0..names.len()).for_each(|beat| drop(film.layout(beat)));
    assert_eq!((told(&film).len(), decodes()), (0, 0));
    show(&film);
    let before = show(&studio.film(&text("canto rasgado"), 2));
    assert_eq!(decodes(), 6);

    studio.save("0.jpg", &encoded(RgbaImage::from_pixel(96, 64, Rgba(GREEN)), ImageFormat::Png));
    let after = show(&studio.film(&text("canto rasgado"), 2));
    assert!(count(&before[0], GREEN) == 0 && count(&after[0], GREEN) > 500);
    assert_eq!(decodes(), 7);
}

#[test]
fn a_photo_puppet_is_its_photograph_and_trembles() {
    let mut studio = Studio::new();
    studio.save("a.png", &encoded(ball(), ImageFormat::Png));
    let text = "MARIONETA bola · de la foto a.png\nREPARTO BOLA: rosa, cita_m2, alias: bola\n\n== UNO ===\n\n\
                * prueba · nervioso\npython: bola\nBOLA: —Buenas noches, respetable público de la sala.\n";
    let film = studio.film(text, 1);
    let pictures = [1.5, 1.65, 1.8].map(|at| (at.to_string(), frame(&film, at, SMALL)));
    assert!(pictures.iter().all(|(_, picture)| count(picture, BLUE) > 500));
    assert_all_differ(&pictures);
}

/// Each frame's brightness tells its number.
const COUNTING: &str = "color=size=64x48:rate=30:duration=6,geq=lum=16+N:cb=128:cr=128";

#[test]
fn a_clip_gives_the_same_frame_played_or_sought() {
    let kinds = [
        ("a.mp4", "-g 20 -bf 3"),
        ("a.mkv", "-g 200"),
        ("a.ts", "-c:v libx264 -g 50"),
        ("-i a.avi", "-c:v mjpeg -q:v 1"),
    ];
    for (name, options) in kinds {
        let mut studio = Studio::new();
        let Some(file) = studio.shoot(name, COUNTING, &format!("{options} -crf 1")) else { return };
        let reel = |file: Version| {
            let footage = retablo_media::footage(&file).unwrap();
            Reel { file, footage, size: Size { width: 32, height: 24 } }
        };
        let at = |reel: &Reel, number| reel.frame(number, &Cancel::default()).unwrap().unwrap();
        let (played, copy) =
            (reel(file.clone()), reel(studio.save(&format!("copy {name}"), &fs::read(&file.path).unwrap())));
        let frames: Vec<_> = (0..144).map(|number| at(&played, number)).collect();
        assert_eq!(video::decoders(&file), 1);
        for (number, frame) in frames.iter().enumerate() {
            let shown = f32::from(frame.rgba[0]) * 219.0 / 255.0;
            assert!((shown - number as f32 * 1.25).abs() < 1.9, "{name}: {shown} at {number}");
        }
        for number in [1000, 101, 54, 22] {
            assert_eq!(at(&copy, number), frames[number.min(143) as usize], "{name} at {number}");
        }
    }
}

#[test]
fn threads_share_one_decoder() {
    let mut studio = Studio::new();
    let Some(file) = studio.shoot("a.mp4", COUNTING, "") else { return };
    let reel = Reel { footage: retablo_media::footage(&file).unwrap(), file, size: Size { width: 32, height: 24 } };
    let next = std::sync::atomic::AtomicU64::new(0);
    let numbers = || {
        std::iter::repeat_with(|| next.fetch_add(1, std::sync::atomic::Ordering::SeqCst))
            .take_while(|&number| number < 140)
    };
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| {
                numbers().for_each(|number| assert!(reel.frame(number, &Cancel::default()).unwrap().is_some()))
            });
        }
    });
    assert_eq!(video::decoders(&reel.file), 1);
}

#[test]
fn a_clip_plays_its_range_at_its_cadence_and_can_be_cancelled() {
    let mut studio = Studio::new();
    let Some(_) =
        studio.shoot("a.mp4", "color=size=64x48:rate=24:duration=4,geq=lum=16+10*mod(N\\,20):cb=128:cr=128", "-crf 1")
    else {
        return;
    };
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(studio.beat("clip: a.mp4").frame(FrameRequest { at: 1.0, size: SMALL }, &cancel), Err(Cancelled));
    let mut changes = |line: &str| {
        let film = studio.beat(line);
        let middle = |number: u32| frame(&film, 1.01 + f64::from(number) / 24.0, SMALL).rgba[(40 * 160 + 80) * 4];
        (0..13).map(middle).collect::<Vec<_>>().windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 4).count()
    };
    let lines = [
        "clip de fondo: a.mp4",
        "clip: a.mp4 · sin fondo",
        "clip: a.mp4 · en cuatro",
        "clip de fondo: a.mp4 de 0:03 a 0:04",
    ];
    assert_eq!(lines.map(&mut changes), [12, 6, 3, 0]);
    assert_eq!(told(&studio.beat("clip: a.mp4 de 0:03 a 0:09")), ["«a.mp4» ends at 0:04.0, before its range does"]);
}

#[test]
fn a_clip_stands_upright_by_its_rotation() {
    let mut studio = Studio::new();
    let Some(file) = studio.shoot("a.mp4", "color=blue:size=96x64:duration=1,drawbox=w=48:h=32:c=red:t=fill", "")
    else {
        return;
    };
    // A quarter turn clockwise, in the track's matrix, as a phone writes it.
    let mut bytes = fs::read(file.path).unwrap();
    let matrix = bytes.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
    bytes[matrix..matrix + 20].copy_from_slice(&[0, 0x10000, 0, -0x10000, 0].map(i32::to_be_bytes).concat());
    let file = studio.save("b.mp4", &bytes);
    let footage = retablo_media::footage(&file).unwrap();
    let picture = Reel { file, footage, size: footage.size }.frame(3, &Cancel::default()).unwrap().unwrap();
    assert_eq!((picture.size, red_corner(&picture)), (Size { width: 64, height: 96 }, Some(1)));
}

#[test]
fn a_clip_that_cannot_play_is_told_and_no_playlist_is_followed() {
    let mut studio = Studio::new();
    let Some(file) = studio.shoot("a.mp4", COUNTING, "-movflags +faststart") else { return };
    let whole = fs::read(file.path).unwrap();
    let cases = [
        (&whole[..whole.len() - 200], "is cut short"),
        (b"ffconcat version 1.0\nfile a.mp4\n", "is no video that can be read"),
        (b"#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\na.mp4\n#EXT-X-ENDLIST\n", "is no video that can be read"),
        (&jpeg(1), "is a photograph, not a video"),
    ];
    for (bytes, message) in cases {
        studio.save("b.mp4", bytes);
        assert_eq!(told(&studio.beat("clip: b.mp4")), [format!("«b.mp4» {message}")]);
    }
}

#[test]
fn a_clip_with_no_range_lasts_what_its_file_lasts() {
    let mut studio = Studio::new();
    let (stamp, name) = (studio.save("a.mov", b"").stamp, studio.path("a.mov"));
    let lengths = [20, 31].map(|seconds| {
        studio.project.write_media(name.to_str().unwrap(), stamp, Some(Duration::from_secs(seconds)));
        studio.beat("clip: a.mov").timeline.beats[0].span.length().floor()
    });
    assert_eq!(lengths, [20.0, 31.0]);
}

const BOX: &str = "// A box.\nasset caja {\n  size 8x8\n  input i32 alto_caja = 6\n  input color cara = #00f\n  draw {\n    \
                   rect(1, 1, 6, 36 / alto_caja, cara)\n    pixel(0 to 7, 0, #f00)\n  }\n}\n";

fn with_props(line: &str) -> String {
    format!("PIEZAS piezas/\n\n== UNO ===\n\n* prueba · nervioso\ndi: Mira esto.\n{line}\n")
}

#[test]
fn a_prop_is_a_piece_that_draws_by_its_take_and_its_arguments() {
    let mut studio = Studio::new();
    studio.write("piezas/caja.ips", BOX);
    let film = studio.film(&with_props("python: caja"), 1);
    assert_eq!(told(&film), [""; 0]);
    assert!(count(&poster(&film), BLUE) > 300);
    assert!(count(&poster(&studio.film(&with_props("python: caja 6 cara=0f0"), 1)), GREEN) > 300);
    let places: std::collections::HashSet<_> = (1..6)
        .map(|take| {
            poster(&studio.film(&with_props("python: caja"), take))
                .rgba
                .chunks(4)
                .position(|pixel| is_near(pixel, RED))
                .map(|at| at % 160 / 8)
        })
        .collect();
    assert!(places.len() > 1);

    studio.project.take_executions();
    studio.film(&with_props("python: caja · grande"), 1);
    assert_eq!(studio.project.take_executions().get("compile"), None);
    studio.write("piezas/caja.ips", &BOX.replace("#00f", "#0f0"));
    assert!(count(&poster(&studio.film(&with_props("python: caja"), 1)), GREEN) > 300);
}

#[test]
fn what_is_wrong_with_a_prop_is_told_on_the_pliegos_line() {
    let mut studio = Studio::new();
    studio.write("piezas/caja.ips", BOX);
    studio.write("piezas/rota.ips", &BOX.replace("rect(", "rec("));
    let cases = [
        ("python: caja alto_caja=0", "«caja.ips» stops as it draws: "),
        ("python: caja alto_caja=mucho", "«alto_caja» cannot be «mucho» in «caja.ips»"),
        ("python: rota", "«rota.ips» has an error: "),
    ];
    for (line, message) in cases {
        let text = with_props(line);
        let film = studio.film(&text, 1);
        let [found] = &crate::media::diagnostics(&film)[..] else { panic!("{line}: {:?}", told(&film)) };
        assert!(found.message.starts_with(message) && &text[found.range] == line, "{found:?}");
        assert_eq!(count(&poster(&film), BLUE), 0);
    }
    let file = studio.write("prueba.mesa", &with_props("python: caja ancho=2"));
    let found = studio.project.ask(|db| Mesa.diagnostics(db, file));
    let has = |code, severity| found.iter().any(|found| (found.code, found.severity) == (code, severity));
    assert!(has("E052", Severity::Error) && has("W199", Severity::Hint), "{found:?}");
}

#[test]
fn a_prop_is_named_by_its_file_and_yields_to_a_piece_that_every_interpreter_loads() {
    let mut studio = Studio::new();
    studio.write("piezas/la caja-azul.ips", BOX);
    let text = with_props("python: la_caja_azul");
    assert!(count(&poster(&studio.film(&text, 1)), BLUE) > 300);
    studio.write("piezas/a.py", "def la_caja_azul():\n    pass\n");
    assert_eq!(count(&poster(&studio.film(&text, 1)), BLUE), 0);
}

#[test]
fn a_broken_prop_in_a_set_is_told_once() {
    let mut studio = Studio::new();
    studio.write("piezas/rota.ips", &BOX.replace("rect(", "rec("));
    let beat = "* prueba · nervioso\ndi: Mira esto.\n\n";
    let found = told(&studio.film(&format!("PIEZAS piezas/\n\n== UNO ===\nFONDO rota · lejos\n\n{beat}{beat}"), 1));
    assert!(found.len() == 1 && found[0].starts_with("«rota.ips» has an error"), "{found:?}");
}
