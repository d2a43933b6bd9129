//! The canonical layout. It changes space, case and `end` lines, and never a word or its place.

use retablo_base::{TextRange, TextSize};

use crate::file::{Analysis, Placed};
use crate::grammar::Role;
use crate::syntax::{self, Head, Line, Token};

const INDENT: &str = "  ";

pub fn format(analysis: &Analysis, text: &str) -> String {
    let mut code = analysis.items.iter().flat_map(rewritten).peekable();
    let mut page = Page::default();
    for (range, line) in syntax::lines(text) {
        match code.next_if(|code| code.start == range.start()) {
            Some(code) => page.code(code, line),
            None => page.remark(line),
        }
    }
    page.finish()
}

/// A line of code in its new form.
struct Code {
    start: TextSize,
    indentation: String,
    /// All that follows the indentation. Of an `end`, only its comment is left.
    text: String,
}

fn rewritten(placed: &Placed) -> impl Iterator<Item = Code> {
    let Placed { range, item, checked } = placed;
    // A line with an error stays as it is, so the blocks around it must keep their shape too.
    let is_sound = checked.roles.iter().all(Option::is_some);
    let mut block_ends: Vec<usize> = Vec::new();
    item.lines.iter().zip(&checked.roles).enumerate().map(move |(index, (line, roles))| {
        while block_ends.pop_if(|end| *end <= index).is_some() {}
        let indentation = if is_sound { INDENT.repeat(block_ends.len()) } else { item.indentation(line).to_owned() };
        block_ends.push(line.block_end);
        let comment = item.text[TextRange::new(line.code().end(), line.whole.end())].trim();
        let text = match roles {
            None => item.text[TextRange::new(line.code().start(), line.whole.end())].to_owned(),
            Some(_) if is_sound && line.head == Head::End => comment.to_owned(),
            Some(roles) if comment.is_empty() => spaced(line, roles),
            Some(roles) => format!("{}  {comment}", spaced(line, roles)),
        };
        Code { start: range.start() + line.whole.start(), indentation, text }
    })
}

fn spaced(line: &Line, roles: &[Role]) -> String {
    let tokens = &line.tokens;
    let touches_next =
        |index: usize| tokens.get(index + 1).is_some_and(|next| next.range.start() == tokens[index].range.end());
    let is_tight_slash =
        |index: usize| &*tokens[index].text == "/" && index > 0 && touches_next(index - 1) && touches_next(index);
    let hugs = |index: usize, token: &Token| {
        let before = index - 1;
        matches!(&*token.text, ":" | "," | ")")
            || &*tokens[before].text == "("
            || (&*token.text == "(" && roles[before] == Role::NewName)
            || roles[before] == Role::Sign
            || is_tight_slash(before)
            || is_tight_slash(index)
    };
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && !hugs(index, token) {
            text.push(' ');
        }
        text += &token.text;
    }
    text
}

/// The text being written. Comments wait for the next line of code, which helps to place them.
#[derive(Default)]
struct Page<'a> {
    text: String,
    remarks: Vec<&'a str>,
    /// The blocks that are open, each as its width in the old text and its indentation in the new.
    levels: Vec<(usize, String)>,
}

impl<'a> Page<'a> {
    /// A blank line, or a comment alone.
    fn remark(&mut self, line: &'a str) {
        self.remarks.push(line);
    }

    fn code(&mut self, code: Code, old: &str) {
        let width = syntax::indent_width(old);
        self.flush(width, &code.indentation);
        self.levels.retain(|(open, indentation)| *open < width && indentation.len() < code.indentation.len());
        if !code.text.is_empty() {
            self.push(&code.indentation, &code.text);
        }
        self.levels.push((width, code.indentation));
    }

    /// A comment goes with the next line, unless it is indented into a block that ends before that line.
    fn flush(&mut self, next_width: usize, next: &str) {
        for remark in std::mem::take(&mut self.remarks) {
            let width = syntax::indent_width(remark);
            let level = self.levels.iter().rfind(|(open, _)| next_width < *open && *open <= width);
            let indentation = level.map_or(next, |(_, indentation)| indentation.as_str());
            let indentation = if indentation.len() > next.len() { indentation } else { next }.to_owned();
            match remark.trim() {
                "" if self.text.is_empty() || self.text.ends_with("\n\n") => {}
                "" => self.text.push('\n'),
                comment => self.push(&indentation, comment),
            }
        }
    }

    fn push(&mut self, indentation: &str, line: &str) {
        self.text.extend([indentation, line, "\n"]);
    }

    fn finish(mut self) -> String {
        self.flush(0, "");
        if self.text.ends_with("\n\n") {
            self.text.pop();
        }
        self.text
    }
}
