//! A beat keeps its fingerprint through the edits that leave its frames alone, and through no other.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use retablo_base::{Locale, Run, Size};

use super::{SEVEN_MINUTES, compile, film, frame, timing};
use crate::film::Film;

const FIVE_BEATS: &str = "== UNO ===

* tesis
di: Primero.
pon: dymo «1..2»

* prueba
pon: cartulina «B»

* prueba
pon: sello «C»

* prueba
pon: tira «D»

== DOS ===

* eco
pon: rescate «E»
";

fn fingerprints(film: &Film) -> Vec<u64> {
    (0..timing(film).cues.len()).map(|cue| film.fingerprint(cue).unwrap()).collect()
}

/// Whether each beat of `FIVE_BEATS` has its fingerprint somewhere in the edited film.
fn survivors(from: &str, to: &str) -> Vec<bool> {
    let edited = fingerprints(&film(&FIVE_BEATS.replace(from, to)));
    fingerprints(&film(FIVE_BEATS))[..5].iter().map(|known| edited.contains(known)).collect()
}

#[test]
fn an_edit_changes_its_own_beat_and_the_one_that_slides_from_it() {
    assert_eq!(survivors("== UNO ===\n", "# Una nota.\n\n== UNO ===\n\n"), [true; 5]);
    assert_eq!(survivors("Primero.", "Primero, y mucho más despacio que antes."), [false, false, true, true, true]);
    assert_eq!(survivors("1..2", "1..3"), [false, false, true, true, true]);
    assert_eq!(survivors("«B»", "«B»\npon: mano «otra»"), [true, false, false, true, true]);
    assert_eq!(survivors("== UNO", "formato sala pizarra\n\n== UNO"), [false; 5]);
}

#[test]
fn another_take_shares_no_fingerprint_and_there_is_none_past_the_ending() {
    let [first, second] = [1, 2].map(|take| Film::new(compile(FIVE_BEATS), take, Locale::Spanish));
    assert!(fingerprints(&first).iter().all(|known| !fingerprints(&second).contains(known)));
    assert_eq!(first.fingerprint(6), None);
}

/// Takes out each line in turn. Returns how many beats kept their fingerprint, and those whose frames changed even so.
fn betrayals(text: &str, every: usize) -> (usize, Vec<String>) {
    let lines: Vec<&str> = text.lines().collect();
    let (mut seen, mut kept, mut betrayed) = (HashMap::new(), 0, Vec::new());
    let cuts = (0..lines.len()).filter(|&line| !lines[line].is_empty()).step_by(every);
    for cut in [None].into_iter().chain(cuts.map(Some)) {
        let left: Vec<&str> = (0..lines.len()).filter(|&line| Some(line) != cut).map(|line| lines[line]).collect();
        let film = film(&left.join("\n"));
        for (index, cue) in timing(&film).cues.iter().enumerate() {
            let times = [cue.start + 0.13, cue.end - 0.07];
            let frames = || times.map(|at| frame(&film, at, Size { width: 64, height: 36 }).rgba).concat();
            match seen.entry(film.fingerprint(index)) {
                Entry::Vacant(entry) if cut.is_none() => drop(entry.insert(frames())),
                Entry::Vacant(_) => {}
                Entry::Occupied(entry) => {
                    kept += 1;
                    // The same instant, counted from another start, differs in its last bits.
                    if entry.get().iter().zip(frames()).filter(|(then, now)| then.abs_diff(*now) > 2).count() > 8 {
                        betrayed.push(format!("beat {index} without {:?}", cut.map(|line| lines[line])));
                    }
                }
            }
        }
    }
    (kept, betrayed)
}

#[test]
fn beats_with_one_fingerprint_have_the_same_frames() {
    let (kept, betrayed) = betrayals(SEVEN_MINUTES, 7);
    assert!(kept > 20 && betrayed.is_empty(), "{kept} kept, {betrayed:#?}");
}
