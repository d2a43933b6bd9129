//! Tells what a line was read as, in plain words.

use retablo_base::{Explanation, TextRange};

use super::glossary;
use crate::body::{Body, Effect, Way};
use crate::grammar::{Member, Parsed, Reading, Role};
use crate::program::{
    Act, Amount, Call, Camera, Clause, Condition, Deed, Expr, Facing, FootState, Gait, Joint, Line, Social, Turn,
    WayRef,
};
use crate::report::{listed, quoted};
use crate::signatures::Signature;
use crate::syntax::Token;

/// `None` for a line in no form.
pub fn line(text: &str, tokens: &[Token], reading: &Reading) -> Option<Explanation> {
    let code = TextRange::cover(tokens.first()?.range, tokens.last()?.range);
    let explanation = Explanation::new(&text[code]);
    let said = match reading.result.as_ref().ok()? {
        Parsed::Line(line) | Parsed::Character(_, Some(line)) => {
            let signature = |clause: &Clause| match reading
                .roles
                .get(tokens.partition_point(|token| token.range.start() < clause.range.start()))
            {
                Some(Role::Function(signature)) => Some(&**signature),
                _ => None,
            };
            let fact = |explanation: Explanation, clause: &Clause| {
                explanation.fact(quoted(&text[clause.range]), deed(&clause.deed, reading.body, signature(clause)))
            };
            return Some(line.clauses.iter().fold(explanation, fact).fact("time", time(line)));
        }
        Parsed::Assign(name, value, kind) => format!("Sets `{name}` to the {kind} `{value}`."),
        Parsed::Break => "Leaves the innermost loop.".to_owned(),
        Parsed::End => "Closes the block above.".to_owned(),
        Parsed::If(test) => format!("Plays its block if {}.", condition(test)),
        Parsed::ElseIf(test) => format!("Plays its block if no branch above did, and {}.", condition(test)),
        Parsed::Else => "Plays its block if no branch above did.".to_owned(),
        Parsed::Define(name) => {
            let explanation = explanation.prose(format!("Defines the function `{name}`."));
            return Some(reading.declared.iter().fold(explanation, |explanation, parameter| {
                let default = parameter
                    .default
                    .as_ref()
                    .map_or("which every call must give".to_owned(), |value| format!("`{value}` unless given"));
                explanation.fact(quoted(&parameter.name), format!("a {}, {default}", parameter.kind))
            }));
        }
        Parsed::Repeat(times, None) => format!("Plays its block `{times}` times."),
        Parsed::Repeat(times, Some(name)) => format!("Plays its block `{times}` times, with `{name}` counting from 1."),
        Parsed::For(name, values) => {
            format!(
                "Plays its block with `{name}` as {}.",
                listed(values.iter().map(|value| format!("`{value}`")), "and then")
            )
        }
        Parsed::Forever => "Plays its block without end, unless it comes to a `break`.".to_owned(),
        Parsed::Together => "Starts everything in its block at once, and lasts as the longest.".to_owned(),
        Parsed::While(test) => format!("Plays its block again while {}, 50 times at most.", condition(test)),
        Parsed::Until(test) => format!("Plays its block again until {}, 50 times at most.", condition(test)),
        Parsed::When(test) => format!("Plays its block alongside the others, each time that {}.", condition(test)),
        Parsed::Floor(floor) => format!("Plays its block on {}, with shorter steps.", floor.word()),
        Parsed::Track(owner) => {
            let owned = reading.body.parts().filter(|&part| reading.body.owns(owner.part, part));
            let prose = format!("A track for {owner}: it plays from the start of the block around it.");
            return Some(explanation.prose(prose).fact("owns", listed(owned.map(|part| part.word()), "and")));
        }
        Parsed::Body(who) => format!("The file has the words and the library of {}.", who.species.body().describe()),
        Parsed::Cast => "Makes the file a scene, with these characters.".to_owned(),
        Parsed::Member(who) => return Some(member(explanation, who)),
        Parsed::Character(name, None) => {
            format!("What `{name}` does next, with the words of {}.", reading.body.describe())
        }
        Parsed::Wait(seconds) => format!("Nobody starts anything for {seconds} s."),
        Parsed::Camera(Camera::Wide) => "From here on, the camera shows the whole cast.".to_owned(),
        Parsed::Camera(Camera::CloseOn(name)) => format!("From here on, the camera is close on `{name}`."),
        Parsed::Camera(Camera::Follows(name)) => format!("From here on, the camera follows `{name}`."),
    };
    Some(explanation.prose(said))
}

pub fn member(explanation: Explanation, member: &Member) -> Explanation {
    let place = member.at.map_or("in a row with the others".to_owned(), |[x, z]| {
        format!(
            "{x} m across and {z} m forward; in a wide shot, more across is farther left and more forward is nearer"
        )
    });
    let facing = match &member.facing {
        Facing::Degrees(degrees) => format!("{degrees}°"),
        Facing::Toward(name) => quoted(name),
    };
    let who = format!("{}, with the words of {}", quoted(&member.who.model), member.who.species.body().describe());
    let who = member.drawn_as.iter().fold(who, |who, name| format!("{who}, drawn as `{name}` would be"));
    explanation.fact("is", who).fact("stands", place).fact("faces", facing).fact("size", member.size.to_string())
}

fn time(line: &Line) -> String {
    let has_own_time = |clause: &Clause| {
        matches!(
            clause.deed,
            Deed::Call(_) | Deed::Social(_) | Deed::Act(Act::Wait(_) | Act::Jump { .. } | Act::Ride(_))
        )
    };
    match &line.over {
        Some(seconds) => format!("{seconds} s"),
        None if line.clauses.iter().any(has_own_time) => "as long as its longest clause takes".to_owned(),
        None => "0.3 s, as none is said".to_owned(),
    }
}

fn deed(deed: &Deed, body: Body, signature: Option<&Signature>) -> String {
    match deed {
        Deed::Call(called) => call(called, signature),
        Deed::Joint(moved) => match &moved.until {
            Some(test) => format!("moves {} toward its limit, until {}", moved.part, condition(test)),
            None => joint(moved, body),
        },
        Deed::Act(done) => act(done),
        Deed::Social(Social::Says(words)) => {
            let count = words.split_whitespace().count();
            format!("speaks for {} s, at 2.5 words a second", count as f64 / 2.5)
        }
        Deed::Social(Social::Feels(feeling)) => format!("looks {} from here on", feeling.word()),
        Deed::Social(Social::LooksAt(name)) => format!("turns the head toward `{name}`"),
        Deed::Social(Social::TurnsTo(name)) => format!("turns to face `{name}`"),
        Deed::Social(Social::WalksTo(name)) => format!("walks to a step short of `{name}`"),
        Deed::Social(Social::RunsTo(name)) => format!("runs to a step short of `{name}`"),
        Deed::Social(Social::RidesTo(name)) => format!("cycles to `{name}`"),
    }
}

fn call(call: &Call, signature: Option<&Signature>) -> String {
    let slots = signature.into_iter().flat_map(|signature| &signature.parameters).zip(&call.arguments);
    let given = listed(slots.filter_map(|(slot, value)| Some(format!("`{} = {}`", slot.name, value.as_ref()?))), "and");
    let whose = if call.in_library { "the library's" } else { "this file's" };
    format!("plays {whose} `{}`{}{given}", call.function, if given.is_empty() { "" } else { " with " })
}

fn joint(joint: &Joint, body: Body) -> String {
    let part = &joint.part;
    let way = match &joint.way {
        Some(WayRef::Said(way)) => Some(*way),
        Some(WayRef::Value(_)) => Some(Way::Right),
        None => None,
    };
    let (goal, degrees) = match &joint.amount {
        Some(Amount::To(degrees)) => ("to", Some(degrees)),
        Some(Amount::By(degrees)) => ("by", Some(degrees)),
        None => ("to", None),
    };
    match body.resolve(joint.action, part.part, part.end, way, joint.said()) {
        Ok(Effect::Turn { row, sign, default }) => {
            let (ways, limit) = if sign > 0.0 { (&row.plus, row.range[1]) } else { (&row.minus, -row.range[0]) };
            let way = joint.way.as_ref().map(ToString::to_string).or(ways.first().map(|way| way.word().to_owned()));
            let amount =
                degrees.map_or(format!("{}, as no amount is said", glossary::amount(row, default.abs())), |degrees| {
                    match degrees {
                        Expr::Constant(_) | Expr::Negate(_) => glossary::amount(row, degrees),
                        _ => format!("`{degrees}`"),
                    }
                });
            let at = if row.joint() == part.part { String::new() } else { format!(" (at the {})", row.joint().word()) };
            let way = way.unwrap_or("toward standing".to_owned());
            format!(
                "moves {part}{at} {way} {goal} {amount}; its limit that way is {}",
                glossary::amount(row, limit.abs())
            )
        }
        Ok(Effect::Rest { rows, .. }) => match rows.first().map(|row| row.part).filter(|&worked| worked != part.part) {
            Some(worked) => format!("straightens {part} at the {}", worked.word()),
            None => format!("brings {part} back to standing"),
        },
        Ok(Effect::Lower { .. }) => {
            format!("brings {part} down {goal} {}°", degrees.map(Expr::to_string).unwrap_or_default())
        }
        Err(_) => format!("moves {part} {}", joint.way.as_ref().map(ToString::to_string).unwrap_or_default()),
    }
}

fn act(act: &Act) -> String {
    match act {
        Act::Wait(seconds) => format!("holds still for {seconds} s"),
        Act::InTheAir => "is off the floor for the whole line".to_owned(),
        Act::Stop(angles) => format!("brings the feet together{}", gait(angles)),
        Act::Jump { way, length } => format!("jumps {length} {}", way.word()),
        Act::Spin(turned) => turn("about the vertical", turned),
        Act::Cartwheel(turned) => turn("over sideways", turned),
        Act::Flip(turned) => turn("head over heels", turned),
        Act::Lift { feet, length } => format!("takes {feet}{} off the floor", some(" ", length.as_ref(), "")),
        Act::Step { feet, way, length, running, lifting, gait: angles } => {
            let length = length
                .as_ref()
                .filter(|&length| *length != Expr::Natural)
                .map_or("its natural length".to_owned(), Expr::to_string);
            let manner =
                if *running { ", running".to_owned() } else { some(", the knee bent ", lifting.as_ref(), "°") };
            format!("steps {feet} {way} by {length}{manner}{}", gait(angles))
        }
        Act::Push { feet, way, length } => {
            format!("pushes {feet} {way}{}; if planted, the body goes the other way", some(" by ", length.as_ref(), ""))
        }
        Act::Kick { feet, way, length } => format!("kicks {feet} {way} by {length}"),
        Act::StandUp => "rises from a squat or a seat".to_owned(),
        Act::SitOn { seat, height } => format!("sits on the `{seat}`{}", some(", ", height.as_ref(), " high")),
        Act::Squat(depth) => format!("lowers the hips by {depth}"),
        Act::Ride(length) => format!("cycles {length}"),
        Act::WeightOnto(side) => format!("puts the weight over the `{side}` foot"),
        Act::WeightBetween => "shares the weight between the feet".to_owned(),
        Act::ShiftWeight { way, amount } => format!("puts the weight `{amount}` {way} of the middle of the feet"),
        Act::PutDown { side, heel } => {
            format!("puts the `{side}` {} on the floor", if *heel { "heel" } else { "foot" })
        }
        Act::Hold { thing, side: Some(side) } => format!("takes the `{thing}` in the `{side}` hand"),
        Act::Hold { thing, side: None } => format!("takes the `{thing}` in both hands"),
        Act::LetGo => "drops what is held".to_owned(),
        Act::Throw { thing, way } => format!("throws the `{thing}`{}", some(" ", way.as_ref(), "")),
        Act::ThumbsUp { side, .. } => format!("makes a fist of the `{side}` hand, with the thumb up"),
        Act::PointFinger { way, side } => format!("points {way} along the `{side}` arm"),
        Act::PointThing { thing, ways } if ways.is_empty() => format!("aims the `{thing}` back over the shoulder"),
        Act::PointThing { thing, ways } => {
            format!("aims the `{thing}` {}", listed(ways.iter().map(ToString::to_string), "and"))
        }
    }
}

/// A value between two pieces of text, or nothing.
fn some(before: &str, value: Option<&impl std::fmt::Display>, after: &str) -> String {
    value.map(|value| format!("{before}{value}{after}")).unwrap_or_default()
}

fn gait(gait: &Gait) -> String {
    some(", the heels up ", gait.heel.as_ref(), "°") + &some(", the toes up ", gait.toe.as_ref(), "°")
}

fn turn(manner: &str, turn: &Turn) -> String {
    match &turn.way {
        Some(way) => format!("turns the whole body {manner}, {way} by {}°", turn.degrees),
        None => format!("turns the whole body {manner}, to a heading of {}°", turn.degrees),
    }
}

/// A join inside another is in brackets, which shows how it was read.
fn condition(test: &Condition) -> String {
    let inner = |test: &Condition| match test {
        Condition::Any(_) | Condition::All(_) => format!("({})", condition(test)),
        _ => condition(test),
    };
    match test {
        Condition::Any(tests) => tests.iter().map(inner).collect::<Vec<_>>().join(" or "),
        Condition::All(tests) => tests.iter().map(inner).collect::<Vec<_>>().join(" and "),
        Condition::Not(test) => format!("it is not so that {}", inner(test)),
        Condition::Is(left, right) => format!("`{left}` is `{right}`"),
        Condition::Compare(left, comparison, right) => format!("`{left}` is {comparison} `{right}`"),
        Condition::Foot { feet, state } => {
            let subject = match feet {
                Some(feet) if feet.side.is_none() => format!("each of {feet}"),
                Some(foot) => foot.to_string(),
                None => "any foot".to_owned(),
            };
            match state {
                FootState::Down => format!("{subject} is on the floor"),
                FootState::Lands => format!("{subject} has just landed"),
                FootState::Lifts => format!("{subject} has just left the floor"),
            }
        }
        Condition::Touches(hands) => format!("the floor is touched by {hands}"),
        Condition::WouldFall => "the weight is outside the feet".to_owned(),
        Condition::WeightOver(side) => format!("the weight is over the `{side}` foot"),
        Condition::Angle { part, comparison, degrees } => {
            format!("the largest angle of {part} is {comparison} {degrees}°")
        }
        Condition::Turned { part, comparison, degrees } => format!("the turn of {part} is {comparison} {degrees}°"),
    }
}
