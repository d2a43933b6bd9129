//! The messages of a take, in order. No length is believed until it fits in what remains.

use std::io::Read;

use retablo_base::{Cancel, Halt, limits};

use super::fields::{Fields, Stop};
use super::message::{self, Message, Place, SECOND_VERSION, START, UNFINISHED};
use super::summary::Summary;
use crate::findings::{Findings, note};

/// The length and the opcode.
const HEAD_BYTES: u64 = 5;
/// All the arrays may expand to [`limits::UNPACKED_BYTES`], or to this many times the take if that is more.
const MOST_EXPANSION: u64 = 1000;

/// `stream` has `bytes` bytes. `None` if it has no START that can be read.
pub fn read(
    stream: &mut dyn Read,
    bytes: u64,
    findings: &mut Findings,
    cancel: &Cancel,
) -> Result<Option<Summary>, Halt> {
    let allowance = limits::UNPACKED_BYTES.max(bytes.saturating_mul(MOST_EXPANSION));
    let (mut summary, mut place) = (None, Place { name: "START", offset: 0, number: 0 });
    let mut rest = Fields::new(stream, bytes, cancel);
    loop {
        place.offset = bytes - rest.left();
        match next(&mut rest, &mut place, &mut summary, allowance, findings) {
            Ok(true) => place.number += 1,
            Err(Stop::Halt(halt)) => return Err(halt),
            Ok(false) | Err(_) => return Ok(summary),
        }
    }
}

/// Reads one message, and says whether to go on.
fn next(
    rest: &mut Fields<'_>,
    place: &mut Place,
    summary: &mut Option<Summary>,
    allowance: u64,
    findings: &mut Findings,
) -> Result<bool, Stop> {
    rest.cancel.check()?;
    let (offset, left) = (place.offset, rest.left());
    match summary.as_ref().map(|summary| summary.failed) {
        Some(Some(_)) if left == 0 => return Ok(false),
        Some(Some(_)) => {
            note!(
                findings.error("T005"),
                "hay datos después de END, desde el byte {offset}",
                "there is data after END, from byte {offset}"
            );
            return Ok(false);
        }
        Some(None) if left == 0 => {
            note!(
                findings.warning(UNFINISHED),
                "la toma está incompleta: no acaba en END",
                "the take is incomplete: it does not end with END"
            );
            return Ok(false);
        }
        _ => {}
    }
    let head = if left < HEAD_BYTES { None } else { Some((u64::from(rest.u32()?), rest.array::<1>()?[0])) };
    if summary.is_none() && !matches!(head, Some((1.., START))) {
        note!(findings.error("T001"), "el primer mensaje no es START", "the first message is not START");
        return Ok(false);
    }
    let Some((length @ 1.., opcode)) = head else {
        note!(
            findings.error("T003"),
            "el mensaje del byte {offset} se acaba antes de su código de operación",
            "the message at byte {offset} ends before its opcode",
        );
        return Ok(false);
    };
    let remaining = rest.left() + 1;
    if length > remaining {
        note!(
            findings.error("T003"),
            "el mensaje del byte {offset} dice medir {length} bytes, y solo quedan {remaining}",
            "the message at byte {offset} claims {length} bytes, and only {remaining} remain",
        );
        return Ok(false);
    }
    let version = summary.as_ref().map_or(SECOND_VERSION, |summary| summary.version);
    let Some((name, kind)) = message::named(opcode, version) else {
        note!(
            findings.error("T004"),
            "el mensaje del byte {offset} tiene el código de operación {opcode}, que la versión {version:#010x} no conoce",
            "the message at byte {offset} has opcode {opcode}, which version {version:#010x} does not have",
        );
        return Ok(false);
    };
    place.name = name;
    let cancel = rest.cancel;
    let mut stream = rest.stream(length - 1);
    let mut message = Message { fields: Fields::new(&mut stream, length - 1, cancel), place, findings };
    let outcome = match summary {
        Some(summary) => message.read(kind, summary, allowance),
        None => message.start().map(|started| *summary = Some(started)),
    };
    let Message { mut fields, .. } = message;
    match outcome {
        Ok(()) => fields.skip(fields.left()).map(|()| true),
        Err(Stop::Short) => {
            let it = place.describe(findings);
            note!(
                findings.error("T003"),
                "{it} tiene campos más largos que él mismo",
                "{it} has fields that are longer than itself"
            );
            Ok(false)
        }
        Err(stop) => Err(stop),
    }
}
