//! The statements, values and members that are valid at a cursor, best first.

use retablo_base::{Completion, CompletionKind};
use retablo_iprop::Scalar;

use super::completion::Site;
use super::describe;
use crate::check::Probe;
use crate::scope::{self, Global};
use crate::spec::{self, Builtin};
use crate::syntax::ast::{Declaration, Function};
use crate::types::Type;

/// Past this many names in an asset, they are offered without their explanations.
const MOST_EXPLAINED: usize = 200;

pub(super) struct Values<'a> {
    site: &'a Site<'a>,
    probe: Probe,
    /// `None` in an initializer.
    function: Option<&'a Function>,
}

/// A completion, and the types that it can give.
type Typed = (Completion, Vec<Type>);

impl<'a> Values<'a> {
    pub fn new(site: &'a Site<'a>, probe: Probe) -> Self {
        let function =
            if let Declaration::Function(function) = &site.parsed.declaration { Some(function) } else { None };
        Self { site, probe, function }
    }

    pub fn statements(&self) -> Vec<Completion> {
        let site = self.site;
        let locals = self.locals().filter(|(completion, _)| completion.kind == CompletionKind::Variable);
        let targets = locals.chain(self.globals(|global| matches!(global, Global::Output(_))));
        if site.is_followed_by('=') {
            return targets.map(|(completion, _)| completion).collect();
        }
        let (idle, mut active): (Vec<Typed>, Vec<Typed>) =
            self.helpers().into_iter().partition(|(_, types)| types[0] != Type::Void);
        active.extend(
            spec::builtins()
                .filter(|builtin| is_statement(builtin))
                .map(|builtin| self.builtin(builtin, &builtin.name)),
        );
        active.extend(self.parts(".draw"));
        active.extend(targets);
        let jumps = ["break", "continue"].into_iter().filter(|_| self.probe.is_in_loop);
        let keywords = site.words(["for", "if", "while", "layer", "clip", "return"].into_iter().chain(jumps));
        let types = site
            .words(["distribution", "list", "mask", "sampler", "stepper"])
            .into_iter()
            .map(|word| Completion { snippet: None, ..word });
        let first = site
            .words(site.can_take_else().then_some("else"))
            .into_iter()
            .chain(active.into_iter().map(|(completion, _)| completion));
        first.chain(keywords).chain(idle.into_iter().map(|(completion, _)| completion)).chain(types).collect()
    }

    pub fn operands(&self) -> Vec<Completion> {
        let (site, wanted) = (self.site, self.probe.wanted);
        if self.probe.needs_mode {
            return site.words(spec::MODES).into_iter().chain(self.labels()).collect();
        }
        if self.probe.needs_label || site.is_followed_by('=') && !self.probe.labels.is_empty() {
            return self.labels().collect();
        }
        let is_draw = self.function.is_some_and(|function| function.is_draw);
        let mut own: Vec<Typed> = self.locals().collect();
        own.extend(self.globals(|global| {
            matches!(global, Global::Constant(_) | Global::Palette) || is_draw && matches!(global, Global::Input(_))
        }));
        own.extend(self.helpers().into_iter().filter(|(_, types)| types[0] != Type::Void));
        let word = |word, ty| site.words([word]).into_iter().map(move |completion| (completion, vec![ty]));
        let mut given: Vec<Typed> = word("seed", Type::I32).filter(|_| self.function.is_some()).collect();
        given.extend(
            spec::builtins()
                .filter(|builtin| self.gives_value(builtin))
                .map(|builtin| self.builtin(builtin, &builtin.name)),
        );
        given.extend(self.parts(".outputs."));
        given.extend(["weighted", "density"].into_iter().flat_map(|family| word(family, Type::Distribution)));
        let described = if let Type::Sampler(scalar) | Type::Stepper(scalar) = wanted { scalar } else { Scalar::I32 };
        given.extend(word("sampler", Type::Sampler(described)).chain(word("stepper", Type::Stepper(described))));
        given.extend(["true", "false"].into_iter().flat_map(|value| word(value, Type::I32)));
        given.retain(|(_, types)| types.iter().any(|&ty| can_lead_to(ty, wanted)));
        given.sort_by_key(|(_, types)| (types[0] == Type::Mask, types.contains(&Type::Unknown)));
        // The author's own names that fit, the call's labels, the builtins that fit, then the rest.
        let rank = |types: &[Type], exact: u8| match wanted {
            _ if !wanted.is_known() || types.contains(&wanted) => exact,
            _ if types.iter().any(|ty| ty.is_known() && ty.fits(wanted)) => exact + 1,
            _ => exact + 5,
        };
        let own = own.into_iter().map(|(completion, types)| (rank(&types, 0), completion));
        let given = given.into_iter().map(|(completion, types)| (rank(&types, 3), completion));
        let mut ranked: Vec<(u8, Completion)> = own.chain(self.labels().map(|label| (2, label))).chain(given).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, completion)| completion).collect()
    }

    pub fn members(&self) -> Vec<Completion> {
        let members =
            spec::members(self.probe.receiver).filter(|member| self.function.is_some() || member.name() != "pick");
        let mut completions: Vec<Completion> = members.map(|member| self.site.word(member)).collect();
        let Some(space) = self.site.namespace() else { return completions };
        let is_statement_start = self.site.is_dotted_statement(space.split('.').count());
        let fits = |builtin: &&Builtin| is_statement_start || self.gives_value(builtin);
        let inside = |name: &'static str| name.strip_prefix(space.as_str())?.strip_prefix('.');
        completions.extend(
            spec::builtins().filter(fits).filter_map(|builtin| Some(self.builtin(builtin, inside(&builtin.name)?).0)),
        );
        for (mode, name) in
            spec::MODES.into_iter().filter(|_| !is_statement_start).filter_map(|mode| Some((mode, inside(mode)?)))
        {
            completions.extend(
                self.site
                    .words([mode])
                    .into_iter()
                    .map(|word| Completion { label: name.to_owned(), ..word.with_text(name) }),
            );
        }
        completions
    }

    fn labels(&self) -> impl Iterator<Item = Completion> {
        self.probe.labels.iter().map(|label| {
            let completion =
                Completion::new(format!("{} =", label.name), CompletionKind::Parameter, self.site.replaced)
                    .with_filter(&label.name);
            let completion = Completion { detail: label.ty.is_known().then(|| label.ty.to_string()), ..completion };
            if self.site.is_followed_by('=') {
                completion.with_text(&label.name)
            } else {
                completion.with_text(format!("{} = ", label.name)).continuing()
            }
        })
    }

    /// The newest first.
    fn locals(&self) -> impl Iterator<Item = Typed> {
        self.probe.locals.iter().rev().map(|local| {
            let kind = if local.is_parameter { CompletionKind::Parameter } else { CompletionKind::Variable };
            let completion = Completion::new(&self.site.text[local.name], kind, self.site.replaced)
                .with_detail(local.ty.to_string());
            (completion.with_explanation(describe::local(self.site.text, local)), vec![local.ty])
        })
    }

    fn symbols(&self) -> (&'a [(String, scope::Symbol)], bool) {
        let symbols = &scope::scope(self.site.db, self.site.file).symbols;
        (symbols, symbols.len() <= MOST_EXPLAINED)
    }

    fn globals(&self, is_valid: impl Fn(Global) -> bool) -> Vec<Typed> {
        let Site { db, file, text, parsed, .. } = *self.site;
        let (symbols, is_explained) = self.symbols();
        let own_name = parsed.declaration.name().filter(|_| self.function.is_none());
        let hidden: Vec<&str> =
            self.probe.locals.iter().map(|local| local.name).chain(own_name).map(|name| &text[name]).collect();
        let offer = |(name, symbol): &(String, scope::Symbol)| {
            let global = symbol.value.filter(|&global| is_valid(global) && !hidden.contains(&name.as_str()))?;
            let ty = match global {
                Global::Input(ty) | Global::Constant(ty) => ty,
                Global::Output(output) => output.value,
                Global::Palette => scope::constant(db, file, name).map_or(Type::Unknown, Type::of),
            };
            // A palette is usually wanted for one of its elements.
            let element = if let Type::List(element) = ty { Some(Type::from_stored(element)) } else { None };
            let kind =
                if matches!(global, Global::Output(_)) { CompletionKind::Variable } else { CompletionKind::Constant };
            let completion =
                Completion::new(name, kind, self.site.replaced).with_detail(format!("{} {ty}", global.noun()));
            let explanation = is_explained.then(|| describe::global(db, file, name)).flatten();
            Some((Completion { explanation, ..completion }, [ty].into_iter().chain(element).collect()))
        };
        symbols.iter().filter_map(offer).collect()
    }

    fn helpers(&self) -> Vec<Typed> {
        let Some(function) = self.function else { return Vec::new() };
        let (symbols, is_explained) = self.symbols();
        let others = symbols.iter().filter(|(name, _)| function.is_draw || *name != self.site.text[function.name]);
        let offer = |(name, symbol): &(String, scope::Symbol)| {
            let signature = symbol.helper.as_ref()?;
            let completion = Completion::new(name, CompletionKind::Function, self.site.replaced)
                .with_detail(signature.written(name));
            let explanation = is_explained.then(|| describe::helper(self.site.db, self.site.file, name)).flatten();
            Some((
                self.site.callable(Completion { explanation, ..completion }, signature.parameters.is_empty()),
                vec![signature.result],
            ))
        };
        others.filter_map(offer).collect()
    }

    /// Each part, followed by `member`.
    fn parts(&self, member: &str) -> Vec<Typed> {
        let aliases = self.symbols().0.iter().filter(|(_, symbol)| symbol.part.is_some() && self.function.is_some());
        let offer = |(alias, _): &(String, scope::Symbol)| {
            let completion = Completion::new(alias, CompletionKind::Name, self.site.replaced).with_detail("part");
            let completion =
                Completion { explanation: describe::part(self.site.db, self.site.file, alias), ..completion };
            let completion = match member {
                _ if self.site.is_followed_by('.') => completion,
                ".draw" => completion
                    .with_text(format!("{alias}.draw"))
                    .with_snippet(format!("{alias}.{}", super::completion::PART_CALL)),
                _ => completion.with_text(format!("{alias}{member}")).continuing(),
            };
            (completion, vec![Type::Unknown])
        };
        aliases.map(offer).collect()
    }

    fn gives_value(&self, builtin: &Builtin) -> bool {
        builtin.overloads[0].result != Type::Void && (builtin.is_pure() || self.function.is_some())
    }

    fn builtin(&self, builtin: &Builtin, label: &str) -> Typed {
        let first = &builtin.overloads[0];
        let completion = Completion::new(label, CompletionKind::Function, self.site.replaced)
            .with_detail(&first.written)
            .with_explanation(builtin.explanation());
        // One that gives the type of its arguments can also give what is wanted.
        let is_generic = builtin.overloads.iter().any(|overload| !overload.result.is_known());
        let results =
            builtin.overloads.iter().map(|overload| overload.result).chain(is_generic.then_some(self.probe.wanted));
        (self.site.callable(completion, first.parameters.is_empty()), results.collect())
    }
}

fn is_statement(builtin: &Builtin) -> bool {
    builtin.overloads[0].result == Type::Void
}

/// Whether a value of type `wanted` can start with one of type `ty`. No operator or member leads
/// into a distribution or a mask, or out of one.
fn can_lead_to(ty: Type, wanted: Type) -> bool {
    let is_apart = |ty| matches!(ty, Type::Distribution | Type::Mask);
    // `surface.paint` asks for a layer, and takes a mask as well.
    ty.fits(wanted) || (ty, wanted) == (Type::Mask, Type::Layer) || !is_apart(ty) && !is_apart(wanted)
}
