//! Says of an error what changed from 0.6 to 0.7, and mends the whole file.

use retablo_base::{Db, Diagnostic, File, Fix, TextEdit, TextRange, offset};
use rustc_hash::FxHashSet;

use super::words::Words;
use crate::imports::imports;
use crate::items::{Declares, items, summaries};
use crate::syntax::Kind;
use crate::{code, spec};

/// `declarations` are the reserved words that are taken for names.
pub(super) fn explain(
    db: &dyn Db,
    file: File,
    words: &Words<'_>,
    declarations: &[TextRange],
    diagnostics: &mut Vec<Diagnostic>,
) {
    for word in &spec::versions().reserved {
        reserved_name(words, word, declarations, diagnostics);
    }
    if imports(db, file).any(|import| import.alias == "surface") {
        surface_alias(words, diagnostics);
    }
    let draw = summaries(db, file).iter().position(|summary| summary.declares == Declares::Draw);
    let draw = draw.map(|position| items(db, file).placed[position].range);
    for [keyword, value] in &spec::versions().selectors {
        selector(words, keyword, value, draw, diagnostics);
    }
}

fn rename(words: &Words<'_>, word: &str, uses: impl Iterator<Item = usize>) -> Fix {
    let mut name = format!("{word}_");
    while words.occurrences(&name).next().is_some() {
        name.push('_');
    }
    let edits = uses.map(|at| TextEdit::replace(words.range(at, at), &name)).collect();
    Fix::new(format!("Rename it to `{name}` throughout"), edits)
}

/// One message for the word, at its first declaration.
fn reserved_name(words: &Words<'_>, word: &str, declarations: &[TextRange], diagnostics: &mut Vec<Diagnostic>) {
    let declared = declarations.iter().filter(|&&name| words.text[name] == *word);
    let declared: Vec<usize> = declared.map(|name| words.position(name.start())).collect();
    let Some(first) = declared.first().map(|&at| words.range(at, at)) else { return };
    let is_helper = declared.iter().any(|&at| words.kind(at, 1) == Kind::OpenParen);
    let is_public = |&at: &usize| matches!(words.word(at, -2), "input" | "output") || words.word(at, -3) == "output";
    let is_public = declared.iter().any(is_public);
    let is_parts =
        |at| words.kind(at, -1) == Kind::Dot || words.labelled_call(at).is_some_and(|call| call.ends_with(".draw"));
    let uses = words
        .occurrences(word)
        .filter(|&at| declared.binary_search(&at).is_ok() || !is_parts(at) && !is_keyword(words, at, is_helper));
    let uses: Vec<usize> = uses.collect();
    // A line that takes the word for a name is misread, so what else is said of it cannot be trusted.
    let lines: FxHashSet<usize> = uses.iter().map(|&at| words.line(at)).collect();
    diagnostics.retain(|&Diagnostic { range, .. }| {
        let is_declaration = declarations.binary_search_by_key(&range.start(), |name| name.start()).is_ok();
        range == first
            || is_declaration && words.text[range] != *word
            || !lines.contains(&words.line(words.position(range.start())))
    });
    let Some(fault) = diagnostics.iter_mut().find(|diagnostic| diagnostic.range == first) else { return };
    let advice =
        if is_public { "rename it here, and in the games and the assets that use it" } else { "choose another name" };
    fault.help = Some(format!("`{word}` is a reserved word since 0.7; {advice}"));
    fault.fixes.push(rename(words, word, uses.into_iter()).certain_if(!is_public));
}

/// Whether a word that the file also takes for a name has the language's meaning here.
fn is_keyword(words: &Words<'_>, at: usize, is_helper: bool) -> bool {
    let word = |step| words.word(at, step);
    let is_type = matches!(word(-1), "const" | "output" | "->" | ":") || (word(-2), word(-1)) == ("list", "<");
    let is_value = matches!(word(-1), "=" | "(" | "," | "[" | "return" | "with");
    let is_operand = is_value || matches!(words.kind(at, -1), Kind::Operator | Kind::DotDot) || word(-1) == "to";
    let declares = !is_operand && words.kind(at, 1).is_word() && !words.starts_line(at, 1);
    let is_own_call = is_helper && word(1) == "(";
    match word(0) {
        "const" => declares,
        "to" | "with" => {
            let is_statement = matches!(word(1), "=" | ".") || is_own_call && words.starts_line(at, 0);
            let follows_value =
                words.kind(at, -1).ends_operand() || words.kind(at, -1) == Kind::Reserved && !is_operand;
            follows_value && !is_statement
        }
        "distribution" => is_type || declares && word(2) == "=",
        "layer" => is_type || declares && matches!(word(2), "=" | "{" | "("),
        "mask" => {
            is_type
                || declares && word(2) == "="
                || word(1) == "." && spec::builtin(&format!("mask.{}", word(2))).is_some()
        }
        "weighted" | "density" => is_value && word(1) == "{",
        _ => word(1) == "<" && word(3).starts_with('>') || word(1) == "(" && !is_own_call,
    }
}

fn surface_alias(words: &Words<'_>, diagnostics: &mut [Diagnostic]) {
    let is_alias = |at| words.word(at, -1) == "import";
    let is_use =
        |&at: &usize| is_alias(at) || words.kind(at, 1) == Kind::Dot && matches!(words.word(at, 2), "draw" | "outputs");
    let Some(alias) = words.occurrences("surface").find(|&at| is_alias(at)) else { return };
    if let Some(fault) = diagnostics.iter_mut().find(|diagnostic| diagnostic.range == words.range(alias, alias)) {
        fault.fixes.push(rename(words, "surface", words.occurrences("surface").filter(is_use)).certain_if(true));
    }
}

/// `variants 4`, and the `v` that `draw` used to be given.
fn selector(words: &Words<'_>, keyword: &str, value: &str, draw: Option<TextRange>, diagnostics: &mut Vec<Diagnostic>) {
    let input = format!("input i32 {value} = 0");
    let unknown = format!("unknown name '{value}'");
    let is_read = |diagnostic: &Diagnostic| {
        diagnostic.message == unknown && draw.is_some_and(|draw| draw.contains_range(diagnostic.range))
    };
    let Some(at) = words.occurrences(keyword).find(|&at| words.kind(at, 1) == Kind::Integer) else {
        // With no count declared it may as well be a slip, so other advice comes first.
        let Some((read, draw)) = diagnostics.iter_mut().find(|diagnostic| is_read(diagnostic)).zip(draw) else {
            return;
        };
        let text = &words.text[draw];
        let margin = &text[..text.len() - text.trim_start().len()];
        let declaration = format!("{margin}{input}{}", if margin.is_empty() { " " } else { "\n" });
        read.help = read.help.take().map(|help| format!("{help}; 0.6 gave `draw` a `{value}`, which is now an input"));
        return read
            .fixes
            .push(Fix::new(format!("Declare `{input}`"), vec![TextEdit::insert(draw.start(), declaration)]));
    };
    let (name, whole) =
        (words.range(at, at), words.range(at, at + 1 + usize::from(words.kind(at, 2) == Kind::Semicolon)));
    let is_used = draw.is_some_and(|draw| is_left_undeclared(words, value, draw));
    diagnostics.retain(|diagnostic| !is_read(diagnostic) && diagnostic.range != name);
    let fix = if is_used {
        Fix::replace(format!("Write `{input}`"), whole, &input)
    } else {
        Fix::new("Remove it", vec![TextEdit::delete(with_its_line(words.text, whole))])
    };
    let fault = Diagnostic::error(code::EXPECTED, name, format!("'{keyword}' left the language in 0.7"));
    let help = format!("a choice is an ordinary input, as `{input}`, and nothing checks its range");
    diagnostics.push(fault.with_help(help).with_fix(fix.certain_if(true)));
}

/// Whether `draw` reads a name that nothing declares. Its errors cannot tell, since a syntax error hides them.
fn is_left_undeclared(words: &Words<'_>, name: &str, draw: TextRange) -> bool {
    let (mut is_read, mut is_declared) = (false, false);
    for at in words.occurrences(name).filter(|&at| words.kind(at, -1) != Kind::Dot && words.labelled_call(at).is_none())
    {
        let (is_in_draw, is_given_value) =
            (draw.contains_range(words.range(at, at)), matches!(words.word(at, 1), "=" | "in"));
        is_read |= is_in_draw;
        is_declared |= is_given_value && (is_in_draw || matches!(words.word(at, -2), "input" | "const"));
    }
    is_read && !is_declared
}

/// The whole line, if the range is all that is on it.
fn with_its_line(text: &str, range: TextRange) -> TextRange {
    let before = text[..range.start().into()].trim_end_matches([' ', '\t']);
    let is_alone = before.ends_with('\n') && text[range.end().into()..].starts_with('\n');
    if is_alone { TextRange::new(offset(before.len()), range.end() + offset(1)) } else { range }
}
