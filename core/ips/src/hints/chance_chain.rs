//! `if (chance(…)) … else if (chance(…)) … else …`, only to choose one value.

use retablo_base::{Diagnostic, TextEdit, TextRange};
use retablo_iprop::Instr;

use super::view::View;
use super::{code, edit, effects, hint};
use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::syntax::Kind;

pub fn find(view: &View<'_>, hints: &mut Vec<Diagnostic>) {
    hints.extend(view.statements.iter().filter_map(|statement| chain(view, statement)));
}

fn chain(view: &View<'_>, statement: &Statement) -> Option<Diagnostic> {
    let StatementKind::If { arms, otherwise } = &statement.kind else { return None };
    let (local, last) = assignment(otherwise).filter(|_| arms.len() >= 2)?;
    let (mut choices, mut left) = (Vec::new(), 100.0);
    for (condition, body) in arms {
        let share = left * odds(condition)?;
        choices.push((assignment(body).filter(|(other, _)| *other == local)?.1, share));
        left -= share;
    }
    choices.push((last, left));

    let values = choices.iter().map(|(value, _)| view.text(value.range)).collect::<Vec<_>>().join(", ");
    let shares: Vec<String> = choices.iter().map(|(_, share)| percent(*share)).collect();
    let (way, right) = if choices.iter().all(|(_, share)| (share - left).abs() < 1.5) {
        ("pick", format!("pick({values})"))
    } else {
        let weights: Vec<String> = shares.iter().enumerate().map(|(at, share)| format!("{at}: {share}")).collect();
        ("weighted", format!("[{values}][0 to {} with weighted {{ {} }}]", arms.len(), weights.join(", ")))
    };
    let name = view.local_name(local);
    let close = view.tokens_from(last.range.end()).find(|token| token.kind == Kind::CloseBrace)?;
    let whole = TextRange::new(statement.head.start(), close.range.end());
    let rewrite = vec![TextEdit::replace(whole, format!("{name} = {right}"))];
    let fix = (!edit::has_comment(view, whole)).then(|| edit::changing(format!("Choose with `{way}`"), rewrite));
    let help = format!(
        "each chance applies to what the earlier ones leave, so the odds are {}%; `{way}` states them in one draw",
        shares.join("%, ")
    );
    let message = format!("this chain of chances only chooses '{name}'");
    Some(hint(code::CHANCE_CHAIN, arms[0].0.range, message, help).with_fixes(fix))
}

fn assignment(block: &[Statement]) -> Option<(usize, &Expr)> {
    let [Statement { kind: StatementKind::Set { local, value }, .. }] = block else { return None };
    (value.ty.scalar().is_some() && effects::is_inert(value)).then_some((*local, value))
}

fn odds(condition: &Expr) -> Option<f64> {
    let ExprKind::Op(Instr::F32Gt, operands) = &condition.kind else { return None };
    let is_chance = matches!(operands[1].kind, ExprKind::Op(Instr::RngUnit, _));
    operands[0].float().filter(|&odds| is_chance && odds > 0.0 && odds < 1.0).map(f64::from)
}

/// To three significant digits, so that no small share becomes zero.
fn percent(share: f64) -> String {
    format!("{share:.2e}").parse::<f32>().unwrap_or_default().to_string()
}
