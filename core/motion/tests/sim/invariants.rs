//! What holds of every move on every body.

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use retablo_motion::body::Body;
use retablo_motion::sim::{Build, Character, Limb, Simulation, Species};

use crate::{at, play, program};

const FRAME: f64 = 0.02;
const CENTIMETRE: f32 = 0.01;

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
    "ride 4 m|ride 2 m|wait 0.5",
    "hold a bat in both hands|point the bat back over the shoulder|point the bat forward|throw the bat over 0.6 s",
    "step left foot forward running|step right foot forward 1 m running|wait 0.5|stop",
];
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
    let sources = Species::ALL.iter().flat_map(|&species| {
        program(&on(species, "wait 1")).actors[0].library.keys().map(|name| on(species, name)).collect::<Vec<_>>()
    });
    check_each(sources, |run| {
        require(run.diagnostics().is_empty(), || format!("{:?}", run.diagnostics()))?;
        sound(run)
    });
}

#[test]
fn every_action_is_sound_on_every_body_that_has_it() {
    let sources = Species::ALL.iter().flat_map(|&species| {
        let own = match species.body() {
            Body::Person | Body::Fox => ON_TWO_LEGS,
            Body::FourLegs => ON_FOUR_LEGS,
            Body::Wings => &["lean 80|spread both wings|lower both wings 60|lift left foot 5 cm|straighten left leg"],
        };
        ON_EVERY_BODY.iter().chain(own).map(move |lines| on(species, lines))
    });
    check_each(sources, sound);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    /// Lines that make no sense together may drag a foot, but they cannot break the body.
    #[test]
    fn no_mix_of_lines_breaks_a_body(
        (species, lines) in select(&[Species::Person, Species::Dog][..]).prop_flat_map(|species| {
            let own = if species == Species::Dog { ON_FOUR_LEGS } else { ON_TWO_LEGS };
            let lines = ON_EVERY_BODY.iter().chain(own).flat_map(|lines| lines.split('|'));
            let lines: Vec<_> = lines.filter(|line| !line.ends_with(':')).map(str::trim).collect();
            (Just(species), prop::collection::vec([select(lines.clone()), select(lines)], 1..4))
        }),
    ) {
        let lines: Vec<_> = lines.iter().map(|[one, other]| format!("together:|  {one}|  {other}")).collect();
        let run = play(&on(species, &lines.join("|")));
        for time in frames(&run) {
            prop_assert_eq!(whole(&at(&run, time)), Ok(()), "at {} s", time);
        }
    }
}

fn on(species: Species, lines: &str) -> String {
    let who = if species == Species::Person { "rose" } else { species.word() };
    format!("on {who}\n{}", lines.replace('|', "\n"))
}

type Verdict = Result<(), String>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn check_each(sources: impl Iterator<Item = String>, check: impl Fn(&Simulation) -> Verdict) {
    let failure = |source: String| Some(format!("{source:?}\n    {}", check(&play(&source)).err()?));
    let failures: Vec<_> = sources.filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// An endless move has gone round several times in 3 s.
fn frames(run: &Simulation) -> impl Iterator<Item = f64> {
    (0..=(run.duration().unwrap_or(3.0) / FRAME) as usize).map(|frame| frame as f64 * FRAME)
}

/// The body stays whole, a planted foot stays put, and no joint jumps.
fn sound(run: &Simulation) -> Verdict {
    let mut planted_at = [None; 4];
    let mut before = at(run, 0.0);
    for time in frames(run) {
        let now = at(run, time);
        whole(&now)
            .and_then(|()| stays_put(&now, &mut planted_at))
            .and_then(|()| continuous(run, [(time - FRAME, &before), (time, &now)]))
            .map_err(|fault| format!("at {time:.2} s, {fault}"))?;
        before = now;
    }
    Ok(())
}

fn stays_put(character: &Character, planted_at: &mut [Option<Vec2>; 4]) -> Verdict {
    for (foot, limb) in character.skeleton.legs.iter().chain(&character.skeleton.arms).enumerate() {
        let ball = limb.ball.position.xz();
        planted_at[foot] = planted_at[foot].or(Some(ball)).filter(|_| character.planted[foot]);
        let slid = planted_at[foot].map_or(0.0, |place| place.distance(ball));
        require(slid < CENTIMETRE, || format!("planted foot {foot} has slid {slid} m"))?;
    }
    Ok(())
}

/// Bones keep their length, and nothing is below the floor.
fn whole(character: &Character) -> Verdict {
    let build = Build::of(character.species);
    for (index, (bone, at_rest)) in bones(character).zip(bones(&Character::at_rest(character.species))).enumerate() {
        require((bone - at_rest).abs() < 1e-3, || format!("bone {index} is {bone} m long, not {at_rest}"))?;
    }
    let feet = character.skeleton.legs.iter().filter(|_| character.species.body() != Body::FourLegs);
    let heels = feet.map(|leg| leg.lower.point(build.heel));
    let mut points = character.skeleton.joints().map(|joint| joint.position).chain(heels);
    points.try_for_each(|point| {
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
    let allowed = 0.03 * Build::of(frames[0].1.species).rest.skull.position.y;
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
