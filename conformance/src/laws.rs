//! What holds for every text in every language.

use retablo_base::testing::Project;
use retablo_base::{Diagnostic, Language, TextRange, TextSize, apply_edits, offset};

use crate::subject::Subject;
use crate::{Verdict, editor_laws, require, require_equal};

/// Position requests are tried at about this many places in each case.
const POSITIONS: usize = 24;

pub fn check(subject: &mut Subject<'_>, text: &str) -> Verdict {
    let diagnostics = subject.diagnostics();
    check_ranges(&diagnostics, text)?;
    subject.ask(editor_laws::check_file)?;
    let cursors = text.char_indices().map(|(at, _)| at).step_by(text.len() / POSITIONS + 1).chain([text.len()]);
    for cursor in cursors {
        check_position(subject, text, offset(cursor))?;
    }
    let formatted = check_formatting(subject)?;
    require_equal("codes after formatting", &codes(&subject.diagnostics()), &codes(&diagnostics))
        .map_err(|reason| format!("{reason}\n      formatted {formatted:?}"))?;
    check_fixes(subject, &diagnostics, text)
}

/// Types `text` from its start, stopping every `step` characters, and panics if a law is broken
/// at any of those half-typed states.
pub fn check_half_typed(project: Project, language: &dyn Language, text: &str, step: usize) {
    let mut subject = Subject::new(project, language, None);
    for (end, _) in text.char_indices().step_by(step) {
        let typed = &text[..end];
        subject.write(typed);
        let verdict = check_ranges(&subject.diagnostics(), typed)
            .and_then(|()| subject.ask(editor_laws::check_file))
            .and_then(|()| check_position(&mut subject, typed, offset(end)))
            .and_then(|()| check_formatting(&mut subject));
        if let Err(reason) = verdict {
            panic!("{reason}\nafter typing:\n{typed}");
        }
    }
}

/// Makes every position request at every offset of `text`, and panics if a law is broken.
pub fn check_every_position(project: Project, language: &dyn Language, text: &str) {
    let mut subject = Subject::new(project, language, None);
    subject.write(text);
    let mut cursors = text.char_indices().map(|(at, _)| offset(at)).chain([offset(text.len())]);
    let verdict = subject.ask(editor_laws::check_file).and_then(|()| {
        cursors.try_for_each(|cursor| {
            subject.ask(|language, db, file| language.illustration(db, file, cursor));
            check_position(&mut subject, text, cursor)
        })
    });
    if let Err(reason) = verdict {
        panic!("{reason}\nin:\n{text}");
    }
}

fn check_ranges(diagnostics: &[Diagnostic], text: &str) -> Verdict {
    for diagnostic in diagnostics {
        let edits = diagnostic.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.range);
        let related = diagnostic.related.iter().filter(|related| related.path.is_none()).map(|related| related.range);
        let sound = edits.chain(related).chain([diagnostic.range]).all(|range| slice(text, range).is_some());
        require(sound, || format!("a range is outside the text: {diagnostic:?}"))?;
    }
    Ok(())
}

fn check_position(subject: &mut Subject<'_>, text: &str, cursor: TextSize) -> Verdict {
    subject.ask(|language, db, file| editor_laws::check_position(language, db, file, cursor))?;
    for completion in subject.completions(cursor) {
        let on_one_line = slice(text, completion.range).is_some_and(|replaced| !replaced.contains('\n'));
        let sound = on_one_line && completion.range.contains_inclusive(cursor);
        require(sound, || format!("{:?} at {cursor:?} replaces {:?}", completion.label, completion.range))?;
    }
    let Some(hover) = subject.hover(cursor) else { return Ok(()) };
    let sound = slice(text, hover.range).is_some() && hover.range.contains_inclusive(cursor);
    require(sound, || format!("the hover at {cursor:?} covers {:?}", hover.range))
}

/// Leaves the formatted text in the subject, and returns it.
fn check_formatting(subject: &mut Subject<'_>) -> Result<String, String> {
    let formatted = subject.format();
    subject.write(&formatted);
    require_equal("formatted twice", &subject.format(), &formatted)?;
    Ok(formatted)
}

/// A fix may uncover the next fault of its line, but its own must be gone.
fn check_fixes(subject: &mut Subject<'_>, diagnostics: &[Diagnostic], text: &str) -> Verdict {
    let alike = |list: &[Diagnostic], one: &Diagnostic| {
        list.iter().filter(|other| (other.code, &other.message) == (one.code, &one.message)).count()
    };
    for diagnostic in diagnostics {
        for fix in &diagnostic.fixes {
            subject.write(&apply_edits(text, &fix.edits));
            let mended = alike(&subject.diagnostics(), diagnostic) < alike(diagnostics, diagnostic);
            require(mended, || format!("{:?} does not mend {:?}", fix.title, diagnostic.message))?;
        }
    }
    Ok(())
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    let mut codes: Vec<_> = diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
    codes.sort_unstable();
    codes
}

pub fn slice(text: &str, range: TextRange) -> Option<&str> {
    text.get(std::ops::Range::<usize>::from(range))
}
