//! What a viewer may ask of a work that moves in three dimensions.

use crate::{Explanation, Source, TextRange};

/// How a frame is taken. The default is the work's own camera, with nothing added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lens {
    /// `None` obeys the work's camera.
    pub view: Option<View>,
    /// Frames this one place of the cast, whole and large, as it is at that moment.
    pub portrait_of: Option<usize>,
    /// Ghosts of the poses just before and after.
    pub onion_skin: bool,
    /// The centre of mass over the support.
    pub balance: bool,
    /// No ground and no sky.
    pub transparent: bool,
    /// A film's materias and stock, without which its frames are clean.
    pub materias: bool,
}

/// The side from which a stage is seen, in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// 0 looks a body that faces 0 in the face; -90 sees its right side.
    pub around: f32,
    /// 0 is level; 90 looks straight down.
    pub above: f32,
    /// 1 fits what the shot is of; 2 shows it twice as large.
    pub zoom: f32,
}

impl View {
    pub const NAMED: [(&str, Self); 6] = [
        ("front", Self::from(0.0, 5.0)),
        ("side", Self::from(-90.0, 5.0)),
        ("left", Self::from(90.0, 5.0)),
        ("right", Self::from(-90.0, 5.0)),
        ("back", Self::from(180.0, 5.0)),
        ("top", Self::from(0.0, 85.0)),
    ];

    pub const fn from(around: f32, above: f32) -> Self {
        Self { around, above, zoom: 1.0 }
    }
}

/// What can be played in place of the whole work as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Repertoire {
    /// What [`crate::RunOptions::body`] takes.
    pub bodies: Vec<String>,
    /// The work's own body, or `None` if it has a cast.
    pub body: Option<String>,
    pub excerpts: Vec<Excerpt>,
}

/// A function that can play alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// What [`crate::RunOptions::excerpt`] takes: `wave`, or in a scene `rex.wave`.
    pub id: String,
    /// The header and the block.
    pub range: TextRange,
    /// The body that it was written for.
    pub body: String,
    /// They are set through [`crate::RunOptions::inputs`].
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub kind: ParameterKind,
    /// As the language spells it, such as `20 cm` or `forever`. One with no default gets a usable value.
    pub default: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    Number,
    Length,
    Side,
    Word,
}

/// What became of one line when it played.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub range: TextRange,
    /// Labels and values: when it starts and ends, and how far each part went.
    pub facts: Vec<(String, String)>,
    /// The moment and the place in the cast that picture it, if it played.
    pub pose: Option<(f64, usize)>,
}

impl Account {
    /// Adds its facts to the explanation of its line, which comes last if there is one.
    pub fn add_to(&self, explanations: &mut Vec<Explanation>, source: &Source) {
        let line = &source.text()[self.range];
        let explained =
            explanations.pop_if(|last| last.subject.contains(line)).unwrap_or_else(|| Explanation::new(line));
        explanations.push(self.facts.iter().fold(explained, |explained, (label, value)| explained.fact(label, value)));
    }
}

/// One character's movement, as the text of a BVH file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    /// Empty outside a scene.
    pub character: String,
    pub bvh: String,
}
