//! Each kind of sound file: how it is decoded, and when it is refused.

use retablo_base::Cancel;
use retablo_base::testing::Project;
use retablo_sound::{Bus, Mix, Plan};

use super::{PREAMBLE, RATE, Studio, Track, near, noise, tone};
use crate::filming::has_ffmpeg;

#[test]
fn a_cut_is_found_where_no_length_is_stated_and_in_the_last_frame() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.sound("fuente", 1.0, |at| noise(at) * 0.2);
    let formats = [
        ("a.mp3", "-ar 44100 -ac 2 -write_xing 0"),
        ("b.mp3", "-ar 8000"),
        ("c.mp3", "-ar 24000 -q:a 5"),
        ("d.flac", "-ar 12345 -ac 5 -seekable 0"),
        ("e.m4a", "-ar 7350"),
        ("f.m4a", "-ac 6 -movflags empty_moov+skip_trailer -frag_duration 300000"),
        ("g.ogg", "-ar 11111"),
        ("h.wav", "-ar 7919 -ac 3"),
    ];
    studio.ffmpeg(&format!("-i s/fuente.wav {}", formats.map(|(name, how)| format!("{how} s/{name}")).join(" ")));
    studio.mix(&format!("\n*\n{}> dura 1", formats.map(|(name, _)| format!("sonido: {}\n", &name[..1])).concat()));
    studio.0.run(&["check", "f.mesa"]).assert(0, "");
    for name in formats.map(|(name, _)| format!("s/{name}")) {
        let whole = studio.bytes(&name);
        studio.0.write(&name, &whole[..whole.len() - 20]);
    }
    let checked = studio.0.run(&["check", "f.mesa"]);
    formats.iter().for_each(|(name, _)| checked.assert(1, &format!("`{name}`: el archivo está")));
}

#[test]
fn each_format_decodes_in_time_and_in_tune_and_is_refused_when_cut_short() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.sound("fuente", 3.0, |at| if at < 0.5 { 0.0 } else { tone(1000.0, at) + noise(at) * 0.01 });
    let formats = [
        ("a.wav", "-ar 8000 -c:a pcm_u8"),
        ("b.wav", "-ar 96000 -ac 6 -c:a pcm_s24le"),
        ("c.flac", "-ar 44100 -ac 2"),
        ("d.mp3", "-ar 22050"),
        ("e.ogg", "-ar 32000 -ac 2"),
        ("f.m4a", "-ar 22050 -movflags +faststart"),
        ("g.m4a", "-ar 44100 -c:a alac"),
        ("h.opus", "-ac 2"),
        ("i.aiff", "-ar 11025"),
        ("j.m4a", "-ar 96000 -movflags +faststart"),
    ];
    for (name, options) in formats {
        studio.ffmpeg(&format!("-i s/fuente.wav {options} s/{name}"));
        let film = format!("\n*\nsonido: {}\n> dura 4", &name[..1]);
        let report = studio.mix(&film);
        let effects = studio.stem("efectos");
        assert!((effects.onset() - 0.5).abs() < 0.005, "{name} starts at {}", effects.onset());
        assert!(effects.level(1000.0, 2.0) > -16.0 && effects.lean(1000.0, 2.0).abs() < 0.5, "{name}");
        near(report["efectos"][0]["d"].as_f64().unwrap(), 3.0, 0.05);

        let (whole, master) = (studio.bytes(&format!("s/{name}")), studio.bytes("f.wav"));
        studio.0.write(&format!("s/{name}"), &whole[..whole.len() * 2 / 3]);
        let ran = studio.try_mix(&film);
        ran.assert(1, &format!("`{name}` cannot be played"));
        ran.assert(1, "f.mesa:7:");
        assert!(master == studio.bytes("f.wav"));
    }
}

#[test]
fn mono_is_as_loud_through_ffmpeg_as_without_it() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.ffmpeg("-t 1 -i s/dos.wav s/a.wav -t 1 s/b.opus");
    studio.mix("\n*\nsonido: a\n> dura 2\n\n*\nsonido: b\n> dura 2");
    let effects = studio.stem("efectos");
    near(effects.level(900.0, 2.5), effects.level(900.0, 0.5), 0.5);
}

#[test]
fn a_chain_of_oggs_plays_to_its_end() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.ffmpeg("-t 1 -i s/uno.wav -t 1 -i s/dos.wav -map 0 -ar 8000 a.ogg -map 1 -ar 11025 b.ogg");
    studio.0.write("s/cadena.ogg", [studio.bytes("a.ogg"), studio.bytes("b.ogg")].concat());
    studio.mix("\n*\nsonido: cadena\n> dura 3");
    assert!(studio.stem("efectos").has(400.0, 0.5) && studio.stem("efectos").has(900.0, 1.8));
}

#[test]
fn an_mp3_plays_past_a_length_that_is_too_short() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.ffmpeg("-t 1 -i s/uno.wav -t 1 -i s/dos.wav -map 0 a.mp3 -map 1 b.mp3");
    studio.0.write("s/unidos.mp3", [studio.bytes("a.mp3"), studio.bytes("b.mp3")].concat());
    // With no header, the length is guessed from the first frames, and noise takes the most bytes.
    let noise_then_tone = "-f lavfi -i anoisesrc=d=1:seed=1 -f lavfi -i sine=900:d=4 -filter_complex concat=v=0:a=1";
    studio.ffmpeg(&format!("{noise_then_tone} -q:a 2 -write_xing 0 s/variable.mp3"));
    studio.mix("\n*\nsonido: unidos\n> dura 3\n\n*\nsonido: variable\n> dura 6");
    let effects = studio.stem("efectos");
    assert!(effects.has(400.0, 0.5) && effects.has(900.0, 1.8) && effects.has(900.0, 7.6));
}

#[test]
fn joined_mp3s_may_differ_in_rate_channels_and_tags() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.ffmpeg("-t 1 -i s/uno.wav a.mp3");
    // In UTF-16, a title starts with bytes that pass for those of a frame.
    for second in ["-ac 2", "-ar 22050", "-id3v2_version 3 -metadata title=Canción"] {
        studio.ffmpeg(&format!("-t 1 -i s/dos.wav {second} b.mp3"));
        studio.0.write("s/unidos.mp3", [studio.bytes("a.mp3"), studio.bytes("b.mp3")].concat());
        studio.mix("\n*\nsonido: unidos\n> dura 3");
        let effects = studio.stem("efectos");
        assert!(effects.has(400.0, 0.5) && effects.has(900.0, 1.8) && effects.is_silent(2.4, 3.0), "{second}");
    }
}

#[test]
fn the_samples_of_a_caf_are_not_taken_for_another_format() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    studio.ffmpeg("-t 1 -i s/uno.wav a.mp3");
    studio.ffmpeg("-t 1.2 -i s/dos.wav -ar 8000 -c:a pcm_s8 b.caf");
    let (mut caf, frames) = (studio.bytes("b.caf"), studio.bytes("a.mp3"));
    let start = caf.len() - frames.len();
    caf[start..].copy_from_slice(&frames);
    studio.0.write("s/ruido.caf", caf);
    studio.mix("\n*\nsonido: ruido\n> dura 3");
    let effects = studio.stem("efectos");
    assert!(!effects.is_silent(0.4, 0.5) && effects.level(400.0, 0.4) < effects.level(1000.0, 0.4) + 30.0);
}

#[test]
fn the_sound_of_an_mpeg_stream_keeps_its_place_wherever_its_range_starts() {
    if !has_ffmpeg() {
        return;
    }
    let studio = Studio::new();
    for name in ["v.mpg", "v.ts"] {
        studio.ffmpeg(&format!("-f lavfi -i color=s=32x32:r=25:d=7 -itsoffset 1 -i s/uno.wav -t 7 {name}"));
        studio.mix(&format!("\n*\nclip: {name} de 0:03 a 0:05\n> dura 2"));
        let effects = studio.stem("efectos");
        assert!(effects.has(400.0, 0.8) && !effects.has(600.0, 0.8) && effects.has(600.0, 1.1), "{name}");
    }
}

#[test]
fn long_music_is_heard_from_any_instant_without_being_read_through() {
    if !has_ffmpeg() {
        return;
    }
    let (studio, cancel) = (Studio::new(), Cancel::default());
    let names = ["a.wav", "b.flac", "c.mp3", "d.ogg", "e.m4a"];
    studio.sound("fuente", 33.0, |at| tone(200.0 + 10.0 * at, at) / 10.0);
    studio.ffmpeg(&format!("-i s/fuente.wav {}", names.map(|name| format!("-ar 11025 s/{name}")).join(" ")));
    for name in names {
        let (mut project, inside) = (Project::default(), |name: &str| studio.0.root.join(name).display().to_string());
        project.write(&inside(&format!("s/{name}")), "");
        let pliego = project.write(&inside("f.mesa"), &format!("{PREAMBLE}MÚSICA {}\n\n*\n> dura 40\n", &name[..1]));
        let score = project.ask(|db| retablo_sound::score_of(db, pliego));
        // Each second lies across the joint of two slabs.
        let listen = |mix: Mix| {
            let mut frames = vec![[0.0; 2]; 3 * 48_000];
            for (at, second) in [3.5, 19.5, 31.5].into_iter().zip(frames.chunks_mut(48_000)) {
                mix.render(&Bus::ALL, (at * RATE) as i64, second).unwrap();
            }
            frames
        };
        let heard = listen(Mix::around(&score, 3.0, 33.0, &cancel).unwrap());
        assert!(!Plan::of(&score).is_settled(), "{name}");
        let whole = listen(Mix::load(score, &cancel).unwrap());
        let worst = heard.iter().zip(&whole).map(|(heard, whole)| (heard[0] - whole[0]).abs()).fold(0.0, f32::max);
        assert!(worst < 5e-4 && !Track(heard).is_silent(2.9, 3.0), "{name}: {worst}");
    }
}

#[test]
fn a_sound_of_over_four_hours_is_refused_by_its_header() {
    let (studio, bytes) = (Studio::new(), 15_000 * 1_000_u32);
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\xe8\x03\0\0\xe8\x03\0\0\x01\0\x08\0data";
    let header = [&b"RIFF"[..], &(bytes + 36).to_le_bytes(), format, &bytes.to_le_bytes()].concat();
    studio.0.write("s/eterno.wav", [header, vec![128; bytes as usize]].concat());
    studio.try_mix("\n*\nsonido: eterno\n> dura 1").assert(1, "the limit of 4 hours");
    studio.0.run(&["check", "f.mesa"]).assert(1, "E041");
}
