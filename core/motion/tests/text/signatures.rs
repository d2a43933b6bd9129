//! Signature help. `«»` is around the active parameter, and ` ‖ ` between signatures.

use retablo_base::{Reader, Signature};
use retablo_motion::Motion;

use crate::ask;

fn shown(marked: &str) -> String {
    let show = |Signature { label, parameters, active, .. }: &Signature| {
        let mut label = label.clone();
        if let Some(range) = active.map(|active| parameters[active].0) {
            label.insert(range.end().into(), '»');
            label.insert(range.start().into(), '«');
        }
        label
    };
    ask(marked, |db, file, cursor| Motion.signatures(db, file, cursor)).iter().map(show).collect::<Vec<_>>().join(" ‖ ")
}

fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases.iter().map(|&(marked, expected)| (marked, shown(marked), expected)).collect();
    let wrong: Vec<_> = wrong.into_iter().filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_call_shows_the_parameter_that_its_value_goes_to() {
    check(&[
        ("wave $0", "wave(«side = right», times = 3)"),
        ("wave 2$0", "wave(side = right, «times = 3»)"),
        ("wave left $0", "wave(side = right, «times = 3»)"),
        ("wave times $0", "wave(side = right, «times = 3»)"),
        ("wave ti$0", "wave(side = right, «times = 3»)"),
        ("wave left 2 $0", "wave(side = right, times = 3)"),
        ("wave $02 left", "wave(side = right, «times = 3»)"),
        ("squats deep 20 $0", "squats(times = 3, «deep = 20 cm»)"),
        ("nod and big shrug $0 and bow", "big_shrug(«hold = 0.5»)"),
        ("define wave(far, near = (far + 1) / 2):\n  nod\nwave 1 $0", "wave(far, «near = (far + 1) / 2»)"),
        ("cast:\n  rex = dog\nrex: wag 2 $0", "wag(times = 4, «wide = 50»)"),
    ]);
}

#[test]
fn a_line_shows_its_forms_and_its_place_in_them() {
    check(&[
        ("raise $0", "[<action>] [«<side>»] <part> [<way>] [<degrees>]"),
        ("raise left ar$0", "[<action>] [<side>] «<part>» [<way>] [<degrees>]"),
        ("turn head left $0", "[<action>] [<side>] <part> [<way>] [«<degrees>»]"),
        ("nod by 2 * $0", "[<action>] [<side>] <part> [<way>] [«<degrees>»]"),
        ("lift left $0", "[<action>] [<side>] «<part>» [<way>] [<degrees>] ‖ lift <side> «foot» [<length>]"),
        ("lift left knee $0", "[<action>] [<side>] <part> [«<way>»] [<degrees>]"),
        ("kick left foot forward 30 $0", "kick <side> foot <way> «<length>»"),
        (
            "step left foot forward 30 cm heel $0",
            "step <side> foot <way> [<length>] [running | lifting <degrees>] [heel «<degrees>»] [toe <degrees>]",
        ),
        ("on a dog\nstep front left $0", "step <end> <side> «paw» <forward|back> [<length>]"),
        ("hold an axe in the $0", "hold a <thing> in the «<side>» hand | in both hands"),
        ("point the bat back over $0", "point the <thing> back over «the» shoulder"),
        ("hold a bat in both $0", "hold a <thing> in the <side> hand | in both «hands»"),
        ("nod haed over $0", "<clause> [and <clause>]… [over «<seconds>» s]"),
        ("nod over $0", "<clause> [and <clause>]… [over «<seconds>» s]"),
        ("define bob(x = 1, y = $0", "define <name>(<parameter> = «<default>», …):"),
        ("repeat 3 as $0", "repeat <number> [as «<name>»]:"),
        ("x = $0", "<name> = «<value>»"),
        ("while $0", "while «<condition>»:"),
        ("if it would fall or the $0", "the «weight» is over the <side> foot"),
        ("x = 1\nif x is at least $0", "<value> is [not] [over | under | at least | at most] «<value>»"),
        (
            "cast:\n  rex = a dog at 1 $0",
            "<name> = <who> [at <across> «<forward>»] [facing <degrees or name>] [size <number>]",
        ),
        ("cast:\n  rex = dog\ncamera close $0", "camera close «on» <name>"),
        ("cast:\n  rex = dog\nrex: says \"Hi $0", "says «\"<words>\"»"),
        ("nod  # down $0", ""),
        ("repeat 2:$0", ""),
        ("nod and $0", ""),
        ("  $0", ""),
    ]);
}
