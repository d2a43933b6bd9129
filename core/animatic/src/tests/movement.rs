//! Movement by §7.6, measured frame by frame on the poses that are drawn.

use glam::Vec2;
use retablo_base::Run;
use retablo_mesa::ir::PieceKind;

use super::{BREAD, SEVEN_MINUTES, SMALL, film, frame, words};
use crate::compose::Actor;
use crate::film::Film;
use crate::geometry::Area;
use crate::material::Dice;
use crate::moment::Moment;
use crate::play::motion::{self, Pose};
use crate::play::way::FRAME;
use crate::review::{Fault, Review};

const SUN: &str = "a la izquierda: pon: cartulina «SOL» · 0.5";
const PAIR: &str = "a la izquierda: pon: cartulina «SOL» · 0.5\npon: cartulina «MAR» · 0.5";

fn clips(lines: &str) -> Film {
    let film = film(&format!("REPARTO ANA: rosa\n-- UNA --\n* ilustración · sereno\n{lines}\n"));
    let written = lines.lines().filter(|line| !(line.is_empty() || line.starts_with('*'))).count();
    let actions = film.timeline.script.beats.iter().flat_map(|beat| &beat.actions);
    assert!(actions.filter(|action| !action.by_machine).count() >= written, "a line is left out of\n{lines}");
    film
}

fn named<'a>(moment: &'a Moment, name: &str) -> &'a Actor {
    let is_named = |actor: &&Actor| match &actor.presence.piece.kind {
        PieceKind::Figure(figure) => figure.name == name,
        kind => kind.text().as_deref() == Some(name),
    };
    moment.layout.actors.iter().find(is_named).unwrap_or_else(|| panic!("no {name}"))
}

fn pose(film: &Film, beat: usize, at: f64, name: &str) -> Option<(Pose, Area)> {
    let moment = Moment::new(film, beat, at);
    let actor = named(&moment, name);
    let pose = motion::pose(&moment, actor)?;
    let area = actor.art.bounds().transformed(pose.transform(actor));
    Some((pose, area))
}

fn center(film: &Film, beat: usize, at: f64, name: &str) -> Vec2 {
    pose(film, beat, at, name).unwrap().0.spot.center
}

fn frames(from: f64, to: f64) -> impl Iterator<Item = f64> {
    (0..((to - from) / FRAME).ceil() as u32).map(move |frame| from + f64::from(frame) * FRAME)
}

/// Where the corners of a piece are on each frame of the first beat.
fn footage(film: &Film, name: &str) -> Vec<[Vec2; 4]> {
    let corners = |at| {
        let moment = Moment::new(film, 0, at);
        let actor = named(&moment, name);
        let Some(to) = motion::pose(&moment, actor).map(|pose| pose.transform(actor)) else { return [Vec2::NAN; 4] };
        let place = |at: Vec2| Vec2::new(to.sx * at.x + to.kx * at.y + to.tx, to.ky * at.x + to.sy * at.y + to.ty);
        actor.art.bounds().corners().map(place)
    };
    frames(0.0, film.timeline.beats[0].span.length()).map(corners).collect()
}

/// `line` makes a clip of each word. Any two must put a corner of SOL at least 6 units apart on some frame.
#[track_caller]
fn check_all_differ(words: impl Iterator<Item = &'static str>, line: impl Fn(&str) -> String) {
    let mut seen: Vec<(&str, Vec<[Vec2; 4]>)> = Vec::new();
    for word in words {
        // All take the same time, so that only their shapes tell them apart.
        let lines = format!("di: Primero nada y luego todo se mueve hasta aquí.\n{} hasta decir «aquí»", line(word));
        let footage = footage(&clips(&lines), "SOL");
        for (other, theirs) in &seen {
            let mut pairs = footage.iter().flatten().zip(theirs.iter().flatten());
            let differ = pairs.any(|(one, other)| one.distance(*other) >= 6.0 || one.is_nan() != other.is_nan());
            assert!(differ, "{word} is like {other} in\n{lines}");
        }
        seen.push((word, footage));
    }
}

fn verbs() -> impl Iterator<Item = &'static str> {
    words("VERBO_MOV").filter(|verb| *verb != "se encaja")
}

#[test]
fn any_two_words_move_differently_with_a_destination_or_none() {
    for goal in ["", " hasta el borde"] {
        check_all_differ(verbs(), |verb| format!("{SUN}\nsol {verb}{goal}"));
        for vocabulary in ["TRAYECTO", "MANERA"] {
            check_all_differ(words(vocabulary), |word| format!("{SUN}\nsol va{goal} · {word}"));
        }
        check_all_differ(words("GRANULADO").chain(words("REGISTRO_MOV")), |word| {
            format!("{SUN}\nsol corre{goal} · {word}")
        });
    }
    check_all_differ(words("VERBO_RELACIONAL"), |verb| format!("{PAIR}\nsol {verb} mar"));
}

#[test]
fn each_trail_draws_something_of_its_own() {
    let lines = words("RASTRO").chain(["a unos"]).map(|trail| format!("{SUN}\nsol va hasta el borde · {trail}"));
    let pictures: Vec<_> = lines.map(|lines| frame(&clips(&lines), 1.1, SMALL)).collect();
    assert!((0..pictures.len()).all(|index| !pictures[..index].contains(&pictures[index])));
}

#[test]
fn each_kind_of_piece_arrives_in_its_own_way_and_none_fades() {
    let mut seen = Vec::new();
    for kind in ["cartulina", "sello", "tira", "dymo", "rescate"] {
        let film = clips(&format!("pon: {kind} «SOL»"));
        let (early, rest) = (pose(&film, 0, FRAME, "SOL").unwrap().0, pose(&film, 0, 1.0, "SOL").unwrap().0);
        let way = (early.spot.center - rest.spot.center).round();
        let arrival = (way, (early.spot.scale / rest.spot.scale * 20.0).round(), early.shown.end < 1.0);
        assert!(early.opacity > 0.5 && arrival != (Vec2::ZERO, 20.0, false) && !seen.contains(&arrival), "{kind}");
        seen.push(arrival);
    }
}

#[test]
fn a_move_winds_up_arcs_stretches_overshoots_and_then_breathes() {
    let film = clips(&format!("{SUN}\nsol va hasta el borde\n> dura 4"));
    let poses: Vec<_> = frames(0.5, 1.9).map(|at| pose(&film, 0, at, "SOL").unwrap().0).collect();
    let (from, to) = (center(&film, 0, 0.5, "SOL"), center(&film, 0, 1.9, "SOL"));
    assert!(poses.iter().any(|pose| pose.spot.center.x < from.x - 10.0));
    assert!(poses.iter().any(|pose| pose.spot.center.x > to.x + 8.0));
    assert!(poses.iter().any(|pose| pose.spot.center.y < from.y - 30.0));
    assert!(poses.iter().any(|pose| pose.shape.sx > 1.08));
    assert!(poses.iter().all(|Pose { shape, .. }| (shape.sx * shape.sy - shape.kx * shape.ky - 1.0).abs() < 1e-3));
    let held: Vec<Vec2> = frames(2.4, 3.2).map(|at| center(&film, 0, at, "SOL")).collect();
    assert!(held.windows(2).all(|pair| pair[0] != pair[1] && pair[0].distance(to) < 3.0));

    let abrupt = clips(&format!("{SUN}\nsol va hasta el borde · de golpe"));
    assert!(frames(0.5, 0.9).all(|at| center(&abrupt, 0, at, "SOL").x >= from.x - 0.5));
}

#[test]
fn the_curve_comes_from_the_material_the_hand_and_the_affect() {
    let line = "* ilustración · sereno\na la izquierda: pon: cartulina «SOL» · 0.5\nsol va hasta el borde\n> dura 3";
    let course = |text: &str| {
        let film = film(text);
        frames(0.5, 1.6).map(|at| center(&film, 0, at, "SOL")).collect::<Vec<_>>()
    };
    let plain = course(line);
    let sections = [
        "#MANO\npulso tembloroso",
        "#MANO\nprecisión baja",
        "#MANO\ngranulado a treses",
        "#TALLER\nmateria cartulina · masa 3",
    ];
    let others = [line.replace("sereno", "eufórico"), format!("formato en dos\n{line}")];
    for text in sections.map(|section| format!("{section}\n#FIN\n\n{line}")).into_iter().chain(others) {
        assert!(course(&text).iter().zip(&plain).any(|(one, other)| one.distance(*other) > 2.5), "{text}");
    }
}

#[test]
fn nothing_leaves_the_sheet_or_jumps_on_the_way() {
    let paths =
        words("TRAYECTO").filter(|path| *path != "fuera de campo").map(|path| format!("va hasta el borde · {path}"));
    let in_place = verbs().filter(|verb| !matches!(*verb, "sale" | "entra")).map(str::to_owned);
    for movement in paths.chain(in_place) {
        for (placing, name) in [("en el cielo: pon: cartulina «SOL»\nsol", "SOL"), ("ANA", "ANA")] {
            let film = clips(&format!("{placing} {movement} · despacio"));
            let (sheet, end) = (film.layout(0).page.sheet.grown(24.0, 24.0), film.timeline.beats[0].span.length());
            let poses: Vec<_> = frames(0.55, end).map(|at| pose(&film, 0, at, name).unwrap()).collect();
            assert!(
                poses.iter().all(|(_, area)| area.kept_in(sheet).center().distance(area.center()) < 0.1),
                "{name} {movement}"
            );
            let steps = poses.windows(2).map(|pair| pair[0].0.spot.center.distance(pair[1].0.spot.center));
            assert!(steps.fold(0.0, f32::max) < 130.0, "{name} {movement}");
        }
    }
}

#[test]
fn anchored_lines_happen_on_their_word_to_the_frame() {
    let film = clips(&format!(
        "di: Al principio nada pasa, luego todo corre bastante y por fin descansa.\n{PAIR}\n\
         al decir «luego»: sol va hasta el cielo hasta decir «fin»\nmientras: mar gira\nal decir «descansa»: pon: sello «YA»"
    ));
    let word = |text| film.timeline.beats[0].words().find(|word| word.text == text).unwrap().span.start;
    let (start, end, last) = (word("luego"), word("fin"), word("descansa."));
    for name in ["SOL", "MAR"] {
        let lift = |at| pose(&film, 0, at, name).unwrap().0.lift;
        assert_eq!(center(&film, 0, start - FRAME, name), center(&film, 0, start - 4.0 * FRAME, name));
        assert!(lift(start - FRAME) == 1.0 && lift(start + FRAME) > 1.0, "{name}");
    }
    let rest = film.layout(0).actors[0].legs[0].to.center;
    assert!(center(&film, 0, end - FRAME, "SOL") != rest && center(&film, 0, end, "SOL") == rest);
    assert!(pose(&film, 0, last - 0.001, "YA").is_none() && pose(&film, 0, last, "YA").is_some());
}

#[test]
fn a_placement_before_an_anchored_movement_does_not_delay_it() {
    let film = clips("di: Espera un poco y salta.\nal decir «salta»: a la izquierda: ANA salta");
    let beat = &film.timeline.beats[0];
    assert_eq!(beat.pieces.last().unwrap().cues[0].span.start, beat.words().last().unwrap().span.start);
}

#[test]
fn what_is_bound_goes_with_its_leader_in_this_beat_and_the_next() {
    for (line, leader, follower) in [
        ("sol agarra mar", "SOL", "MAR"),
        ("sol empuja mar", "SOL", "MAR"),
        ("sol arrastra mar", "SOL", "MAR"),
        ("sol sigue a mar", "MAR", "SOL"),
        ("sol cuelga de mar", "MAR", "SOL"),
        ("sol se apoya en mar", "MAR", "SOL"),
        ("sol se encaja en mar", "MAR", "SOL"),
        ("clava sol en mar", "MAR", "SOL"),
    ] {
        for gap in ["\n", "\n\n*\n"] {
            let film = clips(&format!("{PAIR}\n{line}{gap}{leader} sube hasta el cielo"));
            let beat = film.timeline.beats.len() - 1;
            let end = film.timeline.beats[beat].span.length();
            let way = |name| center(&film, beat, end, name) - center(&film, beat, end - 1.7, name);
            assert!(way(leader).y < -60.0 && way(leader).distance(way(follower)) < 30.0, "{line}{gap:?}");
        }
    }
}

#[test]
fn an_orbit_runs_on_across_the_cut_unless_it_is_frozen() {
    let lines = format!("{PAIR}\nsol orbita mar\n> dura 4\n\n*\n> dura 3");
    let way = |film: &Film| center(film, 1, 1.0, "SOL").distance(center(film, 1, 2.0, "SOL"));
    let film = clips(&lines);
    assert!(way(&film) > 100.0 && center(&film, 0, 4.0, "SOL").distance(center(&film, 1, 0.0, "SOL")) < 2.0);
    assert_eq!(way(&clips(&lines.replace("> dura 4", "> congela"))), 0.0);
}

#[test]
fn congela_stops_a_movement_halfway_and_continua_plays_it_on() {
    let film = clips(&format!(
        "di: Se iba ya, pero alto ahí mismo.\n{SUN}\nsol cruza fuera de campo por la derecha\nal decir «pero»: > congela"
    ));
    let (stopped, later) = (center(&film, 0, 1.7, "SOL"), center(&film, 0, 2.8, "SOL"));
    assert!(stopped == later && stopped != film.layout(0).actors[0].home.center);

    let hop = |event: &str| {
        let film = clips(&format!("{SUN}\nsol salta\n\n*\n{event}> dura 2"));
        center(&film, 1, 1.5, "SOL").y - center(&film, 1, 0.4, "SOL").y
    };
    assert!(hop("> continúa\n") > 80.0 && hop("").abs() < 3.0);
}

#[test]
fn what_is_let_go_falls_to_the_floor_and_stays_there() {
    let film = clips("en las manos de ANA: pon: cartulina «PAN»\nANA suelta el pan\n\n*\nANA camina hasta el borde");
    let floor = film.layout(0).page.floor();
    assert!(pose(&film, 0, 0.5, "PAN").unwrap().1.bottom() < floor - 60.0);
    let fallen = pose(&film, 0, 9.0, "PAN").unwrap().1;
    assert!((fallen.bottom() - floor).abs() < 2.0);
    assert!(center(&film, 1, 9.0, "PAN").distance(fallen.center()) < 2.0);
}

#[test]
fn a_load_leaves_the_frame_with_its_carrier() {
    let film = clips(&format!("{PAIR}\nsol agarra mar\nsol sale por la izquierda\n\n*\n> dura 1"));
    let gone = film.timeline.beats[0].pieces[0].leaves.unwrap().end;
    assert!(pose(&film, 0, gone, "MAR").unwrap().1.right() < 0.0 && film.timeline.beats[1].pieces.is_empty());
}

#[test]
fn a_group_falls_in_three_at_a_time() {
    let names = ["A1", "B2", "C3", "D4", "E5", "F6"];
    let placed: String = names.iter().map(|name| format!("pon: dymo «{name}»\n")).collect();
    let layout = clips(&format!("{placed}juntos: {} —en rejilla", names.join(" · "))).layout(0);
    let moving = |at: f64| layout.actors.iter().filter(|actor| actor.legs[0].is_playing(at + 1e-6)).count();
    assert_eq!(frames(0.0, 6.0).map(moving).max(), Some(3));
    assert!(layout.actors.iter().all(|actor| actor.legs[0].to == actor.home));
}

#[test]
fn a_piece_melts_into_another_or_alternates_with_it() {
    let melting = clips(&format!("{PAIR}\nsol se funde en mar"));
    assert!(center(&melting, 0, 1.8, "SOL").distance(center(&melting, 0, 1.8, "MAR")) < 3.0);
    assert!(pose(&melting, 0, 2.7, "SOL").is_none());
    let boiling = clips(&format!("{PAIR}\nsol hierve con mar"));
    let opacity = |at, name| pose(&boiling, 0, at, name).unwrap().0.opacity;
    let shown: Vec<_> = frames(1.55, 2.2).map(|at| (opacity(at, "SOL"), opacity(at, "MAR"))).collect();
    assert!(shown.contains(&(1.0, 0.0)) && shown.contains(&(0.0, 1.0)) && !shown.contains(&(1.0, 1.0)));
}

#[test]
fn any_run_of_plain_lines_is_continuous_and_earns_no_warning() {
    let (mut dice, names) = (Dice::new(11), ["SOL", "MAR", "ANA"]);
    let own: Vec<_> = verbs().filter(|verb| !matches!(*verb, "sale" | "entra")).collect();
    let relational: Vec<_> = words("VERBO_RELACIONAL").chain(["se encaja en"]).collect();
    let (formats, paths): (Vec<_>, Vec<_>) = (words("FORMATO").collect(), words("TRAYECTO").collect());
    for _ in 0..60 {
        let mut text = format!("formato {}\nREPARTO ANA: rosa\n-- UNA --\n*\nANA: —Ya.\n{PAIR}\n", dice.pick(&formats));
        for _ in 0..6 {
            let (first, path) = (dice.below(3), dice.pick(&paths).replace("fuera de campo", "recto"));
            let (subject, object) = (names[first], names[(first + 1 + dice.below(2)) % 3]);
            let goal = dice.pick(&["", " hasta el borde", " hasta el suelo", " hasta el fondo", " hasta #"]);
            text += &match dice.below(5) {
                0 => format!("\n*\n{subject} {}\n", dice.pick(&own)),
                1 | 2 => format!("{subject} {} {object}\n", dice.pick(&relational)),
                _ => format!("{subject} {}{} · {path}\n", dice.pick(&own), goal.replace('#', object)),
            };
        }
        let film = film(&text);
        assert!(Review::of(&film).findings.is_empty(), "{text}");
        for name in names {
            let mut last = center(&film, 0, 1.1, name);
            for (index, beat) in film.timeline.beats.iter().enumerate() {
                let moment = Moment::new(&film, index, 0.0);
                let start = if index == 0 { 220 } else { 0 };
                for at in (start..(beat.span.length() * 200.0) as u32).map(|step| f64::from(step) / 200.0) {
                    let moment = moment.when(at);
                    let here = motion::pose(&moment, named(&moment, name)).unwrap().spot.center;
                    assert!(here.distance(last) < 70.0, "{name} jumps at {at} of beat {index} in\n{text}");
                    last = here;
                }
            }
        }
    }
}

fn faults(lines: &str) -> Vec<Fault> {
    Review::of(&clips(lines)).findings.iter().map(|finding| finding.fault).collect()
}

#[test]
fn the_review_finds_each_fault_unless_it_is_permitted() {
    let four = "pon: tira «A1»\nmientras: pon: tira «B2»\nmientras: pon: tira «C3»\nmientras: pon: tira «D4»";
    let brief = format!("di: Ahora mismo ya no se ve.\n{SUN}\nal decir «ya»: sol gira hasta decir «no»");
    let long = "pon: tira «uno dos tres cuatro cinco seis siete ocho nueve diez once»\n> dura 2";
    for (lines, fault, rule) in [
        (four, Fault::Crowded { pieces: 4 }, "todo a la vez"),
        (&brief, Fault::Brief { frames: 5 }, "demasiado rápido"),
        (long, Fault::Unread { shown: 2.0, needed: 4.0 }, "sin leer"),
        (
            "di: Ahora mismo salta.\nal decir «salta»: ANA salta\n> dura 1.5",
            Fault::NoPause { seconds: 0.0 },
            "sin respiro",
        ),
        (&format!("{SUN}\nsol va hasta el borde · de golpe"), Fault::Unannounced, "demasiado rápido"),
    ] {
        let kinds = |faults: &[Fault]| faults.iter().map(std::mem::discriminant).collect::<Vec<_>>();
        assert_eq!(kinds(&faults(lines)), kinds(&[fault]), "{lines}");
        let permitted = clips(&format!("{lines}\n> {rule} porque «sí»"));
        let review = Review::of(&permitted);
        assert!(review.findings.is_empty() && permitted.diagnostics().iter().all(|one| one.code != "W130"));
        assert_eq!((review.permissions[0].rule.as_str(), review.permissions[0].excuses.len()), (rule, 1));
    }
    assert_eq!(faults(&format!("{SUN}\nsol va hasta el borde · recto · resuelto")), [Fault::Linear]);
    let twins = "pon: tira «UNO»\n\n* ilustración · sereno\npon: tira «DOS»";
    assert_eq!((faults(twins), faults(&twins.replace("sereno", "seco"))), (vec![Fault::Twin], vec![]));
}

#[test]
fn the_engines_own_choices_earn_no_warning() {
    for movement in verbs().flat_map(|verb| [verb.to_owned(), format!("{verb} hasta el borde · recto")]) {
        assert_eq!(
            faults(&format!("pon: tira «el SOL de todas las mañanas»\nsol {movement}\n\n*\npon: tira «FIN»")),
            [],
            "{movement}"
        );
    }
    for text in [BREAD, SEVEN_MINUTES, "Una. Otra. Y otra frase, algo más larga que las dos primeras."] {
        let review = Review::of(&film(text));
        assert!(review.findings.is_empty(), "{:#?}", review.findings);
    }
}
