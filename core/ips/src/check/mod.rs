//! Checks one item: its names, types, effects and constant values.

mod arguments;
mod assignment;
mod builtin;
mod call;
mod collection;
mod conversion;
mod declaration;
mod description;
mod member;
mod name;
mod operator;
mod palette;
mod part;
mod statement;
mod versions;

use retablo_base::{Db, Diagnostic, File, TextRange, TextSize};
use retablo_iprop::{Color, Fault, Float, Instr, Uniform, Value, Vec2};
use rustc_hash::FxHashMap;

pub use self::declaration::PART_ARGUMENTS;
use crate::code;
use crate::hir::{self, Expr, ExprKind};
use crate::items::{self, Item, Parameter};
use crate::scope::{self, Symbol};
use crate::spec::Builtin;
use crate::syntax::{Parsed, ast};
use crate::types::Type;

#[derive(Debug, Default, PartialEq)]
pub struct Checked {
    pub meaning: Meaning,
    pub diagnostics: Vec<Diagnostic>,
    /// A helper's parameters come first.
    pub locals: Vec<Local>,
    /// What each name in the item stands for.
    pub references: Vec<Reference>,
    /// The helpers that it calls, each at its first call.
    pub calls: Vec<(String, TextRange)>,
    /// The types behind an error, which has the same range.
    pub mismatches: Vec<Mismatch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub range: TextRange,
    /// `None` where several types would do.
    pub expected: Option<Type>,
    pub actual: Type,
}

#[derive(Debug, Default, PartialEq)]
pub enum Meaning {
    #[default]
    Nothing,
    Size(u32, u32),
    Origin(Vec2),
    Default(Uniform),
    /// Of a constant or a palette.
    Value(Value),
    Body(Vec<hir::Statement>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Local {
    /// Where it is declared.
    pub name: TextRange,
    pub ty: Type,
    pub is_parameter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reference {
    pub range: TextRange,
    pub target: Target,
    pub ty: Type,
}

/// Where a target has no name of its own, the reference's text is its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Local(usize),
    /// An input, an output, a palette or a constant of this file or of a part.
    Global(File),
    Helper,
    Part,
    Builtin(&'static Builtin),
    /// An argument's name, with the range of what is called.
    Parameter(TextRange),
    /// A word of the language, by its key in `spec/ips/words.toml`.
    Word(&'static str),
}

/// What is valid at a cursor.
#[derive(Debug, Default)]
pub struct Probe {
    cursor: TextSize,
    pub locals: Vec<Local>,
    pub wanted: Type,
    /// The parameters that the call around it has yet to bind.
    pub labels: Vec<Parameter>,
    /// No value can stand here, only a label.
    pub needs_label: bool,
    /// Only `surface.legacy` or `surface.source_over` can stand here.
    pub needs_mode: bool,
    /// The type before the dot.
    pub receiver: Type,
    pub is_in_loop: bool,
}

pub fn check<'db>(db: &'db dyn Db, file: File, item: Item<'db>) -> &'db Checked {
    scope::evaluate_constants(db, file);
    check_item(db, file, item)
}

/// Only for [`scope::evaluate_constants`], which [`check`] waits on.
#[salsa::tracked]
pub fn check_item<'db>(db: &'db dyn Db, file: File, item: Item<'db>) -> Checked {
    db.unwind_if_revision_cancelled();
    let mut checker = Checker::new(db, file, item.text(db), items::parse(db, item));
    checker.checked.meaning = checker.declaration();
    checker.checked
}

/// A function with no errors, its operations left as they are written.
#[salsa::tracked]
pub fn unfolded<'db>(db: &'db dyn Db, file: File, item: Item<'db>) -> Checked {
    let mut checker = Checker::new(db, file, item.text(db), items::parse(db, item));
    checker.folds = false;
    checker.checked.meaning = checker.declaration();
    checker.checked
}

/// Checks an item that is not in the database, to see what is valid at the name under `cursor`.
pub fn probe(db: &dyn Db, file: File, text: &str, parsed: &Parsed, cursor: TextSize) -> Probe {
    scope::evaluate_constants(db, file);
    let mut checker = Checker::new(db, file, text, parsed);
    checker.probe = Some(Probe { cursor, ..Probe::default() });
    checker.declaration();
    checker.probe.unwrap_or_default()
}

/// Each expression of an item whose value needs no run.
pub fn known_values(db: &dyn Db, file: File, item: Item<'_>) -> FxHashMap<TextRange, Value> {
    scope::evaluate_constants(db, file);
    let mut checker = Checker::new(db, file, item.text(db), items::parse(db, item));
    checker.known = Some(FxHashMap::default());
    checker.declaration();
    checker.known.unwrap_or_default()
}

struct Checker<'a> {
    db: &'a dyn Db,
    file: File,
    text: &'a str,
    parsed: &'a Parsed,
    checked: Checked,
    place: Place<'a>,
    slots: FxHashMap<&'a str, usize>,
    symbols: FxHashMap<&'a str, &'a Symbol>,
    constants: FxHashMap<&'a str, Option<&'a Value>>,
    /// The constant operations that failed. They are errors in a constant, and traps elsewhere.
    faults: Vec<(Fault, TextRange)>,
    /// The names that have had their one message, and where it is among the diagnostics.
    blamed: FxHashMap<&'a str, usize>,
    loops: usize,
    scopes: usize,
    /// Whether an operation on known values is replaced by its result.
    folds: bool,
    probe: Option<Probe>,
    /// Kept only for [`known_values`].
    known: Option<FxHashMap<TextRange, Value>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Place<'a> {
    Draw,
    Helper {
        name: &'a str,
        result: Type,
    },
    /// An initializer, named as in "const 'iron'".
    Constant(String),
}

impl<'a> Checker<'a> {
    fn new(db: &'a dyn Db, file: File, text: &'a str, parsed: &'a Parsed) -> Self {
        let (checked, slots, symbols, constants, faults) = Default::default();
        Self {
            db,
            file,
            text,
            parsed,
            checked,
            place: Place::Draw,
            slots,
            symbols,
            constants,
            faults,
            blamed: FxHashMap::default(),
            loops: 0,
            scopes: 0,
            folds: true,
            probe: None,
            known: None,
        }
    }

    fn text(&self, range: TextRange) -> &'a str {
        &self.text[range]
    }

    fn symbol(&mut self, name: &'a str) -> &'a Symbol {
        self.symbols.entry(name).or_insert_with(|| scope::symbol(self.db, self.file, name))
    }

    fn is_damaged(&self, range: TextRange) -> bool {
        let damaged = &self.parsed.damaged;
        let after = damaged.partition_point(|damaged| damaged.end() < range.start());
        damaged.get(after).is_some_and(|damaged| damaged.start() <= range.end())
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.is_damaged(diagnostic.range) {
            self.checked.diagnostics.push(diagnostic);
        }
    }

    /// Reports what one change would mend at every use of `name`, at the first of them only.
    fn report_once(&mut self, name: &'a str, diagnostic: Diagnostic) {
        if !self.is_damaged(diagnostic.range) && !self.blamed.contains_key(name) {
            self.blamed.insert(name, self.checked.diagnostics.len());
            self.report(diagnostic);
        }
    }

    /// Reports an error about an expression, and gives what stands in for it.
    fn refuse(&mut self, diagnostic: Diagnostic) -> Expr {
        let stand_in = Expr::unknown(diagnostic.range);
        self.report(diagnostic);
        stand_in
    }

    /// An error about a value of the wrong type, noted with the types.
    fn wrong_type(&mut self, range: TextRange, expected: Option<Type>, actual: Type, message: String) -> Diagnostic {
        self.checked.mismatches.push(Mismatch { range, expected, actual });
        type_error(range, message)
    }

    /// Reports a value that is known to be wrong before anything runs.
    fn refuse_value(&mut self, fault: Fault, range: TextRange) {
        let message = match &self.place {
            Place::Constant(owner) => format!("{fault}, in {owner}"),
            _ => fault.to_string(),
        };
        let help = crate::trap::advice(fault).map(str::to_owned);
        self.report(Diagnostic { help, ..Diagnostic::error(code::BAD_VALUE, range, message) });
    }

    /// Refuses, inside an initializer, what needs a run. Says whether it did.
    fn refuse_effect(&mut self, range: TextRange, message: impl FnOnce(&str) -> String) -> bool {
        let Place::Constant(owner) = &self.place else { return false };
        let fault = Diagnostic::error(code::CONSTANT_EFFECT, range, message(owner));
        self.report(
            fault.with_help("it is computed once, before any seed or input exists; compute this in `draw` instead"),
        );
        true
    }

    fn refuse_random(&mut self, range: TextRange, what: &str) -> bool {
        self.refuse_effect(range, |owner| format!("{what} has RNG or generation effects, so {owner} cannot use it"))
    }

    fn refer(&mut self, range: TextRange, target: Target, ty: Type) {
        self.checked.references.push(Reference { range, target, ty });
    }

    fn probe_at(&mut self, range: TextRange) -> Option<&mut Probe> {
        let probe = self.probe.as_mut().filter(|probe| range.contains(probe.cursor))?;
        probe.locals.clone_from(&self.checked.locals);
        probe.is_in_loop = self.loops > 0;
        Some(probe)
    }

    /// `wanted` is only a hint, for list literals and for suggestions.
    fn expr(&mut self, expr: &'a ast::Expr, wanted: Type) -> Expr {
        let range = expr.range;
        let checked = match &expr.kind {
            ast::ExprKind::Missing => Expr::unknown(range),
            ast::ExprKind::Literal(literal) => Expr::constant(literal_value(*literal), range),
            ast::ExprKind::Name => self.name(range, wanted),
            ast::ExprKind::Parenthesized(inner) => self.expr(inner, wanted),
            ast::ExprKind::Unary { operator, operand } => self.unary(*operator, operand, range),
            ast::ExprKind::Binary { operator, operands } => self.binary(*operator, operands, range),
            ast::ExprKind::Range(ends) => self.draw(ends, wanted, range),
            ast::ExprKind::Member { base, name } => self.member(base, *name, range),
            ast::ExprKind::Call { callee, arguments } => self.call(callee, arguments, range),
            ast::ExprKind::Index { base, index } => self.index(base, index, range),
            ast::ExprKind::Compound(components) => self.compound(components, range),
            ast::ExprKind::List(elements) => self.list(elements, wanted, range),
            ast::ExprKind::Points { family, points } => self.points(*family, points, range),
            ast::ExprKind::Capture { keyword, value } => self.capture(*keyword, value, range),
        };
        if let (Some(known), Some(value)) = (&mut self.known, checked.value()) {
            known.insert(range, value.clone());
        }
        Expr { range, ..checked }
    }

    /// An expression that must give something.
    fn value(&mut self, expr: &'a ast::Expr, wanted: Type) -> Expr {
        let checked = self.expr(expr, wanted);
        let ast::ExprKind::Call { callee, .. } = &expr.without_parentheses().kind else { return checked };
        if checked.ty != Type::Void {
            return checked;
        }
        let before = self.text[..expr.range.start().into()].trim_end_matches([' ', '\t']);
        let help = if before.ends_with('\n') {
            "a line break ends nothing, so this is read as the value that the line above lacks"
        } else {
            "call it as a statement of its own; a helper gives a value only if it declares `-> type`"
        };
        self.report(type_error(callee.range, format!("{} gives no value", self.text(callee.range))).with_help(help));
        Expr::unknown(expr.range)
    }

    /// An instruction, folded if it is pure and its operands are known.
    fn op(&mut self, instr: Instr, operands: Vec<Expr>, ty: Type, range: TextRange) -> Expr {
        if self.folds && operands.iter().all(|operand| operand.value().is_some()) {
            let values: Vec<Value> = operands.iter().filter_map(Expr::value).cloned().collect();
            match retablo_iprop::fold(instr, &values) {
                Some(Ok(value)) => return Expr::constant(value, range),
                Some(Err(fault)) => self.faults.push((fault, range)),
                None => {}
            }
        }
        Expr { kind: ExprKind::Op(instr, operands), ty, range }
    }
}

fn type_error(range: TextRange, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code::TYPE, range, message)
}

/// An integer wraps to its low 32 bits.
fn literal_value(literal: ast::Literal) -> Value {
    match literal {
        ast::Literal::Integer(value) => Value::I32(value as i32),
        ast::Literal::Float(value) => Value::F32(Float(value)),
        ast::Literal::Color(channels) => Value::Color(Color(channels)),
        ast::Literal::Boolean(value) => Value::I32(value.into()),
    }
}

fn integer(value: i32, range: TextRange) -> Expr {
    Expr::constant(Value::I32(value), range)
}

fn float(value: f32, range: TextRange) -> Expr {
    Expr::constant(Value::F32(Float(value)), range)
}
