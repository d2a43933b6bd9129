//! A file's diagnostics: those of each item, and those that only the whole asset can show.

mod earlier;
mod later;
mod words;

use retablo_base::{Db, Diagnostic, File, Fix, Related, TextEdit, TextRange};
use retablo_iprop::limits;
use rustc_hash::{FxHashMap, FxHashSet};

use self::words::Words;
use crate::check::check;
use crate::items::{Declares, Placed, Summary, items, parse, summaries};
use crate::{code, graph, imports};

/// In the order of the text.
pub fn all(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let mut diagnostics = own(db, file).clone();
    diagnostics.extend(imports::faults(db, file));
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
    diagnostics
}

/// All but the faults of the files that it imports, so that this never waits on itself.
#[salsa::tracked]
pub fn own(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    let items = items(db, file);
    let mut diagnostics = items.diagnostics.clone();
    let mut declared = Vec::with_capacity(items.placed.len());
    let mut reserved_names = Vec::new();
    for (&placed, summary) in items.placed.iter().zip(summaries(db, file)) {
        let (parsed, checked) = (parse(db, placed.item), check(db, file, placed.item));
        reserved_names.extend(parsed.reserved_names.iter().map(|&name| name + placed.range.start()));
        let found = parsed.diagnostics.iter().chain(&checked.diagnostics);
        diagnostics.extend(found.map(|diagnostic| diagnostic.clone().shifted(placed.range.start())));
        declared.push(Declared { placed, summary, calls: &checked.calls });
    }
    spare_uses(&mut diagnostics, &reserved_names, file.text(db));
    diagnostics.extend(collisions(db, &declared));
    diagnostics.extend(recursion(&declared));
    diagnostics.extend(too_many_helpers(db, &declared));
    if items.diagnostics.is_empty() {
        diagnostics.extend(missing_declarations(db, &declared));
    }
    if diagnostics.iter().any(Diagnostic::is_error) {
        let words = Words::of(db, file);
        diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
        earlier::explain(db, file, &words, &reserved_names, &mut diagnostics);
        later::explain(db, file, &words, &mut diagnostics);
    }
    diagnostics.extend(imports::unreadable(db, file));
    diagnostics.sort_by_key(|diagnostic| diagnostic.range.start());
    diagnostics
}

/// A reserved word that is taken for a name is blamed where it is declared, and not at each use.
fn spare_uses(diagnostics: &mut Vec<Diagnostic>, declarations: &[TextRange], text: &str) {
    let words: FxHashSet<&str> = declarations.iter().map(|&name| &text[name]).collect();
    diagnostics.retain(|Diagnostic { range, .. }| {
        !words.contains(&text[*range]) || declarations.binary_search_by_key(&range.start(), |name| name.start()).is_ok()
    });
}

struct Declared<'db> {
    placed: Placed<'db>,
    summary: &'db Summary,
    calls: &'db [(String, TextRange)],
}

fn noun(declares: &Declares) -> Option<&'static str> {
    Some(match declares {
        Declares::Part { .. } => "import",
        Declares::Input(_) => "input",
        Declares::Output(_) => "output",
        Declares::Palette { .. } => "palette",
        Declares::Constant { .. } => "const",
        Declares::Helper(_) => "helper",
        Declares::Draw => "draw",
        _ => return None,
    })
}

/// A call, a dot and a plain read cannot be confused, so some kinds may share a name.
fn may_share(a: &str, b: &str) -> bool {
    let allows = |a, b| {
        matches!(
            (a, b),
            ("helper", "input" | "output" | "import") | ("import", "input" | "output" | "palette") | ("draw", _)
        )
    };
    a != b && (allows(a, b) || allows(b, a))
}

fn collisions(db: &dyn Db, declared: &[Declared<'_>]) -> Vec<Diagnostic> {
    let mut earlier: FxHashMap<&str, Vec<(&str, Placed<'_>)>> = FxHashMap::default();
    let mut faults = Vec::new();
    for Declared { placed, summary, .. } in declared {
        let Some(noun) = noun(&summary.declares) else { continue };
        let name = summary.name.as_str();
        let namesakes = earlier.entry(name).or_default();
        let Some(&(other, first)) = namesakes.iter().find(|(other, _)| !may_share(noun, other)) else {
            namesakes.push((noun, *placed));
            continue;
        };
        let (message, help) = match noun {
            "draw" => ("an asset has only one 'draw'".to_owned(), "join the two, or make this one a helper"),
            _ if noun == other => (format!("duplicate {noun} '{name}'"), "rename or remove one of them"),
            _ => (format!("{noun} '{name}' conflicts with the {other} of that name"), "rename one of them"),
        };
        let related = Related::here(first.name_range(db), "the first is here");
        faults
            .push(Diagnostic::error(code::TYPE, placed.name_range(db), message).with_help(help).with_related(related));
    }
    faults
}

fn helpers<'a, 'db>(declared: &'a [Declared<'db>]) -> impl Iterator<Item = &'a Declared<'db>> {
    declared.iter().filter(|declared| matches!(declared.summary.declares, Declares::Helper(_)))
}

fn recursion(declared: &[Declared<'_>]) -> Vec<Diagnostic> {
    let helpers: Vec<&Declared<'_>> = helpers(declared).collect();
    let positions: FxHashMap<&str, usize> =
        helpers.iter().enumerate().rev().map(|(at, helper)| (helper.summary.name.as_str(), at)).collect();
    let callees = |helper: &&Declared<'_>| {
        helper.calls.iter().filter_map(|(name, _)| positions.get(name.as_str()).copied()).collect()
    };
    let edges: Vec<Vec<usize>> = helpers.iter().map(callees).collect();
    let fault = |cycle: Vec<usize>| {
        let names: Vec<&str> = cycle.iter().map(|&at| helpers[at].summary.name.as_str()).collect();
        let caller = helpers[cycle[0]];
        let (_, call) = caller.calls.iter().find(|(name, _)| name == names[1 % names.len()])?;
        let fault = Diagnostic::error(
            code::TYPE,
            *call + caller.placed.range.start(),
            format!("recursive call: {}", graph::describe_cycle(&names)),
        );
        Some(fault.with_help("a helper cannot call itself, even through others; repeat with `for` or `while`"))
    };
    graph::sort(&edges).cycles.into_iter().flatten().filter_map(fault).collect()
}

fn too_many_helpers(db: &dyn Db, declared: &[Declared<'_>]) -> Option<Diagnostic> {
    let extra = helpers(declared).nth(limits::FUNCTIONS - 1)?;
    Some(Diagnostic::error(
        code::LIMIT,
        extra.placed.name_range(db),
        format!("a program has at most {} functions", limits::FUNCTIONS),
    ))
}

fn missing_declarations(db: &dyn Db, declared: &[Declared<'_>]) -> Vec<Diagnostic> {
    let find = |wanted: &Declares| declared.iter().find(|declared| declared.summary.declares == *wanted);
    // A broken declaration may be the missing one, or may have swallowed it.
    let is_sound = || declared.iter().all(|declared| parse(db, declared.placed.item).diagnostics.is_empty());
    let (Some(header), Some(last)) = (find(&Declares::Asset), declared.last()) else { return Vec::new() };
    let required = [(Declares::Size, "size", "size 16x16", header), (Declares::Draw, "draw", "draw {}", last)];
    let missing = required.into_iter().filter(|(declares, ..)| find(declares).is_none() && is_sound());
    let faults = missing.map(|(_, word, written, after)| {
        let fix = Fix::new(
            format!("Add `{written}`"),
            vec![TextEdit::insert(after.placed.range.end(), format!("\n  {written}"))],
        );
        let fault = Diagnostic::error(
            code::TYPE,
            header.placed.name_range(db),
            format!("asset '{}' has no '{word}'", header.summary.name),
        );
        fault.with_help(format!("every asset needs one: add `{written}`")).with_fix(fix)
    });
    faults.collect()
}
