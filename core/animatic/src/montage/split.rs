//! `PANTALLA PARTIDA`: two cameras on the beat, each on its own subject, and the line between them.

use glam::{FloatExt, Vec2, vec2};
use retablo_base::Cancelled;
use retablo_canvas::{DisplayList, Group, Transform};

use super::lab::{Print, View};
use super::orders::Orders;
use super::paper::drawn;
use super::subjects::{self, BUST, FACE};
use super::{Bench, mirror};
use crate::camera::subject::is_on_the_film;
use crate::canon::{CANON, named};
use crate::easing::phase;
use crate::geometry::Area;
use crate::material::{Dice, outline, polyline};
use crate::moment::Moment;
use crate::plane::Plane;
use crate::play;

/// The share of the frame that the larger half has, and how far a slanted line leans at its ends.
const LARGER: f32 = 0.65;
const LEAN: f32 = 110.0;

const KINKS: usize = 12;

/// Where the line is. An upright frame is split into a top and a bottom.
struct Line {
    window: Area,
    /// The share of the window that the first half has.
    share: f32,
    lean: f32,
    broken: f32,
}

impl Line {
    fn new(bench: &Bench, orders: &Orders, window: Area) -> Self {
        let has = |mode| bench.moment.look().words("pantalla partida").contains(&mode);
        let share = orders.level(if has("desigual") { LARGER } else { 0.5 }, |order, share| {
            let side = order.side().unwrap_or(if share > 0.5 { -1.0 } else { 1.0 });
            (order.name == "la linea se mueve").then_some(0.5 + side * (LARGER - 0.47))
        });
        let lean = orders.level(f32::from(has("inclinada")), |order, lean| match order.name {
            "la linea se inclina" => Some(order.side().unwrap_or(if lean > 0.0 { -1.0 } else { 1.0 })),
            "la linea se endereza" => Some(0.0),
            _ => None,
        });
        let broken = orders.level(0.0, |order, _| match order.name {
            "la linea se rompe" => Some(1.0),
            "la linea se endereza" | "se parte la pantalla" => Some(0.0),
            _ => None,
        });
        Self { window, share, lean, broken }
    }

    /// The way from the first half to the second.
    fn across(&self) -> Vec2 {
        if self.window.height > self.window.width * 1.2 { Vec2::Y } else { Vec2::X }
    }

    fn halves(&self) -> [Area; 2] {
        let (across, [from, to]) = (self.across(), [0.0, 1.0].map(|at| self.window.at(at, at)));
        let first = self.window.size() * across * self.share;
        [Area::enclosing(&[from, to - self.window.size() * across + first]), Area::enclosing(&[from + first, to])]
    }

    /// From one edge of `whole` to the other, and a little past both.
    fn points(&self, whole: Area, dice: &mut Dice) -> Vec<Vec2> {
        let (across, along) = (self.across(), Vec2::ONE - self.across());
        let middle = self.window.center() + across * self.window.size() * (self.share - 0.5);
        let point = |kink: usize| {
            let offset = (kink as f32 / KINKS as f32 - 0.5) * (whole.size().dot(along) + 60.0);
            let zigzag = if kink.is_multiple_of(2) { 1.0 } else { -1.0 } * dice.between(10.0, 46.0) * self.broken;
            let slant = -offset / self.window.size().dot(along) * 2.0 * LEAN * self.lean;
            middle + along * offset + across * (slant + zigzag + dice.jitter(1.2))
        };
        (0..=KINKS).map(point).collect()
    }
}

/// `None` while the screen is whole.
pub fn draw(bench: &Bench) -> Result<Option<Print>, Cancelled> {
    let (lab, whole, line) = (bench.lab, bench.lab.whole, bench.moment.look().setting("pantalla partida"));
    let open = bench.orders.switch(line.is_some(), "se parte la pantalla", "se junta la pantalla");
    if open <= 0.0 {
        return Ok(None);
    }
    let is_glass = line.is_some_and(|line| line.words.contains(&"con un espejo en medio"));
    let (now, rest) = (
        Line::new(bench, &bench.orders, bench.gate.window),
        Line::new(bench, &bench.orders.settled(), bench.gate.settled),
    );
    let (views, rests, across) = (views(bench, &now), views(bench, &rest), now.across());
    // The second half slides in from the edge, and pushes the line before it.
    let push = across
        * ((whole.at(1.0, 1.0) - now.halves()[1].at(0.0, 0.0)).dot(across) + LEAN * now.lean.abs() + 60.0)
        * (1.0 - open);
    let points: Vec<Vec2> =
        now.points(whole, &mut Dice::of("raya", bench.moment.take)).iter().map(|at| *at + push).collect();
    let side = |way: f32| {
        let far = across * way * whole.size().max_element() * 1.5;
        [&points[..], &[points[KINKS] + far, points[0] + far]].concat()
    };
    let (mut print, mut list) = (lab.blank(whole, CANON.night), DisplayList::new());
    let first = View { now: mixed(bench.view().now, views[0], open), rest: rests[0] };
    let first = bench.shot(Area::enclosing(&side(-1.0)).intersection(whole), first)?.into_cutting();
    first.paste(outline(side(-1.0)), Transform::identity(), &mut list);
    let (second, seen) = (side(1.0), Area::enclosing(&side(1.0)).intersection(whole));
    let view = View { now: views[1].post_translate(push.x, push.y), rest: rests[1] };
    if is_glass {
        let (turn, about) = (Vec2::ONE - 2.0 * across, 2.0 * across * seen.center());
        let flip = Transform::from_row(turn.x, 0.0, 0.0, turn.y, about.x, about.y);
        // The picture is taken the right way round, with its subject where the flip will bring it back.
        let subject = now.halves()[1].center() + push;
        let shift = (about + subject * turn) - subject;
        let picture = bench.shot(seen, View { now: view.now.post_translate(shift.x, shift.y), ..view })?;
        picture.into_cutting().paste(outline(second.clone()), flip, &mut list);
        mirror::glaze(&second, now.halves()[1].moved(push), &mut list);
    } else {
        bench.shot(seen, view)?.into_cutting().paste(outline(second), Transform::identity(), &mut list);
    }
    list.group(Group::new(drawn(lab, "raya", |art| {
        let strip = |from: usize, to: usize, half: f32, shift: Vec2| {
            let edge = |way: f32| points[from..=to].iter().map(move |at| *at + shift + across * half * way);
            outline(edge(-1.0).chain(edge(1.0).rev()))
        };
        art.paper(strip(0, KINKS, 8.0 + 5.0 * now.broken, Vec2::ZERO), CANON.night, 0.5);
        let color = if is_glass { named("celeste").lighter(0.5) } else { CANON.leaf };
        if now.broken <= 0.0 {
            return art.paper(strip(0, KINKS, 4.0, Vec2::ZERO), color, 0.0);
        }
        for kink in 0..KINKS {
            let (from, to) = (points[kink], points[kink + 1]);
            let (gap, shift) = (0.2 * phase(now.broken, 0.2, 1.0), art.dice.nudge(12.0) * now.broken);
            let ends = [from.lerp(to, gap) + shift, to.lerp(from, gap) + shift * vec2(-1.0, 1.0)];
            art.wire(polyline(ends), color, 8.0);
        }
    })));
    print.draw(list)?;
    print.draw_through(captions(&bench.moment, phase(open, 0.6, 1.0)), bench.view())?;
    Ok(Some(print))
}

/// They are printed on the film, so they belong to neither camera.
fn captions(moment: &Moment, opacity: f32) -> DisplayList {
    let is_caption =
        |plane: &Plane| plane.piece.and_then(|piece| moment.beat.presence(piece)).is_some_and(is_on_the_film);
    let planes = if moment.beat.pieces.iter().any(is_on_the_film) { play::pieces(moment) } else { Vec::new() };
    let mut list = DisplayList::new();
    for plane in planes.into_iter().filter(is_caption) {
        list.group(Group::new(plane.list).transform(plane.transform).opacity(plane.opacity * opacity));
    }
    list
}

/// What brings each half its subject.
fn views(bench: &Bench, line: &Line) -> [Transform; 2] {
    let (moment, modes) = (subjects::posed(&bench.moment), bench.moment.look().words("pantalla partida"));
    let (sheet, faces) = (moment.layout.page.sheet, modes.contains(&"que se miran"));
    let (share, usual) = (if faces { FACE } else { BUST }, line.window.scale_for(sheet.size()));
    let mut pieces = subjects::all(&moment, share);
    let is_puppet = |piece| moment.layout.actor(piece).is_some_and(|actor| actor.puppet.is_some());
    let is_a_row =
        Area::enclosing(&pieces.iter().map(|it| it.1.center()).collect::<Vec<_>>()).size().max_position() == 0;
    let rank = |area: Area| if is_a_row { area.center().x } else { area.center().y };
    pieces.sort_by(|one, other| rank(one.1).total_cmp(&rank(other.1)));
    // Two figures never share a half if the line can run between them.
    let parts_figures =
        |at: usize| [&pieces[..at], &pieces[at..]].map(|half| half.iter().any(|it| is_puppet(it.0))) == [true; 2];
    let cut =
        (1..pieces.len()).max_by_key(|&at| (parts_figures(at), (rank(pieces[at].1) - rank(pieces[at - 1].1)) as i32));
    let group = |pieces: &[(_, Area)]| pieces.iter().map(|it| it.1).reduce(Area::union).unwrap_or(sheet);
    let parts = match (cut, &pieces[..]) {
        _ if modes.contains(&"con un espejo en medio") => {
            [subjects::main(&moment, bench.at, BUST).unwrap_or(sheet.column(0, 2)); 2]
        }
        (Some(cut), _) => [group(&pieces[..cut]), group(&pieces[cut..])],
        // A lone subject is seen whole and close.
        (None, &[(piece, area)]) if is_puppet(piece) => {
            [1.0, FACE].map(|share| subjects::upper(&moment, piece, share).unwrap_or(area))
        }
        (None, &[(_, area)]) => [area, area.grown(-area.width * 0.3, -area.height * 0.3)],
        (None, _) => [sheet.grown(-sheet.width * 0.28, -sheet.height * 0.1), sheet.column(2, 3).row(0, 2)],
    };
    let most = if faces || pieces.len() < 2 { 2.3 } else { 1.6 } * usual;
    let halves = line.halves();
    [0, 1].map(|half| {
        let inwards = if faces { line.across() * (0.5 - half as f32) * 50.0 } else { Vec2::ZERO };
        subjects::framing(parts[half], sheet, halves[half], most).post_translate(inwards.x, inwards.y)
    })
}

/// Between two views that do not turn.
fn mixed(from: Transform, to: Transform, progress: f32) -> Transform {
    let scale = from.sx.lerp(to.sx, progress);
    let between =
        Transform::from_row(scale, 0.0, 0.0, scale, from.tx.lerp(to.tx, progress), from.ty.lerp(to.ty, progress));
    if progress >= 1.0 { to } else { between }
}
