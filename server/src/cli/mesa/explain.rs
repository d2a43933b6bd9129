//! `mesa explica`.

use std::path::Path;

use retablo_analysis::{Explained, LanguageId, Workspace};
use retablo_base::Explanation;

use super::pliego::Pliego;
use super::wording::{say, words};
use crate::cli::explain::file_and_line;
use crate::cli::{Failure, print, terminal};

#[derive(clap::Args)]
pub struct Options {
    // A scene's head starts with two hyphens.
    #[arg(required = true, allow_hyphen_values = true, value_name = words("QUÉ", "SUBJECT"))]
    #[arg(help = words("Una palabra, una línea, un código como E012, o PLIEGO:LÍNEA", "A word, a line, a code such as E012, or PLIEGO:LINE"))]
    subject: Vec<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<(), Failure> {
    // Taking hyphens makes it take the program's own flag too.
    let is_flag = |word: &&String| *word == "--lang" || word.starts_with("--lang=");
    let subject: Vec<&str> = options.subject.iter().take_while(|word| !is_flag(word)).map(String::as_str).collect();
    let subject = subject.join(" ");
    let explanations = match file_and_line(subject.trim()) {
        Some((path, line)) => of_line(workspace, path, line)?,
        None => of_subject(workspace, subject.trim())?,
    };
    print(format_args!("{}\n", explanations.join("\n\n").trim_end()))
}

fn shown(explanation: &Explanation) -> String {
    terminal::explanation(Some(LanguageId::Mesa), explanation)
}

fn of_line(workspace: &Workspace, path: &Path, line: u32) -> Result<Vec<String>, Failure> {
    let Pliego { target, .. } = Pliego::open(workspace, path)?;
    let name = terminal::printable(&target.name);
    match workspace.ask(|analysis| analysis.explain_line(&target.document, line)).as_deref() {
        None => Err(Failure(say!("{name} no tiene línea {line}", "{name} has no line {line}"))),
        Some([]) => Ok(vec![say!(
            "En la línea {line} de {name} no hay nada que explicar.",
            "Line {line} of {name} has nothing to explain.",
        )]),
        Some(explanations) => Ok(explanations.iter().map(shown).collect()),
    }
}

fn of_subject(workspace: &Workspace, subject: &str) -> Result<Vec<String>, Failure> {
    let explain = |subject| workspace.ask(|analysis| analysis.explain(subject, &[LanguageId::Mesa]));
    // The standard writes `mesa explica «X»`, and a shell leaves those quotes on.
    let quoted = subject.strip_prefix('«').and_then(|rest| rest.strip_suffix('»'));
    let inside = quoted.filter(|inside| is_balanced(inside)).map(explain);
    match inside.filter(|inside| matches!(inside, Explained::Known(_))).unwrap_or_else(|| explain(subject)) {
        Explained::Known(known) => Ok(known.iter().map(|(_, explanation)| shown(explanation)).collect()),
        Explained::Unknown { nearest } => {
            let guesses = nearest.iter().map(|word| format!("«{word}»")).collect::<Vec<_>>().join(words(" o ", " or "));
            let hint = match nearest.is_empty() {
                true => {
                    say!("`retablo mesa chuleta --entera` las muestra", "`retablo mesa chuleta --entera` shows them")
                }
                false => say!("¿quisiste decir {guesses}?", "did you mean {guesses}?"),
            };
            Err(Failure(say!(
                "«{subject}» no es una palabra de Tórculo; {hint}",
                "«{subject}» is none of Tórculo's words; {hint}",
            )))
        }
    }
}

/// Not so of what lies between the outer quotes of `«A» se funde en «B»`.
fn is_balanced(text: &str) -> bool {
    text.chars().find(|c| "«»".contains(*c)) != Some('»')
}
