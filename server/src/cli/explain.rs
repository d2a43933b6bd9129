//! `retablo explain`.

use std::path::Path;

use retablo_analysis::{Document, Explained, LanguageId, Workspace};
use retablo_base::{Account, Cancel, RunOptions, Source};

use super::targets::Target;
use super::{Exit, Failure, print, terminal};

#[derive(clap::Args)]
pub struct Options {
    /// A word, a line of source, a diagnostic code, or FILE:LINE
    #[arg(required = true, value_name = "SUBJECT")]
    words: Vec<String>,
    /// Ask this language alone: ips, motion or mesa
    #[arg(long, value_name = "L", value_parser = parse_language)]
    language: Option<LanguageId>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<Exit, Failure> {
    let subject = options.words.join(" ");
    let sections = match file_and_line(subject.trim()) {
        Some((path, line)) => explain_line(workspace, &Target::named(path)?, line)?,
        None => explain_subject(workspace, subject.trim(), options.language)?,
    };
    print(format_args!("{}\n", sections.join("\n\n")))?;
    Ok(Exit::Fine)
}

/// A column may follow, as it does in a place copied from a diagnostic.
pub fn file_and_line(subject: &str) -> Option<(&Path, u32)> {
    let mut splits = subject.rmatch_indices(':').take(2).map(|(at, _)| (Path::new(&subject[..at]), &subject[at + 1..]));
    let (path, place) = splits.find(|(path, _)| Document::from_path(path).is_some())?;
    Some((path, place.split(':').next()?.parse().ok()?))
}

fn explain_line(workspace: &Workspace, target: &Target, line: u32) -> Result<Vec<String>, Failure> {
    target.source_only("explain a line of")?;
    let document = &target.document;
    let (source, explained) =
        workspace.ask(|analysis| (analysis.source(document), analysis.explain_line(document, line)));
    let source = source.map_err(|unreadable| target.cannot_read(&unreadable))?;
    let mut explanations = explained.ok_or_else(|| Failure(format!("{} has no line {line}", target.name)))?;
    if explanations.is_empty() {
        return Ok(vec![terminal::printable(&format!("Line {line} of {} has nothing to explain.", target.name))]);
    }
    if let Some(account) = account(workspace, document, &source, line) {
        account.add_to(&mut explanations, &source);
    }
    Ok(explanations.iter().map(|one| terminal::explanation(Some(document.language()), one)).collect())
}

/// It is asked at the end of the line, so that `rex: wave` tells of the move and not of the turn.
fn account(workspace: &Workspace, document: &Document, source: &Source, line: u32) -> Option<Account> {
    let work = workspace.ask(|analysis| analysis.has_accounts(document).then(|| analysis.work(document))?)?;
    work.run(&RunOptions::default(), &Cancel::default()).ok()?.account(source.line_range(line - 1)?.end())
}

fn explain_subject(workspace: &Workspace, subject: &str, only: Option<LanguageId>) -> Result<Vec<String>, Failure> {
    let languages = only.map_or([&LanguageId::ALL[..], &[LanguageId::Wgsl]].concat(), |language| vec![language]);
    let known = match workspace.ask(|analysis| analysis.explain(subject, &languages)) {
        Explained::Known(known) => known,
        Explained::Unknown { nearest } => {
            let guesses: Vec<String> = nearest.iter().map(|word| format!("`{word}`")).collect();
            let hint =
                if guesses.is_empty() { String::new() } else { format!("; did you mean {}?", guesses.join(" or ")) };
            return Err(Failure(format!("`{subject}` is no word, code or line that retablo knows{hint}")));
        }
    };
    let sections = known.iter().map(|(language, explanation)| {
        let label = language.filter(|_| only.is_none()).map(|language| format!("[.{}] ", language.name()));
        label.unwrap_or_default() + &terminal::explanation(*language, explanation)
    });
    Ok(sections.collect())
}

fn parse_language(name: &str) -> Result<LanguageId, &'static str> {
    LanguageId::from_name(name.trim_start_matches('.')).ok_or("the languages are ips, motion and mesa")
}
