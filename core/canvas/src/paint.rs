//! What a path is filled or stroked with.

use tiny_skia::{
    GradientStop, LineCap, LineJoin, LinearGradient, Point, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use crate::{Color, Grain, Texture};

/// Points are in the coordinates of the path. Stops run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Solid(Color),
    Linear {
        from: Point,
        to: Point,
        stops: Vec<(f32, Color)>,
    },
    Radial {
        center: Point,
        radius: f32,
        stops: Vec<(f32, Color)>,
    },
    /// A colour with a surface. `transform` takes the grain to the path's coordinates.
    Grained {
        color: Color,
        grain: Grain,
        transform: Transform,
    },
    Texture(Texture),
}

impl From<Texture> for Paint {
    fn from(texture: Texture) -> Self {
        Self::Texture(texture)
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl Paint {
    /// With every colour taken towards `to`, and as transparent as it was.
    pub fn tinted(&self, to: Color, amount: f32) -> Self {
        let mut paint = self.clone();
        let tint = |color: &mut Color| *color = color.mix(Color { alpha: color.alpha, ..to }, amount);
        match &mut paint {
            Self::Solid(color) | Self::Grained { color, .. } => tint(color),
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => {
                stops.iter_mut().for_each(|stop| tint(&mut stop.1))
            }
            Self::Texture(Texture { tint: (color, earlier), .. }) => {
                let both = 1.0 - (1.0 - *earlier) * (1.0 - amount);
                (*color, *earlier) = (color.mix(to, amount / both.max(f32::EPSILON)), both);
            }
        }
        paint
    }

    /// Under a coloured light: its white becomes `light`, and its darks stay dark or nearly so.
    pub fn lit(&self, light: Color) -> Self {
        let least = light.red.min(light.green).min(light.blue);
        let gel = |channel: u8| (u16::from(channel - least) * 255 / u16::from(255 - least).max(1)) as u8;
        let gel = Color { red: gel(light.red), green: gel(light.green), blue: gel(light.blue), alpha: 255 };
        if least == 255 { self.clone() } else { self.tinted(gel, 1.0 - f32::from(least) / 255.0) }
    }

    /// It is a shadow or a wash, through which one sees what is under it.
    pub(crate) fn is_faint(&self) -> bool {
        let is_faint = |color: &Color| color.alpha < 140;
        match self {
            Self::Solid(color) | Self::Grained { color, .. } => is_faint(color),
            Self::Linear { stops, .. } | Self::Radial { stops, .. } => stops.iter().any(|(_, color)| is_faint(color)),
            Self::Texture(texture) => texture.opacity < 0.55,
        }
    }

    /// `None` for the paints that this crate shades itself.
    pub(crate) fn shader(&self) -> Option<Shader<'_>> {
        let convert =
            |stops: &[(f32, Color)]| stops.iter().map(|(at, color)| GradientStop::new(*at, color.to_skia())).collect();
        let identity = Transform::identity();
        match self {
            Self::Solid(color) => Some(Shader::SolidColor(color.to_skia())),
            Self::Linear { from, to, stops } => {
                LinearGradient::new(*from, *to, convert(stops), SpreadMode::Pad, identity)
            }
            Self::Radial { center, radius, stops } => {
                RadialGradient::new(*center, 0.0, *center, *radius, convert(stops), SpreadMode::Pad, identity)
            }
            Self::Grained { .. } | Self::Texture(_) => None,
        }
    }
}

/// A stroke with round ends and corners.
pub fn pen(width: f32) -> Stroke {
    Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() }
}
