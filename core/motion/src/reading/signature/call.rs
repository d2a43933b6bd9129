//! A function's header, with the parameter that the value at the cursor goes to.

use retablo_base::{Signature, range};

use super::Phrase;
use crate::grammar::{Argument, Role};
use crate::signatures;
use crate::{library, syntax};

pub(super) fn signature(phrase: &Phrase<'_>, called: &signatures::Signature) -> Option<Signature> {
    let (site, body) = (phrase.site, phrase.reading.body);
    let (text, header) = match called.in_library {
        true => library::header(body, &called.name).map(|(item, header)| (&*item.text, item.lines[header].code()))?,
        false => (site.text, site.analysis.function(site.actor(), &called.name)?.code()),
    };
    let (mut label, mut parameters) = (format!("{}(", called.name), Vec::new());
    for (slot, written) in called.parameters.iter().zip(parameters_of(&text[header])) {
        label += if parameters.is_empty() { "" } else { ", " };
        let about = format!("A {}{}.", slot.kind, if slot.required { ", which every call must give" } else { "" });
        parameters.push((range(label.len(), label.len() + written.len()), about));
        label += written;
    }
    let active = active(phrase, called).filter(|&active| active < parameters.len());
    Some(Signature { label: label + ")", parameters, active, explanation: site.function(called, body) })
}

/// Each with its default, as written. No value has a comma in it.
fn parameters_of(header: &str) -> impl Iterator<Item = &str> {
    let code = &header[..syntax::code_length(header)];
    let list = code.split_once('(').map_or("", |(_, list)| list.rsplit_once(')').map_or(list, |(list, _)| list));
    list.split(',').map(str::trim)
}

fn active(phrase: &Phrase<'_>, called: &signatures::Signature) -> Option<usize> {
    let given = || phrase.reading.arguments.iter().filter(|argument| argument.call == phrase.start);
    let last = phrase.end - 1;
    let is_unfinished = |argument: &Argument| {
        let wants_more = matches!(phrase.reading.roles.get(last), Some(Role::Label(_)));
        let is_stuck = phrase.reading.result.is_err() && phrase.reading.roles.len() == argument.tokens.end;
        let lacks_unit = argument.is_labelled
            && is_stuck
            && phrase.reading.result.as_ref().is_err_and(|failure| failure.code() == "MOT-004");
        phrase.is_touching || wants_more || lacks_unit || argument.tokens.end > phrase.end
    };
    match given().find(|argument| argument.tokens.contains(&last)) {
        Some(argument) if is_unfinished(argument) => Some(argument.slot),
        _ => {
            let is_free = |slot: &usize| given().all(|argument| argument.slot != *slot);
            let free = || (0..called.parameters.len()).filter(is_free);
            let typed = &phrase.site.tokens[last].text;
            let is_begun = |&slot: &usize| phrase.is_touching && called.parameters[slot].name.starts_with(&**typed);
            free().find(is_begun).or_else(|| free().next())
        }
    }
}
