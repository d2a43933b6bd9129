//! The closed words that a program is made of, as enums.

/// Declares an enum whose variants are spelt as the given words, in programs and in `spec/` alike.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant),*
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),*
                }
            }

            /// `word` is in lower case.
            pub fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

words! {
    /// A plan of body, which decides the parts, actions and library that a program has.
    Body { Person "person", Fox "fox", FourLegs "four-legs", Wings "wings" }
}

words! {
    /// Who plays a program. Several species may share a [`Body`].
    Species { Person "person", Fox "fox", Dog "dog", Cat "cat", Horse "horse", Gull "gull" }
}

words! {
    /// The body's own left or right.
    Side { Left "left", Right "right" }
}

words! {
    /// One end of a body on four legs.
    End { Front "front", Back "back" }
}

words! {
    Way {
        Forward "forward", Back "back", Up "up", Down "down", Out "out", In "in", Across "across",
        Left "left", Right "right",
    }
}

words! {
    /// [`Part::word`] is the singular.
    Part {
        Head "head", Neck "neck", Mouth "mouth", Beak "beak", Body "body", Hips "hips",
        Shoulder "shoulder", Arm "arm", Elbow "elbow", Wrist "wrist", Palm "palm", Hand "hand",
        Finger "finger", Thumb "thumb", Leg "leg", Knee "knee", Foot "foot", Ankle "ankle", Toe "toe",
        Heel "heel", Stifle "stifle", Hock "hock", Paw "paw", Ear "ear", Tail "tail", Wing "wing", Tip "tip",
    }
}

words! {
    /// Each is measured against the part above. Pitch and flex tip a part forward or back, roll and spread
    /// tip it sideways, yaw turns it level and twist turns it on its own length. A fist is a percentage.
    Axis {
        Pitch "pitch", Yaw "yaw", Roll "roll", Open "open", Rise "rise", Flex "flex", Spread "spread",
        Twist "twist", Fist "fist",
    }
}

words! {
    /// The verb of a joint clause.
    Action {
        Raise "raise", Lower "lower", Lift "lift", Swing "swing", Bend "bend", Straighten "straighten",
        Turn "turn", Twist "twist", Tilt "tilt", Nod "nod", Look "look", Lean "lean", Bow "bow", Sit "sit",
        Shrug "shrug", Open "open", Close "close", Curl "curl", Point "point", Fold "fold", Spread "spread",
        Flatten "flatten", Perk "perk", Relax "relax",
    }
}

words! {
    Feeling {
        Normal "normal", Happy "happy", Sad "sad", Angry "angry", Surprised "surprised", Scared "scared",
        Sleepy "sleepy", Laughing "laughing", Worried "worried", Smug "smug", Disgusted "disgusted",
        Thinking "thinking",
    }
}

words! {
    Floor { Sand "sand", Snow "snow", Mud "mud", Ice "ice", Grass "grass" }
}

words! {
    Unit { Centimetres "cm", Millimetres "mm", Metres "m", Inches "in", Feet "ft" }
}

impl Body {
    /// It has hands, and so the actions of a person.
    pub fn is_upright(self) -> bool {
        matches!(self, Self::Person | Self::Fox)
    }

    /// A phrase for messages, with its article.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Person => "a person",
            Self::Fox => "a fox on two legs",
            Self::FourLegs => "a body on four legs",
            Self::Wings => "a gull",
        }
    }
}

impl Species {
    pub fn typical_of(body: Body) -> Self {
        match body {
            Body::Person => Self::Person,
            Body::Fox => Self::Fox,
            Body::FourLegs => Self::Dog,
            Body::Wings => Self::Gull,
        }
    }

    pub fn body(self) -> Body {
        match self {
            Self::Person => Body::Person,
            Self::Fox => Body::Fox,
            Self::Dog | Self::Cat | Self::Horse => Body::FourLegs,
            Self::Gull => Body::Wings,
        }
    }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn way(self) -> Way {
        match self {
            Self::Left => Way::Left,
            Self::Right => Way::Right,
        }
    }
}

impl Floor {
    /// The share of its length that a step keeps.
    pub fn stride(self) -> f64 {
        if self == Self::Grass { 0.95 } else { 0.8 }
    }

    /// Whether feet sink into it.
    pub fn gives(self) -> bool {
        matches!(self, Self::Sand | Self::Snow | Self::Mud)
    }
}

impl Unit {
    pub fn metres(self) -> f64 {
        match self {
            Self::Centimetres => 0.01,
            Self::Millimetres => 0.001,
            Self::Metres => 1.0,
            Self::Inches => 0.0254,
            Self::Feet => 0.3048,
        }
    }
}
