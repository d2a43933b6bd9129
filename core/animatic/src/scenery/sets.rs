//! The eleven sets of the house (§15.8), as planes of cut paper. A plane's size, place and colour
//! come from its distance and nothing else (§7.7).

use glam::{Vec2, vec2};
use retablo_canvas::{Color, DisplayList, Font, Transform, shapes};
use retablo_mesa::ir::{Layer, Look};

use crate::canon::{CANON, named};
use crate::geometry::{Area, area};
use crate::material::{Art, Dice, Finish, disc, outline, svg};
use crate::page::Page;
use crate::pieces::remoteness;

pub fn draw(page: &Page, look: &Look, take: u32, list: &mut DisplayList) {
    let distance = |layer: &Layer| match layer.key.as_str() {
        "cielo" => 1.1,
        "luna" => 1.05,
        _ => layer.distance.map_or(0.0, remoteness),
    };
    let mut layers: Vec<_> = look.backdrop.iter().chain(&look.proscenium).collect();
    layers.sort_by(|one, other| distance(&other.value).total_cmp(&distance(&one.value)));
    let has_sky = layers.iter().any(|layer| layer.value.key == "cielo");
    let air = if has_sky { sky(page)[2] } else { page.ground };
    for layer in &layers {
        let far = distance(&layer.value).min(1.0);
        let art = Art::new(Dice::of(&format!("{}/{far}", layer.value.key), take));
        let mut plane = Plane { art, page, base: page.floor() - 30.0 - 70.0 * far, scale: 1.15 - 0.6 * far };
        plane.draw(&layer.value);
        let is_sky = matches!(layer.value.key.as_str(), "cielo" | "luna");
        let tint = if is_sky { (air, 0.0) } else { haze(page, air, far) };
        list.set_source(Some(layer.range));
        plane.art.show(Finish { tint, ..page.finish() }, list);
    }
    if let Some(nearest) = layers.last() {
        let mut art = Art::new(Dice::of("suelo", take));
        let ground = area(-20.0, page.floor() - 36.0, page.sheet.width + 40.0, page.sheet.height);
        let edge = art.dice.torn(&ground.corners());
        art.paper(edge, named("arena"), 0.0);
        list.set_source(Some(nearest.range));
        art.show(Finish { tint: haze(page, air, 0.0), ..page.finish() }, list);
    }
}

/// What distance and the dark do to a plane's colours.
fn haze(page: &Page, air: Color, far: f32) -> (Color, f32) {
    if page.is_dark() {
        (page.ground.mix(air, far * 0.6), if page.is_night() { 0.7 } else { 0.4 } + 0.1 * far)
    } else {
        (air.mix(CANON.paper, 0.5), 0.18 + 0.45 * far)
    }
}

/// The sky's three papers, from the top down.
fn sky(page: &Page) -> [Color; 3] {
    let (celeste, amber) = (named("celeste"), named("ambar"));
    let (high, low) = match page.hour {
        _ if page.is_night() => (page.ground.darker(0.15), page.ground.mix(CANON.blue.lighter(0.15), 0.6)),
        Some("amanece") => (named("lila").lighter(0.2), amber.mix(named("rosa"), 0.2).lighter(0.5)),
        Some("atardece") => (named("naranja").mix(named("violeta"), 0.25).lighter(0.3), amber.lighter(0.3)),
        Some("mediodia") => (celeste, celeste.mix(CANON.paper, 0.5)),
        _ => (celeste.mix(CANON.paper, 0.25), celeste.mix(CANON.paper, 0.75)),
    };
    [high, high.mix(low, 0.5), low]
}

struct Plane<'a> {
    art: Art,
    page: &'a Page,
    /// The height on the sheet at which it stands.
    base: f32,
    scale: f32,
}

impl Plane<'_> {
    fn draw(&mut self, layer: &Layer) {
        let is_night = self.page.is_night();
        match layer.key.as_str() {
            key if layer.drawing.is_some() => self.flat(key),
            "cielo" => self.sky(),
            "luna" => self.moon(),
            "sierra" => self.mountains(),
            "agua" => self.water(),
            "lluvia" => self.rain(),
            "cuarto" => self.room(),
            "celosia" => self.lattice(),
            "arboleda" => self.on_land(named("verde").mix(CANON.gold, 0.5), 150.0, 40.0, tree),
            "ciudad" => self.on_land(CANON.kraft, 128.0, 8.0, |art| house(art, is_night)),
            "arcada" => self.on_land(CANON.kraft, 220.0, 0.0, arch),
            "farola" => self.repeat(self.page.sheet.width * 0.8 / self.scale, 0.0, |art| lamp(art, is_night)),
            key => self.flat(key),
        }
    }

    /// Stands `unit` about every `step` across the sheet. It draws upwards from its origin.
    fn repeat(&mut self, step: f32, scatter: f32, mut unit: impl FnMut(&mut Art)) {
        let count = (self.page.sheet.width / (step * self.scale)).ceil() as usize + 1;
        let first = (self.page.sheet.width - (count - 1) as f32 * step * self.scale) / 2.0;
        let (first, count) = if count == 3 { (first + step * self.scale / 2.0, 2) } else { (first, count) };
        for index in 0..count {
            let x = first + (index as f32 * step + self.art.dice.jitter(scatter)) * self.scale;
            self.art.with(Transform::from_row(self.scale, 0.0, 0.0, self.scale, x, self.base), &mut unit);
        }
    }

    fn on_land(&mut self, land: Color, step: f32, scatter: f32, unit: impl FnMut(&mut Art)) {
        self.repeat(step, scatter, unit);
        self.band(self.base - 6.0, land, 0.0);
    }

    /// Torn paper from `top` to the foot of the sheet.
    fn band(&mut self, top: f32, color: Color, slope: f32) {
        let mut corners = area(-20.0, top, self.page.sheet.width + 40.0, self.page.sheet.height + 40.0).corners();
        corners[0].y += slope;
        corners[1].y -= slope;
        let edge = self.art.dice.torn(&corners);
        self.art.paper(edge, color, 0.0);
    }

    fn sky(&mut self) {
        let (sheet, floor) = (self.page.sheet, self.page.floor());
        for (color, top) in sky(self.page).into_iter().zip([-40.0, floor * 0.3, floor * 0.55]) {
            let slope = self.art.dice.jitter(18.0);
            self.band(top, color, slope);
        }
        if self.page.is_night() {
            for _ in 0..46 {
                let at = vec2(self.art.dice.between(0.0, sheet.width), self.art.dice.between(60.0, floor * 0.7));
                let radius = self.art.dice.between(1.0, 2.6);
                self.art.ink(disc(at, radius), named("crema").with_alpha(0.8));
            }
            return;
        }
        if matches!(self.page.hour, Some("amanece" | "atardece")) {
            let across = if self.page.hour == Some("amanece") { 0.24 } else { 0.76 };
            self.art.counter(
                (sheet.width * across, floor - 350.0),
                84.0,
                named("naranja").mix(named("ambar"), 0.5),
                0.0,
            );
        }
        for (across, down) in [(0.13, 0.24), (0.5, 0.14), (0.87, 0.3)] {
            let (at, scale) =
                (vec2(sheet.width * across, floor * down) + self.art.dice.nudge(24.0), self.art.dice.between(0.7, 1.1));
            let cloud = svg("M-100 20a26 26 0 0 1 30-32a44 44 0 0 1 82-14a34 34 0 0 1 54 18a22 22 0 0 1 30 28z");
            self.art
                .with(Transform::from_row(scale, 0.0, 0.0, scale, at.x, at.y), |art| art.paper(cloud, CANON.leaf, 0.3));
        }
    }

    fn moon(&mut self) {
        let (at, color) = (vec2(self.page.sheet.width * 0.82, 150.0), named("crema"));
        self.art.ink(disc(at, 92.0), color.with_alpha(0.1));
        self.art.counter(at, 60.0, color, 0.4);
        for (offset, radius) in [(vec2(-20.0, -16.0), 13.0), (vec2(22.0, 8.0), 9.0), (vec2(-6.0, 30.0), 7.0)] {
            self.art.counter(at + offset, radius, color.mix(CANON.kraft, 0.55), 0.0);
        }
    }

    fn mountains(&mut self) {
        let rock = CANON.blue.mix(named("violeta"), 0.4);
        self.on_land(rock, 300.0, 60.0, |art| {
            let (peak, reach) =
                (vec2(art.dice.jitter(30.0), -art.dice.between(300.0, 480.0)), art.dice.between(280.0, 360.0));
            let (left, right) = (vec2(-reach, 0.0), vec2(reach, 0.0));
            let edge = art.dice.torn(&[left, peak, right]);
            art.paper(edge, rock, 0.0);
            art.ink(
                outline([peak, right, vec2(60.0, 0.0), peak.lerp(vec2(-30.0, 0.0), 0.5)]),
                CANON.night.with_alpha(0.16),
            );
            let snow =
                [peak, peak.lerp(right, 0.2), peak + vec2(16.0, 44.0), peak + vec2(-6.0, 72.0), peak.lerp(left, 0.17)];
            art.paper(outline(snow), CANON.leaf, 0.0);
        });
    }

    fn water(&mut self) {
        for (row, depth) in [0.75, 0.5, 0.25].into_iter().enumerate() {
            let (top, wave) = (self.base - (130.0 - 42.0 * row as f32) * self.scale, 84.0 * self.scale);
            let crests =
                format!("q{} {} {wave} 0", wave / 2.0, wave * 0.36).repeat((self.page.sheet.width / wave) as usize + 3);
            let edge =
                svg(&format!("M{} {top}{crests}V{}H-200z", -self.art.dice.between(0.0, wave), self.page.sheet.height));
            self.art.paper(edge, CANON.blue.mix(named("celeste"), depth), 0.0);
        }
    }

    fn rain(&mut self) {
        let (sheet, color) = (self.page.sheet, if self.page.is_dark() { CANON.leaf } else { CANON.blue });
        for _ in 0..130 {
            let from = sheet.at(self.art.dice.between(0.0, 1.05), self.art.dice.between(-0.05, 0.9));
            let to = from + vec2(-0.25, 1.0) * self.art.dice.between(24.0, 52.0) * self.scale;
            self.art.line(shapes::polyline([from.into(), to.into()]), color.with_alpha(0.6), 2.4 * self.scale);
        }
    }

    fn room(&mut self) {
        let (sheet, skirting) = (self.page.sheet, self.base - 34.0);
        let wall = named("arena").mix(named("verde"), 0.16);
        self.art.paper(sheet.grown(4.0, 4.0).path(), wall, 0.0);
        for stripe in 0..=(sheet.width / 72.0) as usize {
            self.art.ink(shapes::rect(stripe as f32 * 72.0, 0.0, 26.0, skirting), CANON.leaf.with_alpha(0.25));
        }
        self.art.card(area(-20.0, skirting, sheet.width + 40.0, sheet.height), CANON.faded_ink, 0.0);
        let window = Area::around((sheet.width * 0.78, skirting - 270.0), 220.0, 250.0);
        self.art.card(window.grown(14.0, 14.0), CANON.leaf, 0.8);
        for pane in 0..4 {
            self.art.card(
                window.column(pane % 2, 2).row(pane / 2, 2).grown(-5.0, -5.0),
                CANON.blue.mix(named("celeste"), 0.7),
                0.0,
            );
        }
        let picture = Area::around((sheet.width * 0.18, skirting - 330.0), 130.0, 100.0);
        self.art.card(picture.grown(10.0, 10.0), CANON.soft_ink, 0.8);
        self.art.card(picture, named("crema"), 0.0);
        self.art.paper(outline([picture.at(0.05, 0.95), picture.at(0.4, 0.3), picture.at(0.8, 0.95)]), CANON.blue, 0.0);
        self.art.counter(picture.at(0.76, 0.3), 13.0, CANON.red, 0.0);
    }

    fn lattice(&mut self) {
        self.repeat(80.0, 0.0, |art| {
            art.line(svg("M-120 0L120-240M120 0L-120-240"), CANON.faded_ink, 8.0);
            art.paper(area(-41.0, -252.0, 82.0, 16.0).path(), CANON.soft_ink, 0.0);
        });
        self.band(self.base - 8.0, CANON.soft_ink, 0.0);
    }

    /// A stage flat that names a set which only the bestiary can draw.
    fn flat(&mut self, name: &str) {
        self.on_land(CANON.kraft, 460.0, 0.0, |art| {
            let board = area(-190.0, -250.0, 380.0, 250.0);
            art.card(board, CANON.kraft, 0.6);
            art.label(name, Font::Hand, 56.0, area(-170.0, -240.0, 340.0, 70.0), CANON.soft_ink);
        });
    }
}

fn tree(art: &mut Art) {
    let height = art.dice.between(190.0, 330.0);
    let leaves =
        named("verde").mix(art.dice.pick(&[CANON.blue, CANON.gold, CANON.soft_ink]), art.dice.between(0.3, 0.6));
    let width = if art.dice.below(3) == 0 { 84.0 } else { art.dice.between(140.0, 190.0) };
    let crown = art.dice.blob(area(-width / 2.0, -height, width, height - 60.0), 9, 0.14);
    art.paper(crown, leaves, 0.5);
    let fork = -height * 0.4;
    art.paper(outline([vec2(-9.0, 0.0), vec2(0.0, -height * 0.7), vec2(9.0, 0.0)]), CANON.soft_ink, 0.0);
    art.line(
        shapes::polyline([(-22.0, fork - 30.0), (0.0, fork), (0.0, fork - 20.0), (20.0, fork - 48.0)]),
        CANON.soft_ink,
        4.0,
    );
}

fn house(art: &mut Art, is_night: bool) {
    let floors = 2 + art.dice.below(4);
    let front = area(-64.0, -58.0 * floors as f32, 128.0, 58.0 * floors as f32);
    let color =
        art.dice.pick(&[CANON.red, CANON.gold, CANON.blue, CANON.faded_ink, named("arena")]).mix(CANON.kraft, 0.3);
    if art.dice.below(2) == 0 {
        art.paper(
            outline([front.at(-0.05, 0.01), front.at(0.5, 0.0) - Vec2::Y * 48.0, front.at(1.05, 0.01)]),
            CANON.red.darker(0.2),
            0.0,
        );
    } else {
        art.card(area(20.0, front.y - 30.0, 18.0, 34.0), CANON.soft_ink, 0.0);
    }
    art.card(front, color, 0.0);
    for window in 0..floors * 3 {
        let glass = front.grown(-10.0, -8.0).column(window % 3, 3).row(window / 3, floors).grown(-9.0, -13.0).path();
        match art.dice.below(3) {
            0 if is_night => art.glow(glass, named("ambar").with_alpha(0.75)),
            0 => art.ink(glass, CANON.leaf),
            _ => art.ink(glass, CANON.soft_ink),
        }
    }
}

fn arch(art: &mut Art) {
    let stone = named("arena").mix(CANON.red, 0.25);
    art.paper(svg("M-111 0V-350H111V0H82V-210A82 82 0 0 0-82-210V0z"), stone, 0.0);
    art.line(svg("M-96-210A96 96 0 0 1 96-210M-111-326H111"), stone.darker(0.2), 5.0);
    art.paper(svg("M-111-216h36v16h-36zM75-216h36v16h-36zM-111-366h222v20h-222z"), stone.lighter(0.35), 0.0);
}

fn lamp(art: &mut Art, is_lit: bool) {
    for radius in [84.0, 56.0].into_iter().filter(|_| is_lit) {
        art.glow(disc((0.0, -338.0), radius), named("ambar").with_alpha(0.14));
    }
    art.paper(svg("M-18 6l5-50h7V-304h12V-44h7l5 50z"), CANON.ink, 0.5);
    art.glow(svg("M-16-306l-12-58h56l-12 58z"), named("ambar").lighter(if is_lit { 0.3 } else { 0.75 }));
    art.paper(svg("M-36-362L0-394L36-362zM-20-310h40v9h-40z"), CANON.ink, 0.0);
}
