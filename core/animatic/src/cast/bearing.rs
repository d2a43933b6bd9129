//! What outlasts the line that asks for it: a view, a mood, a seat. It carries from beat to beat of a scene.

use glam::vec3;
use retablo_mesa::ir::{PieceKind, Verb, Word};
use retablo_mesa::text::normalize;
use retablo_mesa::timeline::{Presence, Timeline};

use super::face::{Face, Mouth};
use super::posture::{Hand, Posture, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Bearing {
    pub view: Option<View>,
    /// It has turned from what it would face.
    pub is_averted: bool,
    pub mood: Mood,
    pub stance: Stance,
    pub is_seated: bool,
    pub nearness: i8,
    /// The `FRENTE` of a shot that is of it.
    pub front: Option<Word>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Mood {
    #[default]
    Calm,
    Glad,
    Doubtful,
    Amazed,
    Afraid,
    Angry,
    Sad,
    Serious,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Stance {
    #[default]
    Upright,
    Stooping,
    Leaning,
    Peering,
}

/// How each piece of each beat stands as the beat opens.
pub struct Openings(Vec<Vec<Bearing>>);

impl Openings {
    pub fn new(timeline: &Timeline) -> Self {
        let mut openings: Vec<Vec<Bearing>> = Vec::with_capacity(timeline.beats.len());
        for (index, beat) in timeline.beats.iter().enumerate() {
            let direction = timeline.direction(index);
            let before = index.checked_sub(1).filter(|&before| timeline.direction(before).scene == direction.scene);
            let opening = |presence: &Presence| {
                if !matches!(presence.piece.kind, PieceKind::Figure(_)) {
                    return Bearing::default();
                }
                let left = before.and_then(|before| {
                    let mut pieces = timeline.beats[before].pieces.iter().zip(&openings[before]);
                    let (was, opening) = pieces.find(|(was, _)| was.piece.id == presence.piece.id)?;
                    Some(was.cues.iter().fold(*opening, |bearing, cue| bearing.after(&cue.verb)))
                });
                let mut bearing = match left {
                    Some(Bearing { mood, is_seated, .. }) if direction.cut => {
                        Bearing { mood, is_seated, ..Bearing::default() }
                    }
                    Some(left) => left,
                    None => Bearing::placed(presence),
                };
                if direction.cut || direction.head_by_hand {
                    let is_of_it = direction.subject().is_none_or(|subject| subject == presence.piece.id);
                    bearing.front = direction.shot.as_ref().and_then(|shot| shot.front).filter(|_| is_of_it);
                    bearing.view = bearing.view.filter(|_| bearing.front.is_none());
                }
                bearing
            };
            let bearings = beat.pieces.iter().map(opening).collect();
            openings.push(bearings);
        }
        Self(openings)
    }

    /// In the order of the beat's pieces.
    pub fn of(&self, beat: usize) -> &[Bearing] {
        &self.0[beat]
    }
}

/// A named argument of a `python:` line, normalized and without its quotes.
pub fn argument(presence: &Presence, name: &str) -> Option<String> {
    let PieceKind::Figure(figure) = &presence.piece.kind else { return None };
    let (_, value) = figure.arguments.iter().find(|(key, _)| key.as_deref() == Some(name))?;
    Some(normalize(&value.trim_matches(['"', '\'', '«', '»']).replace('_', " ")))
}

/// 1 for coming nearer and -1 for going off.
pub fn approach(action: &str) -> Option<f32> {
    match action {
        "se acerca" => Some(1.0),
        "se aleja" => Some(-1.0),
        _ => None,
    }
}

impl Bearing {
    fn placed(presence: &Presence) -> Self {
        let view = argument(presence, "vista").map(|view| format!("de {}", view.trim_start_matches("de ")));
        let words = view.into_iter().chain(argument(presence, "expresion"));
        words.fold(Self::default(), |bearing, word| bearing.asked(&word).unwrap_or(bearing))
    }

    pub fn after(self, verb: &Verb) -> Self {
        match verb {
            Verb::Act { action, target: Some(_), .. } if approach(action).is_some() => self,
            Verb::Act { action, .. } => self.asked(action).unwrap_or(self),
            Verb::Move(movement) => match movement.verb {
                "se sienta" => Self { is_seated: true, stance: Stance::Upright, ..self },
                "tiembla" | "viaja" if movement.destination.is_none() => self,
                "agarra" | "suelta" => self,
                _ => Self { is_seated: false, stance: Stance::Upright, is_averted: false, ..self },
            },
            _ => self,
        }
    }

    /// `None` if `action` leaves nothing behind.
    pub fn asked(self, action: &str) -> Option<Self> {
        let mood = |mood| Self { mood, ..self };
        let view = |view| Self { view: Some(view), ..self };
        let afoot = Self { is_seated: false, stance: Stance::Upright, ..self };
        Some(match action {
            "sonrie" | "se rie" => mood(Mood::Glad),
            "duda" => mood(Mood::Doubtful),
            "se asombra" => mood(Mood::Amazed),
            "se asusta" => mood(Mood::Afraid),
            "se enfada" => mood(Mood::Angry),
            "se entristece" => mood(Mood::Sad),
            "se pone serio" => mood(Mood::Serious),
            "se calma" => mood(Mood::Calm),
            "de frente" | "se pone de frente" | "se vuelve hacia la camara" => view(View::Front),
            "de tres cuartos" => view(View::Quarter),
            "de perfil" | "se pone de perfil" => view(View::Profile),
            "de tres cuartos de espaldas" | "de tres cuartos de espalda" => view(View::BackQuarter),
            "de espaldas" | "de espalda" | "se vuelve de espaldas" => view(View::Back),
            "se gira" => {
                let view = if matches!(self.seen(), View::Front | View::Back) { View::Profile } else { self.seen() };
                Self { is_averted: !self.is_averted, view: Some(view), ..self }
            }
            "se da la vuelta" => {
                Self { is_averted: !self.is_averted, ..view(View::nearest(180.0 - self.seen().yaw()).0) }
            }
            "se inclina" => Self { stance: Stance::Stooping, ..self },
            "se yergue" => Self { stance: Stance::Upright, ..self },
            "se apoya en la barandilla" => Self { stance: Stance::Leaning, ..afoot },
            "se asoma a la barandilla" => Self { stance: Stance::Peering, ..afoot },
            "se acerca" => Self { nearness: (self.nearness + 1).min(3), ..afoot },
            "se aleja" => Self { nearness: (self.nearness - 1).max(-4), ..afoot },
            "se levanta" | "anda" | "corre" | "baila" | "salta" => afoot,
            _ => return None,
        })
    }

    /// The view that its lines ask for, or else its shot.
    pub fn seen(&self) -> View {
        self.view.unwrap_or(match self.front {
            Some("frontal") => View::Front,
            Some("perfil") => View::Profile,
            Some("escorzo") => View::BackQuarter,
            Some("espalda") => View::Back,
            _ => View::Quarter,
        })
    }

    /// `towards` is the side that it would face, from -1 for the left to 1.
    pub fn yaw(&self, towards: f32) -> f32 {
        let towards = if self.is_averted { -towards } else { towards };
        match self.seen() {
            // Short of square, so that the side is not lost.
            View::Front => 1.0_f32.copysign(towards),
            View::Back => 179.0_f32.copysign(towards),
            View::BackQuarter => View::BackQuarter.yaw().copysign(towards),
            view => view.yaw() * towards,
        }
    }

    /// Adds `amount` of all but its view and its face.
    pub fn bear(&self, posture: &mut Posture, amount: f32) {
        posture.nearness += f32::from(self.nearness) * amount;
        let (bow, nod, tilt, shrug) = match self.mood {
            Mood::Calm | Mood::Serious => (0.0, 0.0, 0.0, 0.0),
            Mood::Glad => (-1.5, -3.0, -3.0, 1.0),
            Mood::Doubtful => (0.0, 0.0, -8.0, 2.0),
            Mood::Amazed => (-4.0, -3.0, 0.0, 3.0),
            Mood::Afraid => (-7.0, 3.0, 0.0, 10.0),
            Mood::Angry => (5.0, 4.0, 0.0, 6.0),
            Mood::Sad => (6.0, 11.0, 2.0, -5.0),
        };
        let (lean, lift) = match self.stance {
            Stance::Upright => (0.0, 0.0),
            Stance::Stooping => (20.0, 0.0),
            Stance::Leaning => (22.0, -14.0),
            Stance::Peering => (46.0, 4.0),
        };
        posture.bow += (bow + lean) * amount;
        posture.nod += (nod + lift) * amount;
        posture.tilt += tilt * amount;
        posture.shrug += shrug * amount;
        if self.mood == Mood::Angry {
            posture.reach_both(vec3(26.0, 104.0, -4.0), Hand::Fist, amount);
        }
        if self.is_seated {
            posture.hips.y += 54.0 * amount;
            posture.feet.iter_mut().for_each(|foot| foot.z += 60.0 * amount);
            posture.reach_both(vec3(-16.0, 88.0, 42.0), Hand::Loose, amount);
            posture.stool += amount * 2.0;
        }
        match self.stance {
            Stance::Leaning => {
                posture.reach_both(vec3(-22.0, 62.0, 62.0), Hand::Loose, amount);
                posture.feet[1] += vec3(-14.0, 8.0, -30.0) * amount;
            }
            Stance::Peering => {
                posture.reach_both(vec3(22.0, 38.0, 10.0), Hand::Fist, amount);
                posture.feet[1] += vec3(0.0, 34.0, -62.0) * amount;
                posture.face.gaze.y += amount;
            }
            Stance::Upright | Stance::Stooping => return,
        }
        posture.railing += amount * 2.0;
    }
}

impl Mood {
    pub fn face(self) -> Face {
        let (calm, shut) = (Face::CALM, |half_width| Mouth { half_width, ..Mouth::REST });
        match self {
            Self::Calm => calm,
            Self::Glad => Face { brows: 3.0, lids: 0.16, smile: 11.0, flush: 0.4, mouth: shut(18.0), ..calm },
            Self::Doubtful => Face { quirk: 7.0, lids: 0.28, smile: -2.0, mouth: shut(9.0), ..calm },
            Self::Amazed => {
                Face { brows: 8.0, lids: 0.0, stare: 1.0, smile: 0.0, mouth: Mouth::new(8.0, 17.0, 0.0, 0.0), ..calm }
            }
            Self::Afraid => {
                let mouth = Mouth::new(17.0, 10.0, 0.75, 0.0);
                Face { brows: 5.0, worry: 6.0, lids: 0.0, stare: 0.8, smile: -6.0, flush: 0.0, mouth, ..calm }
            }
            Self::Angry => {
                Face { brows: -3.0, worry: -7.0, lids: 0.3, smile: -6.0, flush: 1.0, mouth: shut(10.0), ..calm }
            }
            Self::Sad => Face { worry: 6.5, lids: 0.42, smile: -10.0, ..calm },
            Self::Serious => Face { brows: -3.0, worry: -1.0, lids: 0.26, smile: 0.0, ..calm },
        }
    }
}
