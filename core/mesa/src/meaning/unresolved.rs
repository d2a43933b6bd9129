//! What is said of a name that nothing on the table answers to.

use retablo_base::{Diagnostic, Fix, Locale, TextRange, TextSize};

use super::names::{Label, Mention, Need};
use super::report::{Name, change_written, fault};
use crate::text::say;

pub fn unknown(locale: Locale, mention: &Mention) -> Diagnostic {
    let Mention { name, need, .. } = mention;
    let (text, capitals) = (&name.text, name.text.to_uppercase());
    let message = match need {
        Need::Marked => say!(locale, "ningún texto de la mesa dice «{text}»", "no text on the table says «{text}»"),
        _ => say!(locale, "nada en el pliego se llama «{text}»", "nothing in the pliego is called «{text}»"),
    };
    let help = match need {
        Need::Marked => say!(
            locale,
            "`marca:` actúa sobre palabras enteras de un `pon:`, un `letrero` o un `terminal:`, no sobre la voz. Ponlo antes: `pon: texto «{text}»`.",
            "`marca:` acts on whole words of a `pon:`, a `letrero` or a `terminal:`, not on the voice. Place it first: `pon: texto «{text}»`.",
        ),
        Need::Echo => say!(
            locale,
            "`ECO` une dos beats, piezas o motivos por su nombre: `ECO b01 → b09`.",
            "`ECO` joins two beats, pieces or motifs by name: `ECO b01 → b09`.",
        ),
        _ if name.quoted => say!(
            locale,
            "Una cita nombra un texto que ya está en la mesa, entero o por sus palabras. Pon antes `LETRA «{text}»` o `pon: cartulina «{text}»`.",
            "A quotation names a text that is already on the table, whole or by its words. First write `LETRA «{text}»` or `pon: cartulina «{text}»`.",
        ),
        _ => say!(
            locale,
            "Una pieza se llama como su texto, y un personaje, como en el reparto. Pon antes `pon: cartulina «{capitals}»`, o declara `REPARTO {capitals}: verde`.",
            "A piece is named by its text, and a character as in the cast. First write `pon: cartulina «{capitals}»`, or declare `REPARTO {capitals}: verde`.",
        ),
    };
    fault(unknown_code(*need), name.range, message, help)
}

fn unknown_code(need: Need) -> &'static str {
    if matches!(need, Need::Expected | Need::Eventually) { "W118" } else { "E022" }
}

pub fn named_by_kind(locale: Locale, mention: &Mention, piece: &Label) -> Diagnostic {
    let (kind, text) = (&mention.name.text, &piece.name.text);
    let message =
        say!(locale, "«{kind}» es un tipo de pieza, no su nombre", "«{kind}» is a kind of piece, not its name");
    let help = say!(
        locale,
        "Una pieza se llama como su texto, y una foto o un vídeo, como su archivo. Nombra así la última de ese tipo: `«{text}» tiembla`.",
        "A piece is named by its text, and a photograph or a video by its file. Name the latest of that kind like this: `«{text}» tiembla`.",
    );
    let fix = change_written(locale, mention.name.range, text, format!("«{text}»"));
    fault(unknown_code(mention.need), mention.name.range, message, help).with_fix(fix)
}

pub fn not_on_table(locale: Locale, name: &Name, piece: &str) -> Diagnostic {
    let text = &name.text;
    let message = say!(locale, "«{text}» todavía no está en la mesa", "«{text}» is not on the table yet");
    let help = say!(
        locale,
        "Una pieza del bestiario se pone antes de usarla, en este clip o en uno anterior: `python: {piece}`.",
        "A piece of the bestiary is placed before it is used, in this clip or an earlier one: `python: {piece}`.",
    );
    fault("W118", name.range, message, help)
}

pub fn not_a_piece(locale: Locale, name: &Name) -> Diagnostic {
    let (text, capitals) = (&name.text, name.text.to_uppercase());
    let message =
        say!(locale, "«{text}» es parte del decorado y no se moverá", "«{text}» is part of the set and will not move");
    let help = say!(
        locale,
        "Solo se mueve lo que está en la mesa. Pon antes `pon: cartulina «{capitals}»`; un decorado se mueve con `MUNDO avanza`.",
        "Only what is on the table moves. First write `pon: cartulina «{capitals}»`; a set moves with `MUNDO avanza`.",
    );
    fault("W118", name.range, message, help)
}

pub fn unmarked_event(locale: Locale, name: &Name, start: TextSize) -> Diagnostic {
    let text = &name.text;
    let message = say!(
        locale,
        "«{text}» no es una pieza: a este evento le falta su `>`",
        "«{text}» is no piece: this event lacks its `>`"
    );
    let help = say!(
        locale,
        "Sin `>`, la línea es el movimiento de una pieza. Un evento se escribe así: `> la cámara sube`.",
        "With no `>`, the line moves a piece. An event is written like this: `> la cámara sube`.",
    );
    let fix = Fix::replace(say!(locale, "Añadir `>`", "Add `>`"), TextRange::empty(start), "> ");
    fault("E022", name.range, message, help).with_fix(fix)
}
