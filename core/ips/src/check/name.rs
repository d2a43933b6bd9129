//! Names read as values.

use retablo_base::{Diagnostic, Fix, Related, TextEdit};
use retablo_iprop::{Instr, Value, limits};

use super::{Checker, Place, Target, type_error};
use crate::hir::{Expr, ExprKind};
use crate::scope::{self, Global};
use crate::syntax::ast::Name;
use crate::syntax::{Kind, Role};
use crate::types::Type;
use crate::{nearest, spec};

/// Past this many errors in one item, looking for near names costs more than it helps.
pub(super) const MOST_SUGGESTIONS: usize = 100;
/// How many tokens of a broken statement are searched for what it declares.
const LONGEST_HEAD: usize = 64;

impl<'a> Checker<'a> {
    pub(super) fn name(&mut self, range: Name, wanted: Type) -> Expr {
        if let Some(probe) = self.probe_at(range) {
            probe.wanted = wanted;
        }
        let word = self.text(range);
        if let Some(&slot) = self.slots.get(word).filter(|_| word != "seed") {
            let ty = self.checked.locals[slot].ty;
            self.refer(range, Target::Local(slot), ty);
            return Expr { kind: ExprKind::Local(slot), ty, range };
        }
        if word == "seed" {
            self.refer(range, Target::Word("seed"), Type::I32);
            self.refuse_effect(range, |owner| format!("{owner} cannot read 'seed'"));
            return self.op(Instr::StreamState, Vec::new(), Type::I32, range);
        }
        let symbol = self.symbol(word);
        let Some(global) = symbol.value else {
            if symbol.is_doubtful || self.is_damaged(range) {
                return Expr::unknown(range);
            }
            if let Some(&told) = self.blamed.get(word) {
                extend_to(&mut self.checked.diagnostics[told], range);
            } else if !self.may_be_declared(word) {
                let fault = self.unknown_name(range, wanted);
                self.report_once(word, fault);
            }
            return Expr::unknown(range);
        };
        let value = self.global(global, range);
        self.refer(range, Target::Global(self.file), value.ty);
        value
    }

    /// An initializer may read only what was evaluated for it, which is known to hold no cycle.
    pub(super) fn constant(&mut self, name: &'a str) -> Option<&'a Value> {
        let is_initializer = matches!(self.place, Place::Constant(_));
        *self
            .constants
            .entry(name)
            .or_insert_with(|| if is_initializer { None } else { scope::constant(self.db, self.file, name) })
    }

    fn global(&mut self, global: Global, range: Name) -> Expr {
        let word = self.text(range);
        match global {
            Global::Constant(ty) => {
                self.constant(word).map_or(Expr::invalid(ty, range), |value| Expr::constant(value.clone(), range))
            }
            Global::Palette => match self.constant(word) {
                Some(Value::List(list)) if list.items.len() > limits::LIST_LENGTH => {
                    let fault =
                        type_error(range, format!("palette '{word}' has over 256 elements, too many for a list"));
                    self.refuse(fault.with_help("index it, or pass it to `ramp`, by its own name"))
                }
                value => value.map_or(Expr::unknown(range), |value| Expr::constant(value.clone(), range)),
            },
            _ if self.refuse_effect(range, |owner| {
                format!("{owner} cannot read '{word}', which is an {}", global.noun())
            }) =>
            {
                Expr::unknown(range)
            }
            Global::Input(ty) if self.place == Place::Draw => {
                Expr { kind: ExprKind::Input(word.to_owned()), ty, range }
            }
            Global::Input(ty) => {
                let fault = type_error(range, format!("input '{word}' is only visible inside 'draw'"));
                self.report_once(
                    word,
                    fault.with_help(format!("give this helper a parameter `{word}: {ty}`, and pass the input to it")),
                );
                Expr::invalid(ty, range)
            }
            Global::Output(_) => {
                let fault = type_error(range, format!("output '{word}' can be assigned, but not read"));
                self.refuse(fault.with_help("keep the value in a local, and assign the output from that"))
            }
        }
    }

    fn unknown_name(&mut self, range: Name, wanted: Type) -> Diagnostic {
        let word = self.text(range);
        let symbol = self.symbol(word);
        let fault = type_error(range, format!("unknown name '{word}'"));
        if self.checked.diagnostics.len() > MOST_SUGGESTIONS {
            return fault;
        }
        if let Some(later) = self.later_assignment(word) {
            let related = Related::here(later, "it is first assigned here");
            let fault = type_error(range, format!("'{word}' is read before it has a value"));
            return fault
                .with_help("a local exists only after its first assignment, and a layer after its block")
                .with_related(related);
        }
        if symbol.part.is_some() {
            let help = format!("draw it with `{word}.draw(seed, at = {{x, y}})`, or read `{word}.outputs.name`");
            return type_error(range, format!("'{word}' is a part, not a value")).with_help(help);
        }
        let is_function = symbol.helper.is_some() || spec::builtin(word).is_some();
        let fault = if is_function {
            type_error(range, format!("'{word}' is a function, not a value")).with_help(format!("call it: `{word}(…)`"))
        } else if spec::is_namespace(word) {
            fault.with_help(format!("`{word}` only groups builtins; to use it as a name, declare it first"))
        } else if let Some(way) = spec::way_without(word) {
            fault.with_help(way)
        } else if wanted == Type::Color {
            fault.with_help("colors have no built-in names; write one as `#9dc`, or declare it first")
        } else if matches!(self.place, Place::Helper { .. }) {
            fault.with_help(
                "a helper sees its parameters, its own locals, constants and palettes, but not the locals of `draw`",
            )
        } else {
            fault.with_help(format!("give it a value first, with `{word} = …`, a `const` or an `input`"))
        };
        let is_color = matches!(word.len(), 3 | 4 | 6 | 8)
            && word.bytes().all(|byte| byte.is_ascii_hexdigit())
            && wanted == Type::Color;
        let fault = fault.with_fixes(
            is_color.then(|| Fix::new(format!("Write `#{word}`"), vec![TextEdit::insert(range.start(), "#")])),
        );
        let mut values = self.visible_values();
        values.sort_by_key(|&(_, ty)| !ty.fits(wanted));
        nearest::suggest(fault, word, values.into_iter().map(|(name, _)| name))
    }

    /// Whether a broken assignment, `for` or misplaced helper may have been meant to declare `word`.
    fn may_be_declared(&self, word: &str) -> bool {
        let tokens = &self.parsed.tokens;
        let declares = |damaged: &Name| {
            let from = |start| tokens.partition_point(|(token, _)| token.range.start() < start);
            let mut is_in_call = false;
            tokens[from(damaged.start())..from(damaged.end())].windows(2).take(LONGEST_HEAD).any(|pair| {
                let next = self.text(pair[1].0.range);
                is_in_call |= pair[0].0.kind.is_opener();
                self.text(pair[0].0.range) == word && (matches!(next, ":" | "in" | "=") || next == "," && !is_in_call)
            })
        };
        self.parsed.damaged.iter().take(MOST_SUGGESTIONS).any(declares)
    }

    fn later_assignment(&self, word: &str) -> Option<Name> {
        let assigns = |pair: &&[(crate::syntax::Token, Role)]| {
            let is_target =
                pair[0].1 == Role::Statement && pair[1].0.kind == Kind::Equals || pair[0].1 == Role::Declared;
            is_target && self.text(pair[0].0.range) == word
        };
        self.parsed
            .tokens
            .windows(2)
            .skip(1)
            .find(assigns)
            .filter(|_| !matches!(self.place, Place::Constant(_)))
            .map(|pair| pair[0].0.range)
    }

    fn visible_values(&self) -> Vec<(&'a str, Type)> {
        let locals = self.checked.locals.iter().rev().map(|local| (self.text(local.name), local.ty));
        let globals = scope::scope(self.db, self.file).candidates().filter_map(|(name, symbol)| match symbol.value? {
            Global::Input(ty) if self.place == Place::Draw => Some((name.as_str(), ty)),
            Global::Constant(ty) => Some((name.as_str(), ty)),
            Global::Palette => Some((name.as_str(), Type::Unknown)),
            _ => None,
        });
        let seed = (!matches!(self.place, Place::Constant(_))).then_some("seed");
        locals.chain(globals).chain(seed.into_iter().chain(["true", "false"]).map(|word| (word, Type::I32))).collect()
    }
}

/// One slip where a name is declared leaves every use unknown. The first use tells of them all,
/// and its fixes mend them all.
fn extend_to(first: &mut Diagnostic, again: Name) {
    let is_new = first.related.last().is_none_or(|last| last.range != again);
    if first.fixes.is_empty() || again.start() <= first.range.start() || !is_new {
        return;
    }
    for fix in &mut first.fixes {
        let edit = &fix.edits[0];
        fix.edits.push(TextEdit::replace(edit.range + (again.start() - first.range.start()), &edit.text));
    }
    first.related.push(Related::here(again, "it is used here too"));
}
