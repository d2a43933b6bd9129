//! Finds the value that the word at a cursor stands for, where that needs no run.

use retablo_base::{Access, Db, File, TextRange, TextSize};
use retablo_iprop::{Color, Description, Float, Uniform, Value};
use rustc_hash::FxHashMap;

use super::{Odds, Sight, Strip};
use crate::check::{Meaning, check, known_values};
use crate::items::Declares;
use crate::names::{Named, Names};
use crate::scope;
use crate::syntax::ast::{Declaration, Expr, ExprKind, Range};
use crate::syntax::{Kind, parse_color};
use crate::walk;

/// With the range of the word.
pub fn sight(db: &dyn Db, file: File, cursor: TextSize) -> Option<(TextRange, Sight)> {
    let (names, at) = Names::at(db, file, cursor)?;
    let sight = part(&names, at).or_else(|| match Values::new(names).at(at)? {
        Value::Distribution(shape) => Odds::of_distribution(&shape).map(Sight::Odds),
        Value::Sampler(range) | Value::Stepper(range) if range.ends().0.number().is_some() => {
            range.distribution().and_then(|_| Odds::of_range(&range)).map(Sight::Odds)
        }
        value => Strip::of(&value).map(Sight::Colors),
    });
    Some((names.range(at), sight?))
}

fn part(names: &Names<'_>, at: usize) -> Option<Sight> {
    let Names { db, file, tokens, .. } = *names;
    let alias = match (names.named(at), names.declaration()) {
        (Some(Named::Part), _) => tokens.word(at),
        (Some(Named::Draw(_)), _) if tokens.before(at, 1) == "." => tokens.before(at, 2),
        (_, Declaration::Import { alias, .. }) if tokens.kind(at) == Kind::String => &tokens.text[*alias],
        _ => return None,
    };
    let part = scope::symbol(db, file, alias).part?.filter(|part| part.source(db).is_ok())?;
    Some(Sight::Part(alias.to_owned(), part.path(db).to_owned()))
}

struct Values<'db> {
    names: Names<'db>,
    /// Parents first.
    exprs: Vec<&'db Expr>,
    known: FxHashMap<TextRange, Value>,
}

impl<'db> Values<'db> {
    fn new(names: Names<'db>) -> Self {
        let known = known_values(names.db, names.file, names.placed.item);
        Self { names, exprs: walk::written(names.declaration()), known }
    }

    /// A range comes as a sampler of it, and so does the shape of a range whose ends are known.
    fn at(&self, at: usize) -> Option<Value> {
        let (tokens, token) = (self.names.tokens, self.names.tokens.range(at));
        if tokens.kind(at) == Kind::Color {
            return parse_color(tokens.word(at)).map(|rgba| Value::Color(Color(rgba)));
        }
        let Some(headed) = self.exprs.iter().find(|expr| is_headed(expr, token, tokens.kind(at))) else {
            return self.named(at);
        };
        let cut = self.exprs.iter().find_map(|expr| match &expr.kind {
            ExprKind::Range(range) if range.shape.as_ref()?.without_parentheses().range == headed.range => {
                self.range(range)
            }
            _ => None,
        });
        cut.or_else(|| if headed.kind == ExprKind::Name { self.named(at) } else { self.of(headed) })
    }

    fn of(&self, expr: &Expr) -> Option<Value> {
        self.known.get(&expr.range).cloned().or_else(|| match &expr.without_parentheses().kind {
            ExprKind::Range(range) => self.range(range),
            ExprKind::Name => {
                let at = self.names.tokens.from(expr.without_parentheses().range.start());
                // An input's default is not its value.
                self.names.named(at).filter(|named| !self.is_input(*named, at)).and_then(|_| self.named(at))
            }
            _ => None,
        })
    }

    fn is_input(&self, named: Named, at: usize) -> bool {
        let Named::Global(owner) = named else { return false };
        matches!(scope::symbol(self.names.db, owner, self.names.tokens.word(at)).value, Some(scope::Global::Input(_)))
    }

    fn range(&self, range: &Range) -> Option<Value> {
        let [lower, upper] = match [self.of(&range.lower)?, self.of(&range.upper)?] {
            [Value::I32(lower), upper @ Value::F32(_)] => [Value::F32(Float(lower as f32)), upper],
            [lower @ Value::F32(_), Value::I32(upper)] => [lower, Value::F32(Float(upper as f32))],
            ends => ends,
        };
        let description = match &range.shape {
            None => Description::Range(lower, upper),
            Some(shape) => {
                let Value::Distribution(shape) = self.of(shape)? else { return None };
                Description::With(lower, upper, shape)
            }
        };
        description.scalar().map(|_| Value::Sampler(description.into()))
    }

    /// A constant's value, an input's default, or the value of a local that is assigned once.
    fn named(&self, at: usize) -> Option<Value> {
        let Names { db, tokens, .. } = self.names;
        match self.names.named(at)? {
            named @ Named::Global(owner) if self.is_input(named, at) => {
                let input = scope::declaration(db, owner, tokens.word(at), |it| matches!(it, Declares::Input(_)))?;
                let Meaning::Default(Uniform::Color(color)) = check(db, owner, input.item).meaning else { return None };
                Some(Value::Color(color))
            }
            Named::Global(owner) => scope::constant(db, owner, tokens.word(at)).cloned(),
            local @ Named::Local(slot) => {
                let mut uses = (0..tokens.len()).filter_map(|at| self.names.get(at));
                let is_fixed = !uses.any(|it| it.named == local && it.access == Access::Write);
                let declared = tokens.from(self.names.checked().locals[slot].name.start());
                let start =
                    (is_fixed && tokens.word(declared + 1) == "=").then(|| tokens.range(declared + 2).start())?;
                self.known.get(&self.exprs.iter().find(|expr| expr.range.start() == start)?.range).cloned()
            }
            _ => None,
        }
    }
}

/// Whether this is the token by which one points at the whole of `expr`.
fn is_headed(expr: &Expr, token: TextRange, kind: Kind) -> bool {
    match &expr.kind {
        ExprKind::Call { callee, .. } => match callee.kind {
            ExprKind::Member { name, .. } => name == token,
            _ => callee.range == token,
        },
        ExprKind::Points { family: keyword, .. } | ExprKind::Capture { keyword, .. } => *keyword == token,
        ExprKind::Index { index, .. } => kind == Kind::Integer && index.range == token,
        ExprKind::Name => expr.range == token,
        ExprKind::Range(range) => {
            let mut operands = [&range.lower, &range.upper].into_iter().chain(&range.shape);
            expr.range.contains_range(token) && !operands.any(|operand| operand.range.contains_range(token))
        }
        _ => false,
    }
}
