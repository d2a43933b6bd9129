//! Parses the lines of one item, with what spans them: section blocks, `dentro:`, the colophon,
//! and whether each line is where it may be.

use retablo_base::{Diagnostic, Fix, Locale, TextEdit, range};

use super::classify::Classifier;
use super::grammar::{Form, grammar};
use super::names::{Names, Speakers};
use super::rows::{LONGEST_ROW, Row, block, rows};
use super::suggest::{change, shown};
use super::wording::{Example, taught};
use super::{ItemKind, Kind, Line, Parsed, Part, Phrase, Place, Role};
use crate::text::{nfc, say, trim};

const ENDING: Example<'_> = Example::Lines("== FIN ===", "> silencio 2");

/// Parses an imported section, given its name normalized. The file may wrap it in `#NAME … #FIN`.
pub fn parse_section(section: &str, text: &str, locale: Locale) -> Parsed {
    let names = Names { speakers: &Speakers::new(), placed: &|_| None };
    let classifier = Classifier { names: &names, locale, servilleta: false, in_preamble: true, on_trial: false };
    let mut parser = Parser::new(text, ItemKind::Preamble, classifier);
    for (index, row) in rows(text).iter().enumerate() {
        parser.row = index;
        parser.section_row(row, section);
    }
    parser.finish()
}

pub(crate) fn parse_item(text: &str, kind: ItemKind, classifier: Classifier<'_>) -> Parsed {
    let mut parser = Parser::new(text, kind, classifier);
    let rows = rows(text);
    while let Some(row) = rows.get(parser.row) {
        match kind {
            _ if row.text.len() > LONGEST_ROW => parser.overlong_row(row),
            ItemKind::End if parser.row > 0 => parser.colophon_row(row),
            ItemKind::Sentence if parser.row == 0 => parser.push(text_line(Kind::Prose, Place::Clip, row)),
            _ if row.opens_block() => parser.block(&rows[parser.row..]),
            _ => parser.row(row),
        }
        parser.row += 1;
    }
    parser.finish()
}

/// The forms of the lines of a section, given its name normalized. A reserved one has none.
pub(crate) fn section_forms(section: &str) -> &'static [Form] {
    match section {
        "taller" | "mano" => &grammar().settings,
        "reparto" => &grammar().cast_section,
        "bestiario" => &grammar().bestiary_section,
        _ => &[],
    }
}

struct Parser<'a> {
    text: &'a str,
    kind: ItemKind,
    classifier: Classifier<'a>,
    row: usize,
    /// The indentation of each `dentro:` that is open.
    nesting: Vec<usize>,
    parsed: Parsed,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, kind: ItemKind, classifier: Classifier<'a>) -> Self {
        Self { text, kind, classifier, row: 0, nesting: Vec::new(), parsed: Parsed::default() }
    }

    fn finish(self) -> Parsed {
        let declares = |line: &Line| {
            matches!(line.kind(), Kind::Cast | Kind::Character | Kind::Puppet | Kind::Bestiary | Kind::Import)
        };
        Parsed { declares: self.parsed.lines.iter().any(declares), ..self.parsed }
    }

    fn push(&mut self, line: Line) {
        self.parsed.lines.push(Line { row: self.row as u32, ..line });
    }

    fn row(&mut self, row: &Row<'_>) {
        let depth = self.nesting.partition_point(|&owner| owner < row.width());
        if row.text.is_empty() {
            return self.nesting.clear();
        }
        if let Some(comment) = comment(row) {
            return self.push(Line { depth: depth as u32, ..comment });
        }
        self.nesting.truncate(depth);
        for column in self.classifier.columns(self.text, row.range()) {
            let reported = self.parsed.diagnostics.len();
            let mut line = self.classifier.line(self.text, column, &mut self.parsed.diagnostics);
            // Where a line cannot be, what else is wrong with it does not matter.
            let is_unread =
                self.parsed.diagnostics[reported..].iter().any(|found| matches!(found.code, "E001" | "E023"));
            if let Some(misplaced) = self.misplaced(&line).filter(|_| !is_unread) {
                self.parsed.diagnostics.truncate(reported);
                self.parsed.diagnostics.push(misplaced);
                line.faulty = true;
            }
            if line.kind() == Kind::Inside {
                self.nesting.push(row.width());
            }
            self.push(Line { depth: depth as u32, ..line });
        }
    }

    fn overlong_row(&mut self, row: &Row<'_>) {
        let (locale, start, limit) = (self.classifier.locale, row.range().start, LONGEST_ROW / 1000);
        let message =
            say!(locale, "esta línea pasa del límite de {limit} kB", "this line passes the limit of {limit} kB");
        let why = say!(locale, "No se lee. Pártela en varias.", "It is not read. Break it into several.");
        let why = taught([Some(why)], Example::Lines("di: Nadie abrió.", "di: Nadie llamó."), locale);
        let opening = range(start, start + row.text.floor_char_boundary(40));
        self.parsed.diagnostics.push(Diagnostic::error("E090", opening, message).with_help(why));
        let body = Phrase { kind: Kind::Unknown, range: range(start, row.range().end), parts: Vec::new() };
        let (range, prefixes) = (body.range, Vec::new());
        self.push(Line { range, row: 0, depth: 0, place: Place::Any, prefixes, body, faulty: true });
    }

    /// Leaves `self.row` on the block's last row.
    fn block(&mut self, rows: &[Row<'_>]) {
        let (locale, (length, is_closed)) = (self.classifier.locale, block(rows));
        let section = rows[0].section().unwrap_or_default();
        let head = self.parsed.lines.len();
        self.section_row(&rows[0], &section);
        let reported = self.parsed.diagnostics.len();
        for row in &rows[1..length] {
            self.row += 1;
            self.section_row(row, &section);
        }
        let line = &mut self.parsed.lines[head];
        if is_closed || line.faulty {
            return;
        }
        line.faulty = true;
        let found = shown(rows[0].text);
        let message = say!(locale, "{found} no se cierra con `#FIN`", "{found} is not closed by `#FIN`");
        let why = say!(
            locale,
            "Un bloque termina en una línea que solo dice `#FIN`.",
            "A block ends at a line that only says `#FIN`."
        );
        let why = taught([Some(why)], Example::Lines("pulso tembloroso", "#FIN"), locale);
        let edit = TextEdit::insert(retablo_base::offset(rows[length - 1].range().end), "\n#FIN");
        let fix = Fix::new(say!(locale, "Cerrar el bloque", "Close the block"), vec![edit]);
        self.parsed.diagnostics.truncate(reported);
        self.parsed.diagnostics.push(Diagnostic::error("E090", line.range, message).with_help(why).with_fix(fix));
    }

    fn section_row(&mut self, row: &Row<'_>, section: &str) {
        let forms = if row.text.starts_with(['#', '~']) { &grammar().mark } else { section_forms(section) };
        let line = match comment(row) {
            _ if row.text.is_empty() => return,
            _ if row.text.len() > LONGEST_ROW => return self.overlong_row(row),
            Some(comment) => comment,
            None if forms.is_empty() => text_line(Kind::SectionLine, Place::Any, row),
            None => self.classifier.line_of(forms, self.text, row.range(), &mut self.parsed.diagnostics),
        };
        self.push(line);
    }

    fn colophon_row(&mut self, row: &Row<'_>) {
        let locale = self.classifier.locale;
        let mut line = match comment(row).filter(|comment| comment.kind() == Kind::Comment) {
            _ if row.text.is_empty() => return,
            Some(comment) => comment,
            None if row.text.starts_with('>') => {
                self.classifier.line(self.text, row.range(), &mut self.parsed.diagnostics)
            }
            None => text_line(Kind::Colophon, Place::Any, row),
        };
        if row.head().is_some() {
            line.faulty = true;
            let message = say!(locale, "la película ya terminó en `== FIN`", "the film has already ended at `== FIN`");
            let why = say!(
                locale,
                "Tras el fin solo van el colofón y el silencio final. Sube esta cabecera, o baja el fin.",
                "Only the colophon and the final silence come after the end. Move this head up, or the end down."
            );
            let help = taught([Some(why)], ENDING, locale);
            self.parsed.diagnostics.push(Diagnostic::error("E090", line.range, message).with_help(help));
        }
        self.push(line);
    }

    fn misplaced(&self, line: &Line) -> Option<Diagnostic> {
        let locale = self.classifier.locale;
        let in_clip = matches!(self.kind, ItemKind::Clip | ItemKind::Sentence) || !line.prefixes.is_empty();
        let first = line.body.parts.first()?;
        let found = shown(first.spelling.unwrap_or(&first.value));
        let (code, message, why) = match line.place {
            _ if line.kind() == Kind::SectionEnd => (
                "E090",
                say!(locale, "`#FIN` no cierra ningún bloque", "`#FIN` closes no block"),
                say!(locale, "La película termina con `== FIN ===`.", "The film ends with `== FIN ===`."),
            ),
            Place::Clip if self.kind == ItemKind::Preamble => (
                "E090",
                match line.kind() {
                    Kind::Prose => say!(
                        locale,
                        "este texto está en el preámbulo, donde no se vería",
                        "this text is in the preamble, where it would not be seen"
                    ),
                    _ => say!(
                        locale,
                        "esta línea es de un clip, y está en el preámbulo",
                        "this line belongs in a clip, and is in the preamble"
                    ),
                },
                say!(
                    locale,
                    "El preámbulo solo declara. Lo que se ve o se oye va bajo la cabecera de un clip; una nota tuya, tras `//`.",
                    "The preamble only declares. What is seen or heard goes under a clip's head; a note to yourself, after `//`."
                ),
            ),
            Place::Preamble if self.kind != ItemKind::Preamble => (
                "E090",
                say!(locale, "{found} solo vale en el preámbulo", "{found} is only valid in the preamble"),
                say!(
                    locale,
                    "Declara algo de toda la película, así que va arriba, antes del primer capítulo o del primer clip.",
                    "It declares something of the whole film, so it goes at the top, before the first chapter or clip."
                ),
            ),
            Place::Scene if in_clip => (
                "E023",
                say!(
                    locale,
                    "{found} es una línea de escena, y está dentro de un clip",
                    "{found} is a scene line, and is inside a clip"
                ),
                say!(
                    locale,
                    "Vale para toda la escena: ponla bajo su `--` o su `==`, antes del primer `*`.",
                    "It holds for the whole scene: put it under its `--` or `==`, before the first `*`."
                ),
            ),
            _ => return None,
        };
        let own = crate::spec::line_example(line.kind()).filter(|_| line.kind() != Kind::Prose);
        let own = own.unwrap_or("di: Érase una vez.");
        let example = match line.place {
            _ if line.kind() == Kind::SectionEnd => ENDING,
            Place::Clip => Example::Lines("* apertura · sereno", own),
            Place::Scene => Example::Lines("-- EL ZAGUÁN --", own),
            _ => Example::Lines(own, "== LA CASA ==="),
        };
        let diagnostic = Diagnostic::error(code, line.range, message).with_help(taught([Some(why)], example, locale));
        Some(diagnostic.with_fixes(self.relocation(line)))
    }

    /// The fixes for a misplaced line that need nothing outside its item.
    fn relocation(&self, line: &Line) -> Option<Fix> {
        let locale = self.classifier.locale;
        match (line.kind(), &line.body.parts[..]) {
            (Kind::SectionEnd, _) => Some(change(line.range, "== FIN ===", locale)),
            (Kind::Properties, [keyword, ratio]) if ratio.role == Role::Word("FORMATO") => {
                Some(change(keyword.range, "FORMATO", locale))
            }
            _ if self.kind == ItemKind::Preamble => {
                let edit = TextEdit::insert(line.range.start(), "*\n");
                Some(Fix::new(say!(locale, "Abrir un clip aquí", "Open a clip here"), vec![edit]))
            }
            _ => None,
        }
    }
}

fn comment(row: &Row<'_>) -> Option<Line> {
    let (kind, text) = match row.text.strip_prefix("//") {
        Some(text) => (Kind::Comment, text),
        None => (Kind::Digression, row.text.strip_prefix('(')?.strip_suffix(')')?),
    };
    let mut line = text_line(kind, Place::Any, row);
    line.body.parts[0].value = nfc(trim(text));
    Some(line)
}

/// A line that is all text.
fn text_line(kind: Kind, place: Place, row: &Row<'_>) -> Line {
    let at = range(row.range().start, row.range().end);
    let part = Part { role: Role::Text, range: at, value: nfc(row.text), spelling: None, quoted: false };
    let body = Phrase { kind, range: at, parts: vec![part] };
    Line { range: at, row: 0, depth: 0, place, prefixes: Vec::new(), body, faulty: false }
}
