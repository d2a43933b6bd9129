//! What the optimizer knows of a function's locals. The checker has already folded its constants.
//!
//! Nothing here moves or drops a draw, a call, a write or an operation that can trap.

use retablo_iprop::{Instr, Value, Vec2, fold};

use crate::hir::{Expr, ExprKind, Statement, StatementKind};
use crate::walk;

#[derive(Default)]
pub(super) struct Facts {
    locals: Vec<Uses>,
    /// The locals whose value is known, in the order that they were assigned.
    learned: Vec<usize>,
}

#[derive(Clone, Default)]
struct Uses {
    writes: usize,
    is_read: bool,
    value: Option<Value>,
}

impl Facts {
    pub fn of(body: &[Statement], locals: usize) -> Self {
        let mut facts = Self { locals: vec![Uses::default(); locals], learned: Vec::new() };
        walk::statements(body, &mut |statement| {
            let Some(local) = statement.assigned() else { return };
            facts.locals[local].writes += 1;
            facts.locals[local].is_read |= matches!(statement.kind, StatementKind::For { .. });
        });
        walk::exprs(body, &mut |expr| {
            if let ExprKind::Local(local) = expr.kind {
                facts.locals[local].is_read = true;
            }
        });
        facts
    }

    /// Whether assigning `value` to `local` can be left out.
    pub fn is_dead(&self, local: usize, value: &Expr) -> bool {
        !self.locals[local].is_read && is_harmless(value)
    }

    /// Notes a local's only assignment, if one instruction gives its value. Says whether it did.
    pub fn learn(&mut self, local: usize, value: &Expr) -> bool {
        let value = (self.locals[local].writes == 1).then(|| self.value(value)).flatten();
        let is_known = matches!(value, Some(Value::I32(_) | Value::F32(_) | Value::Color(_)));
        if is_known {
            self.locals[local].value = value;
            self.learned.push(local);
        }
        is_known
    }

    pub fn mark(&self) -> usize {
        self.learned.len()
    }

    /// Past the end of a block, its assignments may not have run.
    pub fn forget_since(&mut self, mark: usize) {
        self.learned.drain(mark..).for_each(|local| self.locals[local].value = None);
    }

    /// What `expr` always gives here, if it neither traps nor has an effect.
    pub fn value(&self, expr: &Expr) -> Option<Value> {
        match &expr.kind {
            ExprKind::Value(value) => Some(value.clone()),
            ExprKind::Local(local) => self.locals[*local].value.clone(),
            ExprKind::Op(instr, operands) => {
                let operands: Option<Vec<Value>> = operands.iter().map(|operand| self.value(operand)).collect();
                fold(*instr, &operands?)?.ok()
            }
            ExprKind::Splat(scalar) => self.float(scalar).map(|x| Value::Vec2(Vec2::new(x, x))),
            ExprKind::Round(x) => self.float(x).map(|x| Value::I32(x.round() as i32)),
            ExprKind::Logical { is_and, operands } => match self.truth(&operands[0])? {
                left if left == *is_and => self.value(&operands[1]),
                left => Some(Value::I32(left.into())),
            },
            ExprKind::Element { palette, index } => {
                let Value::I32(index) = self.value(index)? else { return None };
                palette.items.get(index as u32 as usize).or(palette.items.last()).cloned()
            }
            _ => None,
        }
    }

    pub fn truth(&self, condition: &Expr) -> Option<bool> {
        self.value(condition).map(|value| value != Value::I32(0))
    }

    fn float(&self, expr: &Expr) -> Option<f32> {
        if let Value::F32(value) = self.value(expr)? { Some(value.0) } else { None }
    }
}

/// Whether evaluating it does nothing but give a value.
pub(super) fn is_harmless(expr: &Expr) -> bool {
    let is_quiet = match &expr.kind {
        ExprKind::Op(instr, _) => is_total(*instr),
        ExprKind::Value(_) | ExprKind::Local(_) | ExprKind::Input(_) | ExprKind::Logical { .. } => true,
        ExprKind::Splat(_) | ExprKind::Round(_) | ExprKind::Element { .. } | ExprKind::Ramp { .. } => true,
        _ => false,
    };
    is_quiet && expr.operands().into_iter().all(is_harmless)
}

/// Whether it is pure, and gives a value for any operands.
fn is_total(instr: Instr) -> bool {
    use Instr::*;
    match instr {
        I32DivS | I32DivU | I32RemS | I32RemU | ColorHsv | Vec2Normalize | Vec2Mix => false,
        Smooth | Lerp | Gain | Quintic | Dither | Smoothstep | Remap | Clamp | Fill | Hash | StreamState => true,
        _ => matches!(instr.mnemonic().split_once('.'), Some(("i32" | "f32" | "vec2" | "color", _))),
    }
}

/// The operands of a chain of `&&`, in order.
pub(super) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::Logical { is_and: true, operands } => operands.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}
