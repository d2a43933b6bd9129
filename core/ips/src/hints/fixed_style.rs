//! A prop whose only variety is a style input, so that every seed looks alike.

use retablo_base::{Db, Diagnostic, File};
use retablo_iprop::Instr;

use super::view::View;
use super::{Findings, code, effects, hint};
use crate::hir::ExprKind;
use crate::items::{Declares, Placed, summaries};
use crate::syntax::ast::Declaration;
use crate::types::InputType;

#[derive(Debug, Default, PartialEq)]
pub struct Styles {
    /// The item reads the seed or draws from it, or a part may.
    varies: bool,
    /// The inputs that it compares with a style's number.
    switches: Vec<String>,
    /// It is an input whose default forces a look.
    is_forced: bool,
}

pub fn styles(view: &View<'_>) -> Styles {
    let varies = view.exprs.iter().any(|expr| {
        effects::is_draw(expr) || matches!(expr.kind, ExprKind::Op(Instr::StreamState, _) | ExprKind::PartDraw(_))
    });
    let switches = view.exprs.iter().filter(|_| !varies).filter_map(|expr| {
        let ExprKind::Op(Instr::I32Eq, operands) = &expr.kind else { return None };
        let ExprKind::Input(name) = &operands[0].kind else { return None };
        (operands[1].integer()? > 0).then(|| name.clone())
    });
    let is_forced = matches!(&view.parsed.declaration,
        Declaration::Input { default, .. } if view.literal(default).is_some_and(|default| default > 0.0));
    Styles { varies, switches: switches.collect(), is_forced }
}

pub fn find(db: &dyn Db, file: File, found: &[(Placed<'_>, &Findings)]) -> Option<Diagnostic> {
    if found.iter().any(|(_, findings)| findings.styles.varies) {
        return None;
    }
    let is_switch = |name| found.iter().any(|(_, findings)| findings.styles.switches.contains(name));
    let ((placed, _), input) = found.iter().zip(summaries(db, file)).find(|((_, findings), summary)| {
        findings.styles.is_forced
            && summary.declares == Declares::Input(Some(InputType::U32))
            && is_switch(&summary.name)
    })?;
    let name = &input.name;
    let help = format!(
        "let a default of 0 mean \"roll it\": `look = {name}; if ({name} == 0) {{ look = 1 + (hash(seed) & 1) }}`"
    );
    let message = format!("every seed gives the same picture, since only '{name}' chooses the look");
    Some(hint(code::FIXED_STYLE, placed.name_range(db), message, help))
}
