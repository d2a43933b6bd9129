//! Renaming. That it keeps the picture is tested with the stage.

use retablo_base::{Navigator, apply_edits};
use retablo_motion::Motion;

use crate::ask;

fn rename(marked: &str, name: &str) -> Result<String, String> {
    let change = ask(marked, |db, file, cursor| Motion.rename(db, file, cursor, name, &[file]))?;
    Ok(apply_edits(&marked.replace("$0", ""), &change.edits[0].1))
}

#[test]
fn a_name_changes_wherever_it_means_the_same() {
    let cases = [
        ("$0x = 1\nnod X  # x\nx = x*2", "Deep", "Deep = 1\nnod Deep  # x\nDeep = Deep*2"),
        ("$0x = 1\nnod x", "X", "X = 1\nnod X"),
        ("$0x = 1\nnod x", " high ", "high = 1\nnod high"),
        ("x = 1\ndefine bob($0x = x):\n  nod x\nbob x x", "y", "x = 1\ndefine bob(y = x):\n  nod y\nbob y x"),
        ("define $0a_b:\n  nod\na b\na_b", "bob_head", "define bob_head:\n  nod\nbob head\nbob_head"),
        ("define a_b:\n  nod\na $0b\na_b", "bob", "define bob:\n  nod\nbob\nbob"),
        ("define $0bob:\n  nod\nbob", "nod twice", "define nod_twice:\n  nod\nnod twice"),
        ("define $0a_b:\n  nod\na b", "_bob", "define _bob:\n  nod\n_bob"),
        ("define $0wave:\n  nod\nwave\ndefine wave:\n  bow", "hail", "define hail:\n  nod\nhail\ndefine hail:\n  bow"),
        ("on a dog\ndefine $0sit:\n  sit up 25\nsit", "beg", "on a dog\ndefine beg:\n  sit up 25\nbeg"),
        ("define bob($0side = left):\n  tilt head other", "way", "define bob(way = left):\n  tilt head other"),
        ("mood = $0calm\nif mood is calm:\n  nod", "easy", "mood = easy\nif mood is easy:\n  nod"),
        ("$0x = 1\nnod haed x", "y", "y = 1\nnod haed y"),
        // The function reads the top level's variable unless its `if` holds.
        (
            "$0x = 1\ndefine bob:\n  if it would fall:\n    x = 2\n  nod x",
            "y",
            "y = 1\ndefine bob:\n  if it would fall:\n    y = 2\n  nod y",
        ),
        (
            "x = 1\ndefine bob:\n  repeat 2:\n    $0x = x + 1\n    nod x",
            "y",
            "y = 1\ndefine bob:\n  repeat 2:\n    y = y + 1\n    nod y",
        ),
        ("$0x = 1\ndefine bob:\n  x = x + 1\n  nod x", "y", "y = 1\ndefine bob:\n  x = y + 1\n  nod x"),
        ("$0i = 1\ndefine bob:\n  repeat 2 as i:\n    nod i", "j", "j = 1\ndefine bob:\n  repeat 2 as i:\n    nod i"),
        (
            "cast:\n  rose = rose  # lead\n$0rose: says \"rose\"",
            "ana",
            "cast:\n  ana = rose  # lead  # retablo: drawn as rose\nana: says \"rose\"",
        ),
        ("cast:\n  $0max = dog  # retablo: drawn as rex", "bo", "cast:\n  bo = dog  # retablo: drawn as rex"),
        ("cast:\n  $0max = dog  # retablo: drawn as rex", "Rex", "cast:\n  Rex = dog"),
        ("cast:\n  $0rex = dog", "REX", "cast:\n  REX = dog"),
    ];
    for (marked, name, expected) in cases {
        assert_eq!(rename(marked, name).as_deref(), Ok(expected), "{marked}");
    }
}

#[test]
fn a_rename_that_would_do_harm_is_refused_with_the_reason() {
    let cases = [
        ("$0x = 1", "", "made of letters"),
        ("$0x = 1", "2x", "made of letters"),
        ("$0x = 1", "y#", "made of letters"),
        ("$0x = 1", "two words", "try `two_words`"),
        ("$0x = 1", "Left", "`left` is a word of the language"),
        ("$0x = 1", "head", "a word of the language"),
        ("define $0bob:\n  bow", "nod", "a word of the language"),
        ("define $0bob:\n  bow", "big shrug", "which this one would replace"),
        ("define $0bob:\n  bow\ndefine dip:\n  nod", "DIP", "already a function, on line 3"),
        ("$0x = 1\ny = 2", "y", "already a variable, on line 2"),
        ("$0x = 1\ndefine bob(y = 1):\n  nod x", "y", "already a parameter"),
        ("cast:\n  $0ana = rose\n  rex = dog", "rex", "already a character"),
        ("$0wave", "hail", "belongs to the library"),
        ("walk $0steps 2", "paces", "copy `define walk`"),
        ("on $0rose", "ana", "another person"),
        ("hold a $0bat in both hands", "club", "would change the picture"),
        ("x = $0bat\nhold a x in both hands", "club", "would change the picture"),
        ("define bob($0side):\n  nod", "way", "named `side`"),
        ("$0x = left\ny = right\ntilt head other", "side", "`other` on line 3"),
        ("$0x = cup\nhold a bat in both hands", "bat", "line 2 would be read differently"),
        ("$0x = 2\nwalk x 1", "steps", "line 2 would"),
        ("define $0bob:\n  bow\nnod head", "nod head", "line 3 would be read differently"),
        ("$0lift = 2\nnod haed and lift left foot", "y", "line 2 has an error"),
        ("nod $0head", "y", "no name here"),
    ];
    for (marked, name, reason) in cases {
        let refusal = rename(marked, name).expect_err(marked);
        assert!(refusal.contains(reason), "{marked}: {refusal}");
    }
}

#[test]
fn what_can_be_renamed_is_told_beforehand() {
    let renamable = |marked| ask(marked, |db, file, cursor| Motion.renamable(db, file, cursor));
    assert_eq!(renamable("define a_b:\n  nod\na $0b"), Some(Ok(retablo_base::range(18, 21))));
    assert!(matches!(renamable("wa$0ve"), Some(Err(_))));
    assert_eq!(renamable("side = left\ntilt head $0other"), None);
}
