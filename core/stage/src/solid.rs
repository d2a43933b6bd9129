//! The display list in three dimensions: a few kinds of solid, from which everything is modelled.

use std::rc::Rc;

use glam::{Mat3, Quat, Vec3};
use retablo_base::TextRange;
use retablo_motion::sim::Joint;

use crate::color::Rgb;
use crate::decal::Decal;

#[derive(Default)]
pub struct Model {
    pub solids: Vec<Solid>,
    /// The width in metres of the outline of the solids added from now on.
    pub line: f32,
    /// The extra shade of the solids added from now on.
    pub shade: f32,
}

pub struct Solid {
    pub shape: Shape,
    pub origin: Vec3,
    /// Turns the shape's unit sphere or cube into the world's.
    pub axes: Mat3,
    pub color: Rgb,
    pub decals: Option<Rc<[Decal]>>,
    /// The width of its outline in metres, or 0.
    pub line: f32,
    /// From 0 to 1: how much darker it is than the light alone would make it.
    pub shade: f32,
    /// The line that last moved it.
    pub span: Option<TextRange>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// What a ball sweeps from the origin to `end`, changing from one radius to the other.
    Taper { end: Vec3, radii: [f32; 2] },
    /// From -1 to 1 along each axis.
    Block,
}

/// A position with a way up and a unit of length, from which the next is measured.
#[derive(Clone, Copy)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
    pub unit: f32,
    pub span: Option<TextRange>,
}

impl Model {
    pub fn ball(&mut self, at: Place, radius: f32, color: Rgb) -> &mut Solid {
        self.taper(at, at, [radius; 2], color)
    }

    pub fn egg(&mut self, at: Place, radii: [f32; 3], color: Rgb) -> &mut Solid {
        self.ball(at, 1.0, color).squashed(radii)
    }

    pub fn rod(&mut self, from: Place, to: Place, radius: f32, color: Rgb) -> &mut Solid {
        self.taper(from, to, [radius; 2], color)
    }

    pub fn taper(&mut self, from: Place, to: Place, radii: [f32; 2], color: Rgb) -> &mut Solid {
        self.push(Shape::Taper { end: to.position, radii }, from, color)
    }

    /// A taper with nearly flat ends, standing `height` tall on `base`.
    pub fn drum(&mut self, base: Place, height: f32, radii: [f32; 2], color: Rgb) -> &mut Solid {
        self.taper(base, base.at(0.0, height, 0.0), radii, color).squashed([1.0, 0.16, 1.0])
    }

    pub fn block(&mut self, at: Place, halves: [f32; 3], color: Rgb) -> &mut Solid {
        self.push(Shape::Block, at, color).squashed(halves)
    }

    /// A hoop about the X axis of `at`.
    pub fn hoop(&mut self, at: Place, radius: f32, thickness: f32, color: Rgb) {
        const SIDES: usize = 24;
        let corner = |index: usize| at.pitched(index as f32 * 360.0 / SIDES as f32).at(0.0, radius, 0.0);
        for index in 0..SIDES {
            self.rod(corner(index), corner(index + 1), thickness, color);
        }
    }

    fn push(&mut self, shape: Shape, at: Place, color: Rgb) -> &mut Solid {
        let (origin, axes) = (at.position, Mat3::from_quat(at.rotation) * at.unit);
        let (line, shade) = (self.line, self.shade);
        self.solids.push_mut(Solid { shape, origin, axes, color, decals: None, line, shade, span: at.span })
    }
}

impl Solid {
    /// Scales its thickness along the axes of the place where it starts. A taper's ends stay put.
    pub fn squashed(&mut self, by: [f32; 3]) -> &mut Self {
        self.axes *= Mat3::from_diagonal(by.into());
        self
    }

    pub fn painted(&mut self, decals: &Rc<[Decal]>) -> &mut Self {
        self.decals = Some(decals.clone());
        self
    }

    pub fn unlined(&mut self) -> &mut Self {
        self.line = 0.0;
        self
    }

    /// The centres and radii of two balls between which it lies.
    pub fn bounds(&self) -> [(Vec3, f32); 2] {
        let lengths = Vec3::from([0, 1, 2].map(|axis| self.axes.col(axis).length()));
        match self.shape {
            Shape::Taper { end, radii } => {
                [(self.origin, radii[0] * lengths.max_element()), (end, radii[1] * lengths.max_element())]
            }
            Shape::Block => {
                let longest = lengths.max_position();
                let across = lengths.map(|length| length * length).element_sum() - lengths[longest].powi(2);
                [1.0, -1.0].map(|sign| (self.origin + self.axes.col(longest) * sign, across.max(0.0).sqrt()))
            }
        }
    }

    /// How far it reaches along `direction`, which is a unit vector.
    pub fn reach(&self, direction: Vec3) -> f32 {
        let along = self.axes.transpose() * direction;
        let start = self.origin.dot(direction);
        match self.shape {
            Shape::Taper { end, radii } => {
                (start + radii[0] * along.length()).max(end.dot(direction) + radii[1] * along.length())
            }
            Shape::Block => start + along.abs().element_sum(),
        }
    }
}

impl Place {
    pub fn new(position: Vec3, rotation: Quat, unit: f32) -> Self {
        Self { position, rotation, unit, span: None }
    }

    pub fn of(joint: &Joint, unit: f32) -> Self {
        Self { position: joint.position, rotation: joint.rotation, unit, span: joint.moved_by }
    }

    /// So many units to its left, up and forward.
    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved_to(self.position + self.rotation * Vec3::new(x, y, z) * self.unit)
    }

    pub fn moved_to(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// That share of the way to `other`.
    pub fn toward(self, other: Self, share: f32) -> Self {
        self.moved_to(self.position.lerp(other.position, share))
    }

    pub fn scaled(self, by: f32) -> Self {
        Self { unit: self.unit * by, ..self }
    }

    /// Tipped forward and down.
    pub fn pitched(self, degrees: f32) -> Self {
        self.turned(Quat::from_rotation_x(degrees.to_radians()))
    }

    /// Turned to its left.
    pub fn yawed(self, degrees: f32) -> Self {
        self.turned(Quat::from_rotation_y(degrees.to_radians()))
    }

    /// With its top leaning to its right.
    pub fn rolled(self, degrees: f32) -> Self {
        self.turned(Quat::from_rotation_z(degrees.to_radians()))
    }

    /// Turned as little as it takes for its Z to point at `other`.
    pub fn aimed_at(self, other: Self) -> Self {
        self.turned(Quat::from_rotation_arc(Vec3::Z, self.locate(other).normalize_or(Vec3::Z)))
    }

    /// With its Y straight up, and its X as near as can be to what it was.
    pub fn upright(self) -> Self {
        let left = self.rotation * Vec3::X;
        Self { rotation: Quat::from_rotation_y((-left.z).atan2(left.x)), ..self }
    }

    /// Where `other` is, in this place's axes and units.
    pub fn locate(self, other: Self) -> Vec3 {
        self.rotation.inverse() * (other.position - self.position) / self.unit
    }

    fn turned(self, by: Quat) -> Self {
        Self { rotation: self.rotation * by, ..self }
    }
}
