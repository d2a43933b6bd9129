//! The review's findings, in the author's language.

use retablo_base::Locale;
use retablo_base::wording::clock;
use retablo_mesa::ir::{Piece, PieceKind};
use retablo_mesa::timeline::CRAFT;

use super::{Fault, Finding, Gravity, Permission, Sighting};
use crate::film::Film;

const LONGEST_NAME: usize = 32;

pub fn finding(film: &Film, sighting: &Sighting) -> Finding {
    let (timeline, locale) = (&film.timeline, film.locale);
    let name = sighting.piece.map(|piece| name(timeline.script.piece(piece))).unwrap_or_default();
    let seconds = |seconds: f64| format!("{:.1} s", seconds.max(0.0)).replace('.', locale.pick(",", "."));
    let (least, most, pause) = (CRAFT.fotogramas_minimos, CRAFT.simultaneos_maximos, seconds(CRAFT.pausa_fin_beat));
    let (spanish, english) = match sighting.fault {
        Fault::Brief { frames } => {
            let plural = if frames == 1 { "" } else { "s" };
            (
                (
                    format!(
                        "el movimiento de «{name}» dura {frames} fotograma{plural}, y con menos de {least} no se ve"
                    ),
                    "Ánclalo a una palabra anterior, aleja lo que lo corta o alarga el clip. Si es a propósito: `> demasiado rápido porque «…»`.",
                ),
                (
                    format!("the movement of «{name}» lasts {frames} frame{plural}, and under {least} it is not seen"),
                    "Anchor it to an earlier word, move away what cuts it short, or lengthen the clip. If it is meant: `> demasiado rápido porque «…»`.",
                ),
            )
        }
        Fault::Crowded { pieces } => (
            (
                format!("se mueven {pieces} piezas a la vez, y el ojo sigue {most} como mucho"),
                "Quita un `mientras:` o reparte las anclas entre varias palabras. Si es a propósito: `> todo a la vez porque «…»`.",
            ),
            (
                format!("{pieces} pieces move at once, and the eye follows {most} at most"),
                "Drop a `mientras:`, or spread the anchors over several words. If it is meant: `> todo a la vez porque «…»`.",
            ),
        ),
        Fault::NoPause { seconds: left } => {
            let left = seconds(left);
            (
                (
                    format!("el clip acaba {left} después de moverse «{name}», y necesita {pause} para posarse"),
                    "Adelanta la línea, alarga el `> dura` o, si hay voz grabada, cierra con `> deja posar`. Si es a propósito: `> sin respiro porque «…»`.",
                ),
                (
                    format!("the clip ends {left} after «{name}» has moved, and it needs {pause} to settle"),
                    "Bring the line forward, lengthen the `> dura` or, with a recorded voice, end with `> deja posar`. If it is meant: `> sin respiro porque «…»`.",
                ),
            )
        }
        Fault::Unread { shown, needed } => {
            let (shown, needed) = (seconds(shown), seconds(needed));
            (
                (
                    format!("«{name}» se ve {shown}, y leerlo lleva {needed}"),
                    "Acorta el texto, ponlo antes, alarga el clip o consérvalo con `> queda`. Si no es para leerlo: `> sin leer porque «…»`.",
                ),
                (
                    format!("«{name}» is on screen for {shown}, and reading it takes {needed}"),
                    "Shorten the text, place it sooner, lengthen the clip or keep it with `> queda`. If it is not there to be read: `> sin leer porque «…»`.",
                ),
            )
        }
        Fault::Twin => {
            let other = &timeline.direction(sighting.beat - 1).id;
            (
                (
                    format!("este clip es gemelo de {other}: el mismo plano, los mismos gestos y el mismo tiempo"),
                    "Cambia en uno de los dos el afecto, el plano, el tipo de pieza o la manera.",
                ),
                (
                    format!("this clip is a twin of {other}: the same shot, the same gestures and the same length"),
                    "In one of the two, change the affect, the shot, the kind of piece or the manner.",
                ),
            )
        }
        Fault::Linear => (
            (
                format!("«{name}» va en línea recta y a velocidad constante, como una máquina"),
                "Quita `recto` para que trace un arco, o cambia la manera.",
            ),
            (
                format!("«{name}» goes in a straight line at a constant speed, like a machine"),
                "Drop `recto` so that it makes an arc, or change the manner.",
            ),
        ),
        Fault::Unannounced => (
            (
                format!("«{name}» sale muy deprisa y sin anticipación, y el ojo llega tarde"),
                "`de un tirón` es igual de rápido, y avisa. Si el susto es a propósito: `> demasiado rápido porque «…»`.",
            ),
            (
                format!("«{name}» sets off very fast with no anticipation, and the eye is late"),
                "`de un tirón` is as quick, and gives notice. If the shock is meant: `> demasiado rápido porque «…»`.",
            ),
        ),
    };
    let (message, suggestion) = locale.pick(spanish, english);
    Finding {
        fault: sighting.fault,
        gravity: sighting.fault.gravity(),
        beat: timeline.direction(sighting.beat).id.clone(),
        range: sighting.range,
        at: timeline.beats[sighting.beat].span.start + sighting.at,
        message,
        suggestion: suggestion.to_owned(),
    }
}

fn name(piece: &Piece) -> String {
    let whole = match &piece.kind {
        PieceKind::Figure(figure) => figure.name.clone(),
        PieceKind::Photo(photo) => photo.key.clone(),
        PieceKind::Video(video) => video.key.clone(),
        PieceKind::Chart { key, .. } => (*key).to_owned(),
        kind => kind.text().unwrap_or_default(),
    };
    match whole.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", whole[..end].rsplit_once(' ').map_or(&whole[..end], |(words, _)| words)),
        None => whole,
    }
}

impl Finding {
    pub fn instant(&self, locale: Locale) -> String {
        clock(self.at, locale)
    }
}

impl Permission {
    pub fn instant(&self, locale: Locale) -> String {
        clock(self.at, locale)
    }
}

impl Gravity {
    pub fn name(self, locale: Locale) -> &'static str {
        match self {
            Self::Slight => locale.pick("leve", "slight"),
            Self::Moderate => locale.pick("media", "moderate"),
            Self::Grave => locale.pick("grave", "grave"),
        }
    }
}
