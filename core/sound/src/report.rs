//! `banda.json`. Its fields are a promise.

use serde_json::{Value, json};

use crate::score::Kind;
use crate::{Mastered, Mix, seconds};

pub fn report(mix: &Mix, mastered: &Mastered) -> String {
    let score = mix.score();
    let list = |kinds: &[Kind]| -> Vec<Value> {
        let plays = mix.plays.iter().filter(|play| kinds.contains(&play.kind) && play.name.is_some());
        plays.map(|play| json!({ "nombre": play.name, "t": time(seconds(play.start)), "d": time(seconds(play.end - play.start)) })).collect()
    };
    let silences = score.silences.iter().map(|span| json!({ "t": time(span.start), "d": time(span.length()) }));
    let lists = [
        ("cues", list(&[Kind::Cue, Kind::Song])),
        ("jingles", list(&[Kind::Jingle])),
        ("ambientes", list(&[Kind::Ambience, Kind::Bed])),
        ("efectos", list(&[Kind::Effect])),
        ("clips", list(&[Kind::Clip])),
        ("voces", list(&[Kind::Voice])),
        ("silencios", silences.collect()),
    ];
    let mut report = json!({
        "mezcla": [if score.is_for_cinema { "para cine" } else { "para la web" }, if score.has_stems { "con stems" } else { "sin stems" }],
        "dur": time(score.seconds),
        "objetivo_lufs": score.target(),
        "lufs": mastered.loudness.map(level),
        "pico_dbtp": mastered.true_peak.map(level),
        "ganancia_db": level(mastered.gain),
        "cuentas": lists.iter().map(|(name, list)| (*name, list.len())).collect::<Value>(),
        "sin_voz": score.unvoiced,
        "omitido": if score.has_song_times { &["foley", "t_abs"][..] } else { &["foley"] },
    });
    for (name, list) in lists {
        report[name] = list.into();
    }
    format!("{report:#}\n")
}

fn time(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

fn level(decibels: f64) -> f64 {
    (decibels * 100.0).round() / 100.0
}
