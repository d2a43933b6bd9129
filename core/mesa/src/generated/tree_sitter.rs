//! The tables of the tree-sitter grammar's scanner: the parser's own programs, written as C.
//! `grammars/mesa/src/symbols.h` has their types.

use std::cmp::Reverse;
use std::fmt::Write;

use expect_test::expect_file;

use crate::syntax::grammar::{Form, Literal, Op, grammar};
use crate::syntax::token::Tokens;
use crate::syntax::{Kind, Place, Role};
use crate::text::is_capitals;

const WIDTH: usize = 120;
/// The vocabularies that the scanner names in its own code.
const NAMED_LISTS: [&str; 5] = ["FRENTE", "HORA", "LUGAR", "NOMBRE_SECCION", "PALABRA_RESERVADA"];

#[test]
fn the_tree_sitter_tables_are_fresh() {
    expect_file![format!("{}/grammars/mesa/src/forms.h", super::ROOT)].assert_eq(&header());
}

#[derive(Default)]
struct Tables {
    /// Each with its name. Together they are `LITERALS`.
    lists: Vec<(String, Vec<String>)>,
    program: String,
    instructions: usize,
    forms: Vec<String>,
    runs: String,
}

fn header() -> String {
    let (steps, mut tables) = (grammar(), Tables::default());
    tables.step("MARK", &[(&steps.mark, "STRAY")]);
    tables.step("DIRECTIVE", &[(&steps.directive, "DIRECTIVE"), (&steps.prefix, "PREFIX")]);
    tables.step("SPEECH", &[(&steps.speech, "DIRECTIVE")]);
    tables.step("KEYWORD", &[(&steps.keyword, "DECLARATION")]);
    tables.step("PHRASE", &[(&steps.phrase, "PHRASE")]);
    tables.step("OWN_ACTION", &[(&steps.own_action, "PHRASE")]);
    tables.step("STRANGER", &[(&steps.stranger, "DIALOGUE")]);
    tables.step("SETTINGS", &[(&steps.settings, "SETTING")]);
    tables.step("CAST_SECTION", &[(&steps.cast_section, "DECLARATION")]);
    tables.step("BESTIARY_SECTION", &[(&steps.bestiary_section, "DECLARATION")]);
    for name in NAMED_LISTS {
        tables.named_list(name, crate::spec::vocabulary(name).spellings());
    }
    let chapter = steps.mark.iter().filter(|form| form.kind == Kind::ChapterHead).flat_map(|form| &form.program);
    let keywords = chapter.filter_map(|step| match &step.op {
        Op::Keyword(literal) if !step.quiet && literal.spelling != "a" => Some(literal.spelling),
        _ => None,
    });
    tables.named_list("CHAPTER_KEYWORDS", keywords);

    let Tables { lists, program, forms, runs, .. } = tables;
    let quoted = |words: &[String]| words.iter().map(|word| format!("\"{word}\",")).collect::<Vec<_>>();
    let mut literals = String::new();
    for (name, words) in &lists {
        literals += &if name.is_empty() { String::new() } else { format!("  // {name}\n") };
        literals += &filled(&quoted(words));
    }
    format!(
        "// Generated from spec/mesa/. `UPDATE_EXPECT=1 cargo test --workspace` refreshes it.\n\n\
         #ifndef MESA_FORMS_H_\n#define MESA_FORMS_H_\n\n#include \"symbols.h\"\n\n{runs}\n\
         static const Form FORMS[] = {{\n{}}};\n\n\
         static const Instruction PROGRAM[] = {{\n{program}}};\n\n\
         static const char *const LITERALS[] = {{\n{literals}}};\n\n#endif\n",
        filled(&forms)
    )
}

impl Tables {
    /// Each group comes with the node of its lines.
    fn step(&mut self, name: &str, groups: &[(&'static [Form], &str)]) {
        let first = self.forms.len();
        for (forms, node) in groups {
            forms.iter().for_each(|form| self.form(form, node));
        }
        writeln!(self.runs, "static const Run {name}_FORMS = {{{first}, {}}};", self.forms.len() - first).unwrap();
    }

    fn form(&mut self, form: &'static Form, node: &str) {
        let node = match form.kind {
            Kind::Event => "EVENT",
            Kind::Dialogue => "DIALOGUE",
            Kind::Shout => "SHOUT",
            Kind::Inside => "INSIDE_HEAD",
            _ => node,
        };
        let traits = [
            ("IN_CAPITALS", form.openers().iter().any(|keyword| is_capitals(keyword.spelling))),
            ("OF_CLIP", form.place == Place::Clip),
            ("BRINGS_AN_ACTOR", matches!(form.kind, Kind::Puppet | Kind::Drawing | Kind::Backdrop | Kind::Foreground)),
        ];
        let traits: Vec<&str> = traits.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect();
        let traits = if traits.is_empty() { "0".to_owned() } else { traits.join(" | ") };
        self.forms.push(format!("{{{node}, {traits}, {}}},", self.instructions));
        let program: Vec<String> = form.program.iter().map(|step| self.instruction(&step.op)).collect();
        self.instructions += program.len();
        write!(self.program, "  // {:?}\n{}", form.kind, filled(&program)).unwrap();
    }

    fn instruction(&mut self, op: &Op) -> String {
        let spelling = |literal: &Literal| literal.spelling;
        let (op, symbol, (operand, count)) = match op {
            Op::Keyword(literal) => ("WORDS", "KEYWORD", self.list("", [literal.spelling])),
            Op::Words(choice) => {
                let name = &choice.vocabulary.name;
                ("WORDS", word_node(name), self.list(name, choice.members().map(spelling)))
            }
            Op::Unless(choice) => ("UNLESS", "0", self.list(&choice.vocabulary.name, choice.members().map(spelling))),
            Op::Mark(mark) => ("MARK", "OTHER_MARK", self.list("", [*mark])),
            Op::Slot(role, shape) => {
                return format!("{{OP_SLOT, {}, SHAPE_{}, 0}},", slot_node(*role), format!("{shape:?}").to_uppercase());
            }
            Op::Split(other) => ("SPLIT", "0", (*other, 0)),
            Op::Jump(target) => ("JUMP", "0", (*target, 0)),
            Op::ColonAhead => ("COLON_AHEAD", "0", (0, 0)),
            Op::Commit => ("COMMIT", "0", (0, 0)),
            Op::End => ("END", "0", (0, 0)),
            Op::Done => ("DONE", "0", (0, 0)),
        };
        format!("{{OP_{op}, {symbol}, {operand}, {count}}},")
    }

    fn named_list<'a>(&mut self, name: &str, spellings: impl IntoIterator<Item = &'a str>) {
        let (first, count) = self.list(name, spellings);
        writeln!(self.runs, "static const Run {name} = {{{first}, {count}}};").unwrap();
    }

    /// Where some words start in `LITERALS`, and how many they are. Those of most tokens come first.
    fn list<'a>(&mut self, name: &str, spellings: impl IntoIterator<Item = &'a str>) -> (usize, usize) {
        let keys = |spelling: &str| -> Vec<String> {
            Tokens::new(spelling, 0..spelling.len()).list.into_iter().map(|token| token.key).collect()
        };
        let mut words: Vec<String> = spellings.into_iter().map(|spelling| keys(spelling).join(" ")).collect();
        words.sort_by_key(|word| (Reverse(word.matches(' ').count()), word.clone()));
        words.dedup();
        let (index, count) = (self.lists.iter().position(|(_, known)| *known == words), words.len());
        let first = self.lists[..index.unwrap_or(self.lists.len())].iter().map(|(_, known)| known.len()).sum();
        if index.is_none() {
            self.lists.push((name.to_owned(), words));
        }
        (first, count)
    }
}

fn word_node(vocabulary: &str) -> &'static str {
    match vocabulary {
        "PREPOSICION" | "RELACION" => "PREPOSITION",
        "NOMBRE_SECCION" => "KEYWORD",
        "EVENTO" | "ACCION_FICHA" | "GESTO_MARCA" | "ORDEN_TRUCA" => "VERB",
        _ if vocabulary.starts_with("VERBO_") => "VERB",
        _ => "WORD",
    }
}

fn slot_node(role: Role) -> &'static str {
    match role {
        Role::Subject | Role::Object | Role::Name => "NAME",
        Role::Speaker | Role::Alias => "SPEAKER",
        Role::Verb => "VERB",
        Role::Id => "ID",
        Role::Title | Role::Scene => "TITLE",
        Role::Path => "PATH",
        Role::Sound | Role::Cue => "SOUND",
        Role::Number | Role::Time | Role::Epoch => "NUMBER",
        Role::Argument | Role::Value => "ARGUMENT",
        Role::Parameter => "PARAMETER",
        _ => "TEXT",
    }
}

/// Indented lines, each with as many items as fit.
fn filled(items: &[String]) -> String {
    let (mut text, mut line) = (String::new(), " ".to_owned());
    for item in items {
        if line.len() + item.len() >= WIDTH {
            text += &(std::mem::replace(&mut line, " ".to_owned()) + "\n");
        }
        line += &format!(" {item}");
    }
    text + &line + "\n"
}
