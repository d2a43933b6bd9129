//! M001, M002, M003 and M005: what a materia binds. Types are compared as naga resolves them, so
//! any spelling of the right one will do.

use std::sync::LazyLock;

use naga::common::wgsl::TypeContext;
use naga::{AddressSpace, GlobalVariable, Module, ResourceBinding, TypeInner};
use retablo_base::{Diagnostic, Fix, Related, TextRange, range};

use super::{codes, compiler};
use crate::expand::as_written;
use crate::library;
use crate::syntax::{self, Item, Token};

const USE_THE_MODULE: &str = "`#import plano` declares all of group 0";

/// Group 0 as the module `plano` declares it, and as a message spells each binding.
static CONVENTION: LazyLock<Module> =
    LazyLock::new(|| compiler::parse(library::module("plano").unwrap_or_default()).expect("the module is valid"));
const DECLARATIONS: [&str; 4] = [
    "var entrada: texture_2d<f32>",
    "var muestreo: sampler",
    "var<uniform> plano: Plano",
    "var salida: texture_storage_2d<rgba16float, write>",
];
const PLANO_BYTES: u32 = 96;
const ENTRADA: usize = 0;
const PLANO: usize = 2;
const SALIDA: usize = 3;

struct Resource<'a> {
    variable: &'a GlobalVariable,
    name: &'a str,
    item: Item<'a>,
}

pub fn has_group_zero(module: &Module) -> bool {
    module.global_variables.iter().any(|(_, variable)| variable.binding.is_some_and(|at| at.group == 0))
}

/// The same for declarations that do not compile.
pub fn spells_group_zero(tokens: &[Token<'_>]) -> bool {
    let is_zero = |text: &str| text.trim_end_matches(['u', 'i']) == "0";
    tokens.windows(4).any(|four| four[0].text == "@" && four[1].text == "group" && is_zero(four[3].text))
}

pub fn undeclared_plano(items: &[Item<'_>]) -> Option<Diagnostic> {
    let uniform = declaration(items, "plano").filter(|_| declaration(items, "Plano").is_none())?;
    let ty = uniform.0.iter().find(|token| token.text == "Plano")?;
    Some(Diagnostic::error(codes::PLANO, ty.range(), "the struct `Plano` is not declared").with_help(USE_THE_MODULE))
}

pub fn no_convention(source: &str) -> Diagnostic {
    let tokens = syntax::tokens(source);
    let first = tokens.first().map_or(0, |token| token.start);
    let line = source[first..].lines().next().unwrap_or_default().trim_end();
    let message = "group 0 is missing: a materia needs `#import plano`, or its four bindings";
    Diagnostic::error(codes::NO_CONVENTION, range(first, first + line.len()), message)
        .with_help("start it with `#import plano`, which declares `entrada`, `muestreo`, `plano` and `salida`")
        .with_fix(Fix::replace("Add `#import plano`", range(first, first), "#import plano\n"))
}

pub fn check(module: &Module, items: &[Item<'_>]) -> Vec<Diagnostic> {
    let resources = module.global_variables.iter().filter_map(|(_, variable)| {
        let name = variable.name.as_deref()?;
        Some(Resource { variable, name, item: declaration(items, name)? })
    });
    let mut resources: Vec<Resource<'_>> = resources.collect();
    resources.sort_by_key(|resource| resource.item.range().start());
    let mut found = Vec::new();
    for (index, resource) in resources.iter().enumerate() {
        let Some(binding) = &resource.variable.binding else {
            found.extend(unbound(resource));
            continue;
        };
        let earlier = resources[..index].iter().find(|earlier| earlier.variable.binding.as_ref() == Some(binding));
        found.extend(match (earlier, binding.group) {
            (Some(earlier), _) => Some(repeated(resource, earlier, binding)),
            (None, 0) => in_group_zero(module, resource, binding.binding as usize),
            (None, 1) => None,
            (None, 2) => in_group_two(module, resource, binding.binding),
            (None, group) => Some(outside(resource, group)),
        });
    }
    found.extend(missing(&resources).into_iter().chain(plano(module, items)));
    found
}

fn in_group_zero(module: &Module, resource: &Resource<'_>, index: usize) -> Option<Diagnostic> {
    let Resource { variable, name, .. } = resource;
    let error = |place, message: String| Diagnostic::error(codes::GROUP_ZERO, place, message);
    let Some(wanted) = conventional(index) else {
        let message = format!("group 0 has bindings 0 to 3 and no more, but `{name}` is at {index}");
        return Some(
            error(resource.attribute("binding"), message).with_help("a materia's own resources go in group 1"),
        );
    };
    let wrong = |place| {
        let message = format!("binding {index} of group 0 must be `{}`", DECLARATIONS[index]);
        Some(error(place, message).with_help(USE_THE_MODULE))
    };
    if Some(as_written(name)) != wanted.name.as_deref() || variable.space != wanted.space {
        return wrong(resource.name_range());
    }
    let ty = &module.types[variable.ty];
    let is_right = match index {
        PLANO => matches!(ty.inner, TypeInner::Struct { .. }) && ty.name.as_deref().map(as_written) == Some("Plano"),
        _ => has_type_of(module, variable, index),
    };
    if is_right { None } else { wrong(resource.type_range()) }
}

fn plano(module: &Module, items: &[Item<'_>]) -> Option<Diagnostic> {
    let item = declaration(items, "Plano").filter(|item| item.keyword() == Some("struct"))?;
    let found = &module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Plano"))?.1.inner;
    let is_padded = matches!(found, TypeInner::Struct { span, .. } if *span != PLANO_BYTES);
    let (wanted, found) =
        (members(&CONVENTION, &CONVENTION.types[conventional(PLANO)?.ty].inner), members(module, found));
    let place = |member: &Member| {
        let named = item.0.windows(2).find(|pair| pair[0].text == member.name && pair[1].text == ":");
        named.map_or(item.range(), |pair| pair[0].range())
    };
    let index = (0..wanted.len().max(found.len())).find(|&index| wanted.get(index) != found.get(index));
    let index = index.or(is_padded.then(|| wanted.len() - 1))?;
    let (place, message) = match (wanted.get(index), found.get(index)) {
        (Some(Member { name, ty, offset }), Some(found)) if (name, ty) == (&found.name, &found.ty) => {
            (place(found), format!("`{name}` must be at byte {offset} of `Plano`, with no `@size` or `@align`"))
        }
        (Some(Member { name, ty, .. }), Some(found)) => {
            (place(found), format!("`Plano` must have `{name}: {ty}` here, not `{}: {}`", found.name, found.ty))
        }
        (Some(Member { name, ty, .. }), None) => (item.name()?.range(), format!("`Plano` lacks `{name}: {ty}`")),
        (None, found) => (place(found?), format!("`Plano` ends with `params`, and has no `{}`", found?.name)),
    };
    let listed: Vec<String> = wanted.iter().map(|Member { name, ty, .. }| format!("{name}: {ty}")).collect();
    let help = format!("its {PLANO_BYTES} bytes are `{}`; {USE_THE_MODULE}", listed.join(", "));
    Some(Diagnostic::error(codes::PLANO, place, message).with_help(help))
}

#[derive(PartialEq)]
struct Member {
    name: String,
    ty: String,
    offset: u32,
}

fn members(module: &Module, of: &TypeInner) -> Vec<Member> {
    let TypeInner::Struct { members, .. } = of else { return Vec::new() };
    let member = |member: &naga::StructMember| Member {
        name: member.name.clone().unwrap_or_default(),
        ty: module.to_ctx().type_to_string(member.ty),
        offset: member.offset,
    };
    members.iter().map(member).collect()
}

fn in_group_two(module: &Module, resource: &Resource<'_>, binding: u32) -> Option<Diagnostic> {
    let (place, what) = match binding {
        0 if has_type_of(module, resource.variable, ENTRADA) => return None,
        1 if has_type_of(module, resource.variable, SALIDA) => return None,
        0 => (resource.type_range(), "binding 0 is the state, a `texture_2d<f32>`"),
        1 => (resource.type_range(), "binding 1 is the next state, a `texture_storage_2d<rgba16float, write>`"),
        _ => (resource.attribute("binding"), "there are only bindings 0 and 1"),
    };
    let fault = Diagnostic::error(codes::OWN_RESOURCE, place, format!("in group 2, {what}"));
    Some(fault.with_help("group 2 holds the persistent state; any other resource goes in group 1"))
}

fn outside(resource: &Resource<'_>, group: u32) -> Diagnostic {
    Diagnostic::error(
        codes::OWN_RESOURCE,
        resource.attribute("group"),
        format!("`{}` is in group {group}", resource.name),
    )
    .with_help("a materia's own resources go in group 1, and its state in group 2")
}

fn unbound(resource: &Resource<'_>) -> Option<Diagnostic> {
    let is_resource = !matches!(resource.variable.space, AddressSpace::Private | AddressSpace::WorkGroup);
    let fault =
        Diagnostic::error(codes::OWN_RESOURCE, resource.name_range(), format!("`{}` is in no group", resource.name));
    is_resource.then(|| fault.with_help("a materia's own resources take `@group(1) @binding(N)`"))
}

fn repeated(resource: &Resource<'_>, earlier: &Resource<'_>, at: &ResourceBinding) -> Diagnostic {
    let message = format!("`{}` repeats binding {} of group {}", resource.name, at.binding, at.group);
    let help = if at.group == 0 { USE_THE_MODULE } else { "give each resource a binding of its own" };
    Diagnostic::error(codes::OWN_RESOURCE, resource.attribute("binding"), message)
        .with_related(Related::here(earlier.name_range(), "it is first bound here"))
        .with_help(help)
}

/// A file with no group 0 at all is M001's.
fn missing(resources: &[Resource<'_>]) -> Option<Diagnostic> {
    let binding = |resource: &Resource<'_>| resource.variable.binding.filter(|at| at.group == 0).map(|at| at.binding);
    let first = resources.iter().find(|resource| binding(resource).is_some())?;
    let lacking = (0..).zip(DECLARATIONS).filter(|&(index, _)| resources.iter().all(|one| binding(one) != Some(index)));
    let lacking: Vec<String> =
        lacking.map(|(index, declaration)| format!("`@binding({index}) {declaration}`")).collect();
    let message = format!("group 0 lacks {}", lacking.join(" and "));
    let fault = Diagnostic::error(codes::GROUP_ZERO, first.attribute("group"), message).with_help(USE_THE_MODULE);
    (!lacking.is_empty()).then_some(fault)
}

fn conventional(index: usize) -> Option<&'static GlobalVariable> {
    let mut variables = CONVENTION.global_variables.iter().map(|(_, variable)| variable);
    variables.find(|variable| variable.binding.is_some_and(|at| at.binding as usize == index))
}

/// For textures and samplers, whose types refer to no other.
fn has_type_of(module: &Module, variable: &GlobalVariable, index: usize) -> bool {
    conventional(index).is_some_and(|wanted| CONVENTION.types[wanted.ty].inner == module.types[variable.ty].inner)
}

fn declaration<'a>(items: &[Item<'a>], name: &str) -> Option<Item<'a>> {
    items.iter().copied().find(|item| item.name().is_some_and(|token| token.text == name))
}

impl Resource<'_> {
    fn name_range(&self) -> TextRange {
        self.item.name().map_or(self.item.range(), |name| name.range())
    }

    fn attribute(&self, name: &str) -> TextRange {
        self.item.attribute(name).unwrap_or(self.item).range()
    }

    fn type_range(&self) -> TextRange {
        let after_colon = self.item.0.split(|token| matches!(token.text, ":" | ";")).nth(1);
        after_colon.filter(|tokens| !tokens.is_empty()).map_or(self.item, Item).range()
    }
}
