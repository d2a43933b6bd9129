//! The cast and the puppets: the names that are known before anything is placed.

use std::sync::Arc;

use retablo_base::{Db, Diagnostic, File, Locale, TextRange};
use rustc_hash::FxHashMap;

use super::report::{Name, Report, change_to, fault};
use crate::ir::CastMember;
use crate::project::{BestiaryPiece, CastEntry, bestiary, declarations};
use crate::spec::is_reserved;
use crate::syntax::is_article;
use crate::text::say;

#[derive(Default)]
pub struct Cast<'db> {
    /// Speakers first, in the order of the IR's cast; then the puppets that no speaker stands for.
    pub members: Vec<Member<'db>>,
    names: Index<'db>,
    aliases: Index<'db>,
}

/// By normalized name: each spelling, its member and its range in the file.
type Index<'db> = FxHashMap<&'db str, Vec<(&'db Name, usize, TextRange)>>;

pub struct Member<'db> {
    pub name: &'db Name,
    /// `None` for a puppet that is not in `REPARTO`.
    pub speaker: Option<CastMember>,
    /// The piece that its name or an alias names.
    pub piece: Option<&'db Arc<BestiaryPiece>>,
}

impl<'db> Cast<'db> {
    pub fn gather(db: &'db dyn Db, file: File, report: &mut Report) -> Self {
        let declared: Vec<_> = declarations(db, file).collect();
        let bestiary = bestiary(db, file);
        let mut cast = Self::default();
        for is_description in [false, true] {
            for &(start, declared) in &declared {
                report.start = start;
                for entry in declared.cast.iter().filter(|entry| entry.is_description == is_description) {
                    let piece = entry.aliases.iter().chain([&entry.name]).find_map(|name| bestiary.find(&name.key));
                    cast.declare(entry, piece, report);
                }
            }
        }
        for &(start, declared) in &declared {
            report.start = start;
            declared.diagnostics.iter().for_each(|diagnostic| report.add(diagnostic.clone()));
            for name in &declared.puppets {
                if cast.drawn_by(&name.key).is_none() {
                    cast.names.entry(&name.key).or_default().push((name, cast.members.len(), name.range + start));
                    cast.members.push(Member { name, speaker: None, piece: bestiary.find(&name.key) });
                }
            }
        }
        cast.drop_articles();
        cast
    }

    /// A line's article is no part of its name, so `EL CURA` answers to `cura` too.
    fn drop_articles(&mut self) {
        let declared = self.names.iter().chain(&self.aliases);
        let bare = declared.filter_map(|(key, spellings)| {
            let (_, rest) = key.split_once(' ').filter(|(article, _)| is_article(article))?;
            Some((rest, *spellings.first()?))
        });
        let mut bare: Vec<_> = bare.collect();
        bare.sort_by_key(|(_, (_, member, _))| *member);
        for (key, spelling) in bare {
            self.aliases.entry(key).or_insert_with(|| vec![spelling]);
        }
    }

    pub fn named(&self, name: &Name) -> Option<usize> {
        look_up(&self.names, name)
    }

    pub fn aliased(&self, name: &Name) -> Option<usize> {
        look_up(&self.aliases, name)
    }

    /// The member that a bestiary piece stands for. `key` is normalized.
    pub fn drawn_by(&self, key: &str) -> Option<usize> {
        [&self.aliases, &self.names].into_iter().find_map(|index| Some(index.get(key)?.first()?.1))
    }

    fn declare(&mut self, entry: &'db CastEntry, piece: Option<&'db Arc<BestiaryPiece>>, report: &mut Report) {
        if entry.is_description && self.named(&entry.name).or(self.aliased(&entry.name)).is_some() {
            return;
        }
        let member = self.members.len();
        let speaker = CastMember { range: entry.member.range + report.start, ..entry.member.clone() };
        self.members.push(Member { name: &entry.name, speaker: Some(speaker), piece });
        let mut quiet = entry.faulty;
        for (position, name) in [&entry.name].into_iter().chain(&entry.aliases).enumerate() {
            quiet = quiet || self.check(name, position == 0 && entry.is_directive, entry.imported, report);
            let index = if position == 0 { &mut self.names } else { &mut self.aliases };
            let spellings = index.entry(&name.key).or_default();
            if spellings.iter().all(|(other, ..)| !same_spelling(other, name)) {
                spellings.push((name, member, name.range + report.start));
            }
        }
    }

    /// Says whether it reported anything.
    fn check(&self, name: &Name, is_directive: bool, imported: bool, report: &mut Report) -> bool {
        let (locale, text) = (report.locale, &name.text);
        if let Some(mut reserved) = reserved(locale, name, is_directive) {
            reserved.fixes.retain(|_| !imported);
            report.add(reserved);
            return true;
        }
        let mut earlier =
            [&self.names, &self.aliases].into_iter().filter_map(|index| index.get(name.key.as_str())).flatten();
        let Some(&(_, owner, range)) =
            earlier.find(|(other, owner, _)| *owner != self.members.len() - 1 && same_spelling(other, name))
        else {
            return false;
        };
        let owner = &self.members[owner].name.text;
        let message =
            say!(locale, "«{text}» ya nombra a {owner} en el reparto", "«{text}» already names {owner} in the cast");
        let help = say!(
            locale,
            "Si dos personajes comparten un nombre o un alias, no se sabe de cuál habla una línea. Da a cada uno el suyo: `REPARTO VECINA: verde, alias: doña Paz`.",
            "If two characters share a name or an alias, a line could mean either. Give each its own: `REPARTO VECINA: verde, alias: doña Paz`.",
        );
        report.add_with(
            fault("E020", name.range, message, help),
            range,
            say!(locale, "declarado aquí", "declared here"),
        );
        true
    }
}

/// `papa` and `papá` are two names, though either finds the other when it is alone.
fn same_spelling(a: &Name, b: &Name) -> bool {
    let letters = |name: &Name| name.text.to_lowercase().replace('_', " ");
    a.text == b.text || letters(a) == letters(b)
}

fn look_up(index: &Index<'_>, name: &Name) -> Option<usize> {
    let spellings = index.get(name.key.as_str())?;
    let as_written = spellings.iter().skip(1).find(|(other, ..)| same_spelling(other, name));
    Some(as_written.or(spellings.first())?.1)
}

/// E021, for a name that is being declared.
pub fn reserved(locale: Locale, name: &Name, is_directive: bool) -> Option<Diagnostic> {
    let (text, key) = (&name.text, name.key.as_str());
    if is_directive {
        let message = say!(
            locale,
            "«{text}» no puede hablar: `{key}:` es una instrucción",
            "«{text}» cannot speak: `{key}:` is an instruction"
        );
        let help = say!(
            locale,
            "Las instrucciones se leen antes que el diálogo, así que sus frases nunca se dirían. Ponle otro nombre: `REPARTO VECINA: verde`.",
            "Instructions are read before dialogue, so its lines would never be spoken. Give it another name: `REPARTO VECINA: verde`.",
        );
        return Some(fault("E021", name.range, message, help));
    }
    if !is_reserved(text) {
        return None;
    }
    let message = say!(
        locale,
        "«{text}» es una palabra reservada y no sirve de nombre",
        "«{text}» is a reserved word and cannot be a name"
    );
    let help = say!(
        locale,
        "Los artículos, las preposiciones y las palabras que abren una línea están reservados tal como se escriben: `el` lo está; `él` y `LUZ`, no. Elige otro nombre: `REPARTO VECINA: verde`.",
        "Articles, prepositions and the words that open a line are reserved as they are written: `el` is; `él` and `LUZ` are not. Choose another name: `REPARTO VECINA: verde`.",
    );
    let accent = (text == "el").then(|| change_to(locale, name.range, "él"));
    Some(fault("E021", name.range, message, help).with_fixes(accent))
}
