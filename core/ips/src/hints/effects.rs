//! What evaluating an expression may do besides giving a value.

use retablo_iprop::Instr;

use crate::hir::{Expr, ExprKind};
use crate::types::Type;
use crate::walk;

/// Whether this operation itself takes a step of the stream.
pub fn is_draw(expr: &Expr) -> bool {
    use Instr::*;
    matches!(
        expr.kind,
        ExprKind::Choice { seed: None, .. }
            | ExprKind::Op(
                RngUnit
                    | RngRange
                    | RngIndex
                    | RngInt
                    | RngFloat
                    | RngIntWith
                    | RngFloatWith
                    | SamplerPick(_)
                    | SamplerPickList(_),
                _
            )
    )
}

/// Whether it, or a helper that it calls, may draw from the stream, paint or write an output.
pub fn may_act(expr: &Expr) -> bool {
    walk::any(expr, |expr| is_draw(expr) || expr.ty == Type::Void || matches!(expr.kind, ExprKind::Call { .. }))
}

/// Whether it can go unevaluated with no change: it neither acts nor traps.
pub fn is_inert(expr: &Expr) -> bool {
    !may_act(expr) && !walk::any(expr, may_trap)
}

fn may_trap(expr: &Expr) -> bool {
    use Instr::*;
    match &expr.kind {
        ExprKind::Op(I32DivS | I32RemS, operands) => operands[1].integer().is_none_or(|by| by == 0 || by == -1),
        ExprKind::Op(Vec2Mix | Vec2Normalize | ColorHsv | CellJitter, _)
        | ExprKind::Op(Noise | Fault | NoiseGrad | NoiseFbm | NoiseRidge | NoiseCell | Warp, _)
        | ExprKind::Points(..)
        | ExprKind::PartOutput { .. } => true,
        // A handle may be unassigned, and a description checks its parameters.
        ExprKind::Op(_, operands) => operands.iter().chain([expr]).any(|value| value.ty.scalar().is_none()),
        _ => false,
    }
}
