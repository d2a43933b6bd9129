//! Gathers the diagnostics of a pliego, and adds the fixes that reach outside their own item.

use retablo_base::{Db, Diagnostic, File, Fix, TextEdit, TextRange, TextSize, offset, range};

use crate::spec::{is_reserved, vocabulary};
use crate::syntax::shape::SPEAKER_WORDS;
use crate::syntax::stand_in::unparted_layers;
use crate::syntax::{ItemKind, Kind, Line, Outline, Place, Role, is_directive, notable, outline, parse};
use crate::text::{is_capitals, is_letter, say, trim};

pub(crate) fn diagnostics(db: &dyn Db, file: File) -> Vec<Diagnostic> {
    if trim(file.text(db)).is_empty() {
        return vec![how_to_start(db, file)];
    }
    let outline = outline(db, file);
    let mut all = Vec::new();
    for &index in &notable(db, file).faulty {
        let placed = &outline.items[index];
        let parsed = parse(db, placed.item);
        for found in &parsed.diagnostics {
            let line = parsed.lines.get(parsed.lines.partition_point(|line| line.range.end() < found.range.end()));
            let mender = line.map(|line| Mender { db, file, outline, index, line });
            let fix = mender.and_then(|mender| mender.declaration(found).or_else(|| mender.relocation(found)));
            let mut found = found.clone().shifted(placed.start);
            // Prose that opens with a name and a colon is a speech before it is anything else.
            let rank = if found.is_error() { found.fixes.len() } else { 0 };
            found.fixes.splice(rank..rank, fix);
            all.push(found);
        }
    }
    // A later epoch may have words that this one lacks (§5.2).
    if let Some(epoch) = all.iter().position(|found| found.code == "E001") {
        return vec![all.swap_remove(epoch)];
    }
    let retold = |found: Diagnostic| {
        let layers = (found.code == "E042").then(|| unparted_layers(&found, file.text(db), db.locale()));
        layers.flatten().unwrap_or(found)
    };
    all.extend(crate::meaning::diagnostics(db, file).into_iter().map(retold));
    all.sort_by_key(|found| found.range.start());
    all
}

fn how_to_start(db: &dyn Db, file: File) -> Diagnostic {
    let locale = db.locale();
    let help = say!(
        locale,
        "Escribe unas frases y ya es una película: cada una será un clip. Para dirigirla, abre un clip con `* apertura · sereno` y pon debajo `di: Érase una vez.`",
        "Write a few sentences and it is already a film: each will be a clip. To direct it, open a clip with `* apertura · sereno` and put `di: Érase una vez.` under it."
    );
    let start = "MESA «Sin título»\n\n* apertura · sereno\ndi: Érase una vez.\npon: cartulina «HOLA»\n\n== FIN ===\n> silencio 2\n";
    let fix = Fix::replace(say!(locale, "Empezar un pliego", "Start a pliego"), range(0, file.text(db).len()), start);
    let message = say!(locale, "el pliego está vacío", "the pliego is empty");
    Diagnostic::warning("W199", range(0, 0), message).with_help(help).with_fix(fix)
}

/// The line of one diagnostic, whose range is still relative to its item.
struct Mender<'a> {
    db: &'a dyn Db,
    file: File,
    outline: &'a Outline<'a>,
    /// The index of its item.
    index: usize,
    line: &'a Line,
}

impl Mender<'_> {
    /// Adds an undeclared speaker to the cast, in a colour that nobody has.
    fn declaration(&self, found: &Diagnostic) -> Option<Fix> {
        let name = self.stranger(found)?;
        if is_reserved(name) || is_directive(name) {
            return None;
        }
        let preamble = &parse(self.db, self.outline.items[0].item).lines;
        let is_taken = |key: &str| preamble.iter().any(|line| line.kind() == Kind::Cast && line.body.has(key));
        let drums = &vocabulary("TAMBOR").words;
        let drum = drums.iter().find(|drum| !is_taken(&drum.key)).unwrap_or(&drums[0]);
        let edit = self.append(0, &format!("REPARTO {name}: {}", drum.spelling));
        let title = say!(self.db.locale(), "Declarar a {name} en el `REPARTO`", "Declare {name} in the `REPARTO`");
        Some(Fix::new(title, vec![edit]))
    }

    /// Who seems to speak. With no dash, `leo: hola` is no instruction and `DON LEO: Hola.` is prose.
    fn stranger(&self, found: &Diagnostic) -> Option<&str> {
        let body = &self.line.body;
        let head = || Some(trim(body.parts.first()?.value.split_once(':')?.0));
        let is_name = |head: &&str| {
            let words: Vec<&str> = head.split_whitespace().collect();
            (words.len() == 1 || is_capitals(head) && words.len() <= SPEAKER_WORDS)
                && words.iter().all(|word| word.chars().all(is_letter))
        };
        match (body.kind, found.code) {
            (Kind::Dialogue, "E023") => {
                body.all(Role::Speaker).find(|speaker| speaker.range == found.range).map(|speaker| &*speaker.value)
            }
            (Kind::Unknown, "E023") if found.fixes.is_empty() => head().filter(is_name),
            (Kind::Prose, "W125") => head().filter(is_name).filter(|head| is_capitals(head)),
            _ => None,
        }
    }

    /// Moves a misplaced line up to the preamble, or to the head of its scene.
    fn relocation(&self, found: &Diagnostic) -> Option<Fix> {
        let (locale, items, line) = (self.db.locale(), &self.outline.items, self.line);
        let heads = |&index: &usize| matches!(items[index].kind, ItemKind::Chapter | ItemKind::Scene);
        let (target, title) = match line.place {
            _ if found.range != line.range || !line.prefixes.is_empty() || self.index == 0 => return None,
            Place::Preamble if found.code == "E090" => {
                (0, say!(locale, "Subir al preámbulo", "Move up to the preamble"))
            }
            Place::Scene if found.code == "E023" => (
                (0..self.index).rfind(heads).unwrap_or(0),
                say!(locale, "Subir al principio de la escena", "Move up to the start of the scene"),
            ),
            _ => return None,
        };
        let (text, at) = (self.file.text(self.db), line.range + items[self.index].start);
        let above = text[..at.start().into()].trim_end_matches([' ', '\t']).strip_suffix('\n');
        let is_alone = text[at.end().into()..].split('\n').next().is_none_or(|rest| trim(rest).is_empty());
        let removed = above.filter(|_| is_alone).map_or(at, |above| TextRange::new(offset(above.len()), at.end()));
        Some(Fix::new(title, vec![self.append(target, &text[at]), TextEdit::delete(removed)]))
    }

    /// Adds a line to an item, after the last of its own that is no comment or error.
    fn append(&self, index: usize, text: &str) -> TextEdit {
        let placed = self.outline.items[index];
        let lines = &parse(self.db, placed.item).lines;
        let is_settled =
            |line: &&Line| line.place != Place::Clip && !line.kind().is_comment() && line.kind() != Kind::SectionLine;
        match lines.iter().rfind(is_settled) {
            Some(last) => TextEdit::insert(placed.start + last.range.end(), format!("\n{text}")),
            None => TextEdit::insert(TextSize::new(0), format!("{text}\n")),
        }
    }
}
