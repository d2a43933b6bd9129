//! What holds of every move on every body.

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use retablo_motion::body::Body;
use retablo_motion::sim::{Build, Character, Floor, Limb, Simulation, Species};

use crate::{at, play, program};

const FRAME: f64 = 0.01;
const CENTIMETRE: f32 = 0.01;
/// A sole that is nearer the floor than this is on it, whatever the simulation says.
const TOUCHING: f32 = 0.0005;

/// `|` parts the lines of one program.
const ON_EVERY_BODY: &[&str] = &[
    "jump up 30 cm|wait 0.4",
    "jump forward 60 cm over 1 s|jump up 20 cm and spin left 180|wait 0.4",
    "spin left 90|spin right 200 over 1.5 s|spin to 20|spin right 360 over 0.6 s",
    "jump up 60 cm and flip back 360|flip forward 360 over 1 s|wait 0.3",
    "cartwheel left 360 over 1.2 s|flip back 90 over 1 s|flip to 0 over 1 s",
    "together:|  walk steps 8|  spin left 60 over 2 s|stop",
    "on snow:|  walk steps 4|stop",
    "lean body right 30|turn body left 40|lower neck 70 and nod head down 60|relax body",
];
const ON_TWO_LEGS: &[&str] = &[
    "squat 45 cm over 0.6 s|bend hips 110 and raise both arms forward 110 over 0.6 s|stand up",
    "sit on a chair over 0.8 s|lift left foot 10 cm|put left foot down|stand up over 0.8 s|sit on a stool 20 cm high|walk steps 2",
    "shift weight onto the right foot|lift left foot 40 cm|push left foot forward 20 cm|put left foot down|stop",
    "shift weight onto the left foot|kick right foot forward 50 cm over 0.5 s|kick right foot out 40 cm over 0.5 s",
    "push right foot back 30 cm|push left foot back 30 cm|stop|push both foot forward 10 cm",
    "step left foot out|step right foot left|step left foot across|stop|step right foot back|stop",
    "bend both knees 100|swing both legs out 25|relax both legs and relax both knees|lift both heels 40",
    "swing left leg forward 30 and swing right leg back 30|relax both legs|swing left leg forward 30|put left foot down",
    "step left foot forward 1.3 m running|step right foot forward 1.3 m running|stop",
    "step left foot forward 80 cm toe 20|step right foot forward heel 40|stop heel 0",
    "ride 4 m|ride 2 m|wait 0.5",
    "hold a bat in both hands|point the bat back over the shoulder|point the bat forward|throw the bat over 0.6 s",
    "swing right arm in 45|swing right arm back 50|raise both arms forward 20 and turn both arms in 70 and bend both elbows 150",
    "hold a sword in the left hand|point the sword down|squat 50 cm|let go|wait 0.3|stand up",
    "hold a ball in the right hand|throw the ball up|throw the ball back|throw the ball down|wait 0.5",
    "on ice:|  walk steps 2|cartwheel right 720 over 2 s",
    "step left foot forward running|step right foot forward 1 m running|wait 0.5|stop",
];
const ON_WINGS: &[&str] =
    &["lean 80|spread both wings|lower both wings 60|lift left foot 5 cm|straighten left leg", "flap 1|peck 1"];
const ON_FOUR_LEGS: &[&str] = &[
    "sit|stand|lie|stand|lie flat|stand|crouch|stand",
    "bow 45|straighten body|sit up 70|lower tail 90|lift front left paw 10 cm|straighten front left leg",
    "sit up 40 and lift both front paws 10 cm over 0.6 s|straighten body and straighten both front legs over 0.6 s",
    "stride|stride right|stride|stop",
    "trot steps 4|sit|lie|lower neck 70 and nod head down 60",
    "push back left paw back 10 cm|step front left paw forward 10 cm|step back right paw back|stop",
];

#[test]
fn every_library_move_is_sound_and_plays_clean_on_every_body() {
    check_library(FRAME, on);
}

#[test]
fn every_library_move_is_sound_at_another_size_and_place() {
    check_library(2.0 * FRAME, |species, name| {
        let size = if species.body() == Body::FourLegs { 0.6 } else { 1.5 };
        format!("cast:\n  one = {} at 2 -3 facing 130 size {size}\none: {name}", who(species))
    });
}

fn check_library(frame: f64, source: impl Fn(Species, &str) -> String) {
    let sources = Species::ALL.iter().flat_map(|&species| {
        let program = program(&on(species, "wait 1"));
        let moves: Vec<_> = program.actors[0].library.keys().map(|name| source(species, name)).collect();
        assert!(moves.len() >= 3, "{species:?} has no library");
        moves
    });
    check_each(sources, |source| {
        let run = play(source);
        require(run.diagnostics().is_empty(), || format!("{:?}", run.diagnostics()))?;
        sound(source, frame)
    });
}

#[test]
fn every_action_is_sound_on_every_body_that_has_it() {
    let sources = Species::ALL.iter().flat_map(|&species| programs(species).map(move |lines| on(species, lines)));
    check_each(sources, |source| sound(source, 2.0 * FRAME));
}

proptest! {
    #![proptest_config(Config {
        cases: 42,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    })]

    #[test]
    fn any_lines_in_any_order_are_sound((species, lines) in some_lines(2..6)) {
        prop_assert_eq!(sound(&on(species, &lines.join("|")), 2.0 * FRAME), Ok(()));
    }

    /// Lines that make no sense together may drag a foot, but they cannot break the body.
    #[test]
    fn no_mix_of_lines_breaks_a_body((species, lines) in some_lines(2..7)) {
        let pairs: Vec<_> = lines.chunks(2).map(|pair| format!("together:|  {}", pair.join("|  "))).collect();
        let run = play(&on(species, &pairs.join("|")));
        for time in frames(&run, 2.0 * FRAME) {
            prop_assert_eq!(whole(&at(&run, time)), Ok(()), "at {} s", time);
        }
    }
}

fn some_lines(count: std::ops::Range<usize>) -> impl Strategy<Value = (Species, Vec<&'static str>)> {
    select(Species::ALL).prop_flat_map(move |species| {
        let lines = programs(species).flat_map(|lines| lines.split('|'));
        let lines: Vec<_> = lines.filter(|line| !line.ends_with(':')).map(str::trim).collect();
        (Just(species), prop::collection::vec(select(lines), count.clone()))
    })
}

fn programs(species: Species) -> impl Iterator<Item = &'static str> {
    let own = match species.body() {
        Body::Person | Body::Fox => ON_TWO_LEGS,
        Body::FourLegs => ON_FOUR_LEGS,
        Body::Wings => ON_WINGS,
    };
    ON_EVERY_BODY.iter().chain(own).copied()
}

fn who(species: Species) -> &'static str {
    if species == Species::Person { "rose" } else { species.word() }
}

fn on(species: Species, lines: &str) -> String {
    format!("on {}\n{}", who(species), lines.replace('|', "\n"))
}

type Verdict = Result<(), String>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn check_each(sources: impl Iterator<Item = String>, check: impl Fn(&str) -> Verdict) {
    let failure = |source: String| Some(format!("{source:?}\n    {}", check(&source).err()?));
    let failures: Vec<_> = sources.filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// An endless move has gone round at least once in 2.5 s.
fn frames(run: &Simulation, frame: f64) -> impl Iterator<Item = f64> + use<> {
    (0..=(run.duration().map_or(2.5, |_| run.length()) / frame).ceil() as usize).map(move |count| count as f64 * frame)
}

/// The body stays whole, a foot on the floor stays put, and no joint jumps.
fn sound(source: &str, frame: f64) -> Verdict {
    // Less than half a flip tips the body over on the floor, and its feet go from under it.
    let (run, tumbles) = (&play(source), source.contains("flip back 90"));
    let mut slid = [Vec2::ZERO; 4];
    let mut before = at(run, 0.0);
    for time in frames(run, frame) {
        let now = at(run, time);
        whole(&now)
            .and_then(|()| stays_put([&before, &now], tumbles, &mut slid))
            .and_then(|()| continuous(run, [(time - frame, &before), (time, &now)]))
            .map_err(|fault| format!("at {time:.2} s, {fault}"))?;
        before = now;
    }
    Ok(())
}

/// The underside of each foot's heel and ball. A paw has only the one.
fn soles(character: &Character) -> Vec<[Vec3; 2]> {
    let (build, body) = (Build::of(character.species), &character.skeleton);
    let under = |limb: &Limb| limb.ball.position - Vec3::Y * build.rest.legs[0].ball.position.y * character.size;
    match character.species.body() {
        Body::FourLegs => body.legs.iter().chain(&body.arms).map(|leg| [under(leg); 2]).collect(),
        _ => body.legs.iter().map(|leg| [leg.lower.point(build.heel * character.size), under(leg)]).collect(),
    }
}

/// A foot may roll about its heel or its ball, so it has slid as far as the stiller of them has moved.
fn stays_put(frames: [&Character; 2], tumbles: bool, slid: &mut [Vec2; 4]) -> Verdict {
    let [before, now] = frames.map(soles);
    let soft = matches!(frames[1].floor, Some(Floor::Sand | Floor::Snow | Floor::Mud));
    for (foot, (before, now)) in before.into_iter().zip(now).enumerate() {
        let height = |[heel, ball]: [Vec3; 2]| heel.y.min(ball.y);
        let planted = frames.iter().all(|character| character.planted[foot]);
        require(!planted || height(now) < CENTIMETRE, || format!("planted foot {foot} is {} m up", height(now)))?;
        let touching = !soft && !tumbles && height(before).max(height(now)).abs() < TOUCHING;
        let [heel, ball] = [0, 1].map(|point| (now[point] - before[point]).xz());
        let moved = if heel.length() < ball.length() { heel } else { ball };
        slid[foot] = if planted || touching { slid[foot] + moved } else { Vec2::ZERO };
        require(slid[foot].length() < CENTIMETRE, || format!("foot {foot} has slid {} m", slid[foot]))?;
    }
    Ok(())
}

/// Bones keep their length, hinges bend their own way, and nothing is below the floor.
fn whole(character: &Character) -> Verdict {
    let (build, size, body) = (Build::of(character.species), character.size, &character.skeleton);
    for (index, (bone, at_rest)) in bones(character).zip(bones(&Character::at_rest(character.species))).enumerate() {
        require((bone - at_rest * size).abs() < 1e-3, || format!("bone {index} is {bone} m long, not {at_rest}"))?;
    }
    let elbows = body.arms.iter().filter(|_| character.species.body() != Body::Wings).map(|arm| (arm, -1.0));
    for (index, (limb, way)) in body.legs.iter().map(|leg| (leg, 1.0)).chain(elbows).enumerate() {
        let [upper, lower] = [(limb.root, limb.middle), (limb.middle, limb.lower)]
            .map(|(from, to)| (to.position - from.position).normalize());
        let bend = upper.cross(lower).dot(limb.root.rotation * Vec3::X) * way;
        require(bend > -0.05, || format!("limb {index} bends backwards by {} degrees", -bend.asin().to_degrees()))?;
    }
    let crown = body.skull.position - Vec3::Y * build.head_radius * size;
    let things = character
        .things
        .iter()
        .flat_map(|thing| [thing.position, thing.position + thing.rotation * Vec3::Z * thing.reach() * size]);
    let joints = body.joints().map(|joint| joint.position);
    joints.chain(soles(character).into_iter().flatten()).chain([crown]).chain(things).try_for_each(|point| {
        require(point.is_finite() && point.y > -CENTIMETRE, || format!("{point} is below the floor"))
    })
}

fn bones(character: &Character) -> impl Iterator<Item = f32> + use<> {
    let body = character.skeleton;
    let hanging = [(body.chest, body.arms), (body.pelvis, body.legs)].into_iter().flat_map(|(from, limbs)| {
        limbs.map(|Limb { root, middle, lower, ball, tip }| vec![from, root, middle, lower, ball, tip])
    });
    let spine = vec![
        body.tail[2],
        body.tail[1],
        body.tail[0],
        body.pelvis,
        body.waist,
        body.chest,
        body.head,
        body.skull,
        body.nose,
    ];
    hanging
        .chain([spine])
        .flat_map(|chain| (1..chain.len()).map(move |end| chain[end].position.distance(chain[end - 1].position)))
}

/// Fast moves are fine. A jump is a move that does not shrink as the time that it takes is halved.
fn continuous(run: &Simulation, frames: [(f64, &Character); 2]) -> Verdict {
    let positions = |character: &Character| character.skeleton.joints().map(|joint| joint.position).collect::<Vec<_>>();
    let gap = |a: &[Vec3], b: &[Vec3]| a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
    let [mut early, mut late] = frames.map(|(time, character)| (time, positions(character)));
    let allowed = 0.03 * Build::of(frames[0].1.species).rest.skull.position.y * frames[0].1.size;
    for _ in 0..10 {
        if gap(&early.1, &late.1) < allowed {
            return Ok(());
        }
        let time = (early.0 + late.0) / 2.0;
        let middle = (time, positions(&at(run, time)));
        if gap(&early.1, &middle.1) > gap(&middle.1, &late.1) { late = middle } else { early = middle }
    }
    let jumped = early.1.iter().zip(&late.1).position(|(early, late)| early.distance(*late) >= allowed);
    jumped.map_or(Ok(()), |joint| Err(format!("joint {joint} jumps from {} to {}", early.1[joint], late.1[joint])))
}
