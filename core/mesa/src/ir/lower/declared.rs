//! The lines that declare something for the whole film, wherever they are written.

use super::{Lowering, portable};
use crate::ir::{Biography, Note, Puppet, Side};
use crate::meaning::lists::word_of;
use crate::project::{declarations, imported_lines, names_drawings};
use crate::syntax::{ItemKind, Kind, Line, Role};

impl Lowering<'_> {
    pub(super) fn declare(&mut self, item: ItemKind, lines: &[Line]) {
        let is_clip = matches!(item, ItemKind::Clip | ItemKind::Sentence);
        for line in lines.iter().filter(|line| !(line.faulty || is_clip && line.kind().is_comment())) {
            self.declaration(line);
        }
    }

    fn declaration(&mut self, line: &Line) {
        let (body, declared) = (&line.body, &mut self.script.declared);
        let value = |role| body.part(role).map(|part| part.value.clone());
        let path = || body.part(Role::Path).map(|path| portable(&path.value));
        match line.kind() {
            Kind::Character => {
                let described = value(Role::Speaker).zip(value(Role::Text));
                declared.characters.extend(described.map(|(name, text)| Note { name, text }));
            }
            Kind::Motif => declared.motif_notes.extend(value(Role::Quote).zip(value(Role::Text))),
            Kind::Echo => {
                let mut ends = body.all(Role::Object).map(|end| end.value.clone());
                declared.echoes.extend(ends.next().zip(ends.next()));
            }
            Kind::Puppet => declared.puppets.extend(value(Role::Name).map(|name| Puppet {
                name,
                photo: path(),
                faces: Side::faced_in(body),
                edge: word_of(body, "CANTO"),
            })),
            Kind::Bestiary => declared.bestiaries.extend(path()),
            Kind::Font => declared.fonts.extend(path()),
            Kind::SoundNote => declared.sound_notes.extend(value(Role::Text)),
            Kind::Digression => declared.digressions.extend(value(Role::Text)),
            Kind::Commission => declared.commissions.extend(value(Role::Text)),
            Kind::Import if body.has("bestiario") => self.import_bestiary(line),
            _ => {}
        }
    }

    /// `BESTIARIO x` names a bestiary, or a file that lists some.
    fn import_bestiary(&mut self, import: &Line) {
        let Some(path) = import.body.part(Role::Path).map(|path| portable(&path.value)) else { return };
        if names_drawings(self.db, self.file, &path) {
            return self.script.declared.bestiaries.push(path);
        }
        let listed = imported_lines(self.db, self.file, &import.body).iter().filter_map(|line| {
            line.body.part(Role::Path).filter(|_| line.kind() == Kind::Bestiary).map(|path| portable(&path.value))
        });
        self.script.declared.bestiaries.extend(listed);
    }

    pub(super) fn describe_cast(&mut self) {
        let speakers = self.cast.members.iter().filter(|member| member.speaker.is_some());
        let biographies = &mut self.script.declared.biographies;
        biographies.extend(speakers.map(|member| Biography {
            aliases: Vec::new(),
            piece: member.piece.map(|piece| piece.drawing.name.clone()),
        }));
        for entry in declarations(self.db, self.file).flat_map(|(_, declared)| &declared.cast) {
            if let Some(biography) = self.cast.named(&entry.name).and_then(|member| biographies.get_mut(member)) {
                biography.aliases.extend(entry.aliases.iter().map(|alias| alias.text.clone()));
            }
        }
    }
}
