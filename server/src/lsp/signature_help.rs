//! `textDocument/signatureHelp`.

use retablo_base::{Signature, TextRange, TextSize};
use tower_lsp_server::ls_types::{
    Documentation, ParameterInformation, ParameterLabel, Position, SignatureHelp, SignatureHelpContext,
    SignatureInformation,
};

use super::backend::Context;
use super::convert;

pub fn help(context: &Context<'_>, position: Position, asked: Option<&SignatureHelpContext>) -> Option<SignatureHelp> {
    // The protocol has one set of trigger characters for all three languages.
    let opener = asked.filter(|asked| !asked.is_retrigger).and_then(|asked| asked.trigger_character.as_ref());
    if opener.is_some_and(|opener| !opener.contains(context.document.language().signature_triggers())) {
        return None;
    }
    let signatures = context.analysis.signatures(context.document, context.mapper.offset(position));
    Some(SignatureHelp {
        active_parameter: Some(active(signatures.first()?)),
        active_signature: Some(0),
        signatures: signatures.into_iter().map(|signature| information(context, signature)).collect(),
    })
}

/// LSP 3.17 cannot say "none". VS Code marks none for a number past the last, where others may mark the first.
fn active(signature: &Signature) -> u32 {
    signature.active.unwrap_or(signature.parameters.len()) as u32
}

fn information(context: &Context<'_>, signature: Signature) -> SignatureInformation {
    let Context { profile, document, .. } = *context;
    // In UTF-16, whichever encoding positions have.
    let units = |at: TextSize| signature.label[..at.into()].encode_utf16().count() as u32;
    let parameter = |(range, about): &(TextRange, String)| ParameterInformation {
        label: if profile.parameter_offsets {
            ParameterLabel::LabelOffsets([units(range.start()), units(range.end())])
        } else {
            ParameterLabel::Simple(signature.label[*range].to_owned())
        },
        documentation: (!about.is_empty()).then(|| Documentation::String(about.clone())),
    };
    SignatureInformation {
        parameters: Some(signature.parameters.iter().map(parameter).collect()),
        active_parameter: profile.parameter_per_signature.then(|| active(&signature)),
        documentation: signature.explanation.map(|explanation| match profile.markdown_in_signatures {
            true => Documentation::MarkupContent(convert::markup(&[explanation], document.language(), true)),
            false => Documentation::String(explanation.to_plain()),
        }),
        label: signature.label,
    }
}
