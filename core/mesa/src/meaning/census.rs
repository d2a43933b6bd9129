//! Every name of a pliego, with where it is declared and where it is used.

use retablo_base::{Db, File, TextSize};
use rustc_hash::FxHashMap;

use super::cast::Cast;
use super::names::{Label, Rank, Referent};
use super::pass::findings;
use super::references::without_article;
use super::report::{Name, Report};
use super::summary::{Setting, summary};
use crate::project::declarations;
use crate::syntax::{ItemKind, outline};

#[derive(Default)]
pub struct Census {
    pub cast: Vec<Counted>,
    pub pieces: Vec<Counted>,
    pub scenes: Vec<Counted>,
    pub beats: Vec<Counted>,
    pub motifs: Vec<Counted>,
    pub sets: Vec<Counted>,
    pub cues: Vec<Counted>,
    pub effects: Vec<Counted>,
    pub clashes: Vec<Clash>,
}

/// Offsets are in the file.
#[derive(Default)]
pub struct Counted {
    pub name: String,
    /// What places it, or the file that it is.
    pub kind: Option<String>,
    /// Its aliases, or its `id`.
    pub other_names: Vec<String>,
    /// The piece of the bestiary that it stands for.
    pub drawing: Option<String>,
    pub declared: Vec<TextSize>,
    pub used: Vec<TextSize>,
}

/// Two things of one name, whether or not a line has yet tried to tell them apart.
pub struct Clash {
    pub name: String,
    pub at: [TextSize; 2],
    /// The first is in the cast, which wins. Otherwise they are pieces of one clip, which tie.
    pub is_cast: bool,
}

/// A list whose entries of one key are counted together.
#[derive(Default)]
struct Tally {
    list: Vec<Counted>,
    by_key: FxHashMap<String, usize>,
}

impl Tally {
    fn index(&mut self, key: &str, name: &str) -> usize {
        *self.by_key.entry(key.to_owned()).or_insert_with(|| {
            self.list.push(Counted { name: name.to_owned(), ..Counted::default() });
            self.list.len() - 1
        })
    }

    fn entry(&mut self, key: &str, name: &str) -> &mut Counted {
        let index = self.index(key, name);
        &mut self.list[index]
    }

    fn note_use(&mut self, key: &str, at: TextSize) -> bool {
        let index = self.by_key.get(without_article(key));
        index.map(|&index| self.list[index].used.push(at)).is_some()
    }
}

pub fn census(db: &dyn Db, file: File) -> Census {
    let cast = Cast::gather(db, file, &mut Report::new(db.locale()));
    let mut census = Census { cast: count_cast(db, file, &cast), ..Census::default() };
    let referents: FxHashMap<TextSize, Referent> = findings(db, file).referents.iter().copied().collect();
    let folders: FxHashMap<_, _> = findings(db, file).sounds.iter().copied().collect();
    let [mut pieces, mut scenes, mut beats, mut motifs, mut sets, mut cues, mut effects] =
        std::array::from_fn(|_| Tally::default());
    let (mut placed_as, mut mentions) = (FxHashMap::default(), Vec::new());
    for placed in &outline(db, file).items {
        let (summary, at) = (summary(db, placed.item), |name: &Name| placed.start + name.range.start());
        if let Some(name) = &summary.head.name {
            let tally =
                if matches!(placed.kind, ItemKind::Chapter | ItemKind::Scene) { &mut scenes } else { &mut beats };
            tally.entry(without_article(&name.key), &name.text).declared.push(at(name));
        }
        for setting in &summary.settings {
            match setting {
                Setting::Motif(name) => motifs.entry(without_article(&name.key), &name.text).declared.push(at(name)),
                Setting::Set(Some(name)) | Setting::Scenery(name) => {
                    sets.entry(without_article(&name.key), &name.text).declared.push(at(name));
                }
                Setting::Repeat(name) | Setting::View(name) => mentions.push((name, at(name))),
                _ => {}
            }
        }
        for sound in &summary.sounds {
            let counted =
                if sound.is_music() { &mut cues } else { &mut effects }.entry(&sound.name.key, &sound.name.text);
            counted.used.push(at(&sound.name));
            let found = folders.get(&at(&sound.name));
            if let Some(found) = found.and_then(|&folder| crate::project::sounds_in(db, folder).find(&sound.name.key)) {
                let path = file.path(db).parent().and_then(|home| found.path.strip_prefix(home).ok());
                counted.kind = Some(path.unwrap_or(&found.path).to_string_lossy().replace('\\', "/"));
            }
        }
        let mut in_clip: FxHashMap<u64, &Label> = FxHashMap::default();
        for step in &summary.steps {
            let named = step.subject.iter().chain(&step.object).chain(&step.others);
            mentions.extend(named.map(|mention| (&mention.name, at(&mention.name))));
            for label in &step.labels {
                let (name, here) = (&label.name, at(&label.name));
                let Some(&Referent::Piece(piece)) = referents.get(&here) else {
                    mentions.push((name, here));
                    continue;
                };
                let index = pieces.index(&format!("{} {} {:?}", label.kind, name.text, label.id), &name.text);
                let counted = &mut pieces.list[index];
                counted.kind = Some(label.kind.clone()).filter(|kind| !kind.is_empty());
                counted.other_names = label.id.iter().filter(|_| label.rank != Rank::Drawing).cloned().collect();
                counted.declared.push(here);
                placed_as.insert(piece, index);
                if label.rank != Rank::Text || label.id.is_some() {
                    continue;
                }
                let member =
                    cast.named(name).or(cast.aliased(name)).and_then(|member| census.cast[member].declared.first());
                let twin = in_clip.insert(label.whole(), label).filter(|twin| twin.fingerprint != label.fingerprint);
                let other = member.map(|&start| (start, true)).or(twin.map(|twin| (at(&twin.name), false)));
                let clash = |(first, is_cast)| Clash { name: name.text.clone(), at: [first, here], is_cast };
                census.clashes.extend(other.map(clash));
            }
        }
    }
    for (name, at) in mentions {
        match referents.get(&at) {
            Some(&Referent::Member(member)) => census.cast[member].used.push(at),
            Some(Referent::Piece(piece)) => {
                placed_as.get(piece).into_iter().for_each(|&index| pieces.list[index].used.push(at))
            }
            None => {
                _ = [&mut beats, &mut motifs, &mut sets, &mut scenes]
                    .iter_mut()
                    .any(|tally| tally.note_use(&name.key, at))
            }
        }
    }
    let [pieces, scenes, beats, motifs, sets, cues, effects] =
        [pieces, scenes, beats, motifs, sets, cues, effects].map(|tally| tally.list);
    Census { pieces, scenes, beats, motifs, sets, cues, effects, ..census }
}

fn count_cast(db: &dyn Db, file: File, cast: &Cast<'_>) -> Vec<Counted> {
    let mut counted: Vec<Counted> = (cast.members.iter())
        .map(|member| Counted {
            name: member.name.text.clone(),
            drawing: member.piece.map(|piece| piece.drawing.name.clone()),
            ..Counted::default()
        })
        .collect();
    for (start, declared) in declarations(db, file) {
        for entry in &declared.cast {
            let Some(member) = cast.named(&entry.name).or(cast.aliased(&entry.name)) else { continue };
            counted[member].declared.push(start + entry.name.range.start());
            counted[member].other_names.extend(entry.aliases.iter().map(|alias| alias.text.clone()));
        }
        for puppet in &declared.puppets {
            let member = cast.drawn_by(&puppet.key);
            member.into_iter().for_each(|member| counted[member].declared.push(start + puppet.range.start()));
        }
    }
    counted
}
