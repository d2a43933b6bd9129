//! What can fill a place that no vocabulary does: names, sounds, the voice's words, files.

use retablo_base::{CompletionKind, Db, EntryKind, File, offset};
use rustc_hash::FxHashSet;

use crate::meaning::is_voice;
use crate::meaning::words::written_words;
use crate::project::{BestiaryPiece, bestiary, files, sound_stems};
use crate::spec::vocabulary;
use crate::syntax::matcher::Expected;
use crate::syntax::names::{Known, introduced, name_key};
use crate::syntax::queries::speakers;
use crate::syntax::token::Tokens;
use crate::syntax::{Kind, Line, Role, outline, parse};
use crate::text::{nfc, normalize};

/// A longer text is named by some of its words, not as a whole.
const NAME_WORDS: usize = 4;

/// The nearest this many names are offered.
const MOST_NAMES: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub db: &'a dyn Db,
    pub file: File,
    pub cursor: usize,
    pub tokens: &'a Tokens<'a>,
}

impl<'a> Values<'a> {
    /// Best first, and as they go between `«»` if `quoted`.
    pub fn of(self, expected: &Expected, role: Role, quoted: bool) -> Vec<(String, CompletionKind)> {
        let (db, file, kind) = (self.db, self.file, expected.form.kind);
        let owned = |words: &mut dyn Iterator<Item = &str>| words.map(str::to_owned).collect::<Vec<_>>();
        let listed = |name| owned(&mut vocabulary(name).spellings());
        let stems = || sound_stems(db, file, offset(self.cursor));
        let pieces = || owned(&mut bestiary(db, file).names());
        let step = |role| {
            expected.steps.iter().rfind(|step| step.role() == role).map(|step| self.tokens.source(step.from, step.to))
        };
        let piece = |role| self.piece(step(role)?);
        let (values, kind) = match (role, kind) {
            (Role::Anchor | Role::Until, _) => (self.voice(), CompletionKind::Constant),
            (Role::Cue, _) => (owned(&mut stems().cues.into_iter()), CompletionKind::File),
            (Role::Sound, _) => {
                let stems = stems();
                (owned(&mut stems.effects.into_iter().chain(stems.cues)), CompletionKind::File)
            }
            (Role::Scene, _) => (self.scenes(), CompletionKind::Name),
            (Role::Speaker, Kind::Dialogue) => (self.cast(), CompletionKind::Name),
            (Role::Alias, _) | (Role::Name, Kind::Drawing) => (pieces(), CompletionKind::Function),
            (Role::Name, Kind::Backdrop | Kind::Foreground) => {
                ([listed("DECORADO"), pieces()].concat(), CompletionKind::Name)
            }
            (Role::Verb, _) => (
                piece(Role::Subject).and_then(|piece| piece.actions.clone()).unwrap_or_default(),
                CompletionKind::Function,
            ),
            (Role::Parameter, Kind::Drawing) => {
                (piece(Role::Name).map(parameters).unwrap_or_default(), CompletionKind::Parameter)
            }
            (Role::Value, Kind::Drawing) if step(Role::Parameter) == Some("pose") => {
                (piece(Role::Name).and_then(|piece| piece.poses.clone()).unwrap_or_default(), CompletionKind::Constant)
            }
            (Role::Argument, Kind::Event) => match step(Role::Word("EVENTO")).map(normalize).as_deref() {
                Some("se rasga la banda") => (listed("BANDA_CUADRO"), CompletionKind::Word),
                Some(event) if event.ends_with(" con") || event == "espectrograma de" => {
                    (listed("PISTA"), CompletionKind::Word)
                }
                Some(event) if takes_a_name(event) => (self.names(false), CompletionKind::Name),
                _ => return Vec::new(),
            },
            // A line that starts with a quote is offered once the quote is open.
            (Role::Subject, _)
                if quoted
                    && expected.steps.is_empty()
                    && !self.tokens.text[..self.cursor].rsplit('\n').next().unwrap_or("").contains('«') =>
            {
                return Vec::new();
            }
            (Role::Object, Kind::Movement) if !quoted => {
                ([self.names(false), listed("LUGAR")].concat(), CompletionKind::Name)
            }
            (Role::Subject | Role::Object, _) => (self.names(quoted), CompletionKind::Name),
            _ => return Vec::new(),
        };
        let mut seen = FxHashSet::default();
        values.into_iter().filter(|value| seen.insert(normalize(value))).map(|value| (value, kind)).collect()
    }

    /// The entries of a folder that a line of that kind could name, each folder with its `/`.
    pub fn entries(self, kind: Kind, folder: &str) -> Vec<(String, CompletionKind)> {
        let endings: &[&str] = match kind {
            Kind::Effects | Kind::Band => &[],
            Kind::Bestiary => &[".py", ".toml", ".ips"],
            Kind::Photo | Kind::Puppet => &[".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff"],
            Kind::Video => &[".mp4", ".mov", ".webm", ".mkv"],
            Kind::Font => &[".ttf", ".otf"],
            _ => &[""],
        };
        let Some((path, _)) = files::locate(self.db, self.file, folder) else { return Vec::new() };
        let visible = files::entries(self.db, &path).iter().filter(|entry| !entry.name.starts_with('.'));
        let offer = |entry: &retablo_base::Entry| match entry.kind {
            EntryKind::Folder => Some((format!("{}/", nfc(&entry.name)), CompletionKind::Folder)),
            EntryKind::File => {
                let name = entry.name.to_lowercase();
                endings.iter().any(|ending| name.ends_with(ending)).then(|| (nfc(&entry.name), CompletionKind::File))
            }
        };
        visible.filter_map(offer).collect()
    }

    fn lines(self) -> impl DoubleEndedIterator<Item = (usize, &'a Line)> {
        outline(self.db, self.file).items.iter().flat_map(move |placed| {
            parse(self.db, placed.item).lines.iter().map(|line| (usize::from(placed.start + line.range.end()), line))
        })
    }

    fn voice(self) -> Vec<String> {
        let outline = outline(self.db, self.file);
        let lines = &parse(self.db, outline.items[outline.index_at(offset(self.cursor))].item).lines;
        let spoken = lines.iter().filter(|line| is_voice(line.kind(), outline.servilleta));
        let texts = spoken.filter_map(|line| line.body.part(Role::Text));
        texts.flat_map(|text| written_words(&text.value)).map(str::to_owned).collect()
    }

    fn scenes(self) -> Vec<String> {
        let heads = self.lines().filter(|(_, line)| line.kind() == Kind::SceneHead);
        heads.filter_map(|(_, line)| Some(line.body.part(Role::Title)?.value.clone())).collect()
    }

    /// The names that were declared, without their aliases.
    fn cast(self) -> Vec<String> {
        let aliases: Vec<String> =
            self.casts().flat_map(|line| line.body.all(Role::Alias)).map(|alias| alias.value.clone()).collect();
        speakers(self.db, self.file).values().filter(|name| !aliases.contains(name)).cloned().collect()
    }

    fn casts(self) -> impl Iterator<Item = &'a Line> {
        let preamble = outline(self.db, self.file).items[0].item;
        parse(self.db, preamble).lines.iter().filter(|line| line.kind() == Kind::Cast)
    }

    /// What is on the table before the cursor, the latest first, and the cast.
    fn names(self, quoted: bool) -> Vec<String> {
        let before = self.lines().rev().filter(|(end, _)| *end < self.tokens.start(0));
        let name = |(written, known): (&str, Known)| match known {
            Known::Actor => Some(written.to_owned()).filter(|_| !quoted),
            Known::Text if quoted => Some(written.to_owned()).filter(|text| !text.contains(['«', '»'])),
            Known::Text => {
                let words: Vec<&str> = written_words(written).collect();
                let has_article = words.len() > name_key(written).split(' ').count();
                (1..=NAME_WORDS)
                    .contains(&words.len())
                    .then(|| words[usize::from(has_article)..].join(" ").to_lowercase())
            }
        };
        let placed = before.flat_map(|(_, line)| introduced(line)).filter_map(name).take(MOST_NAMES);
        (if quoted { Vec::new() } else { self.cast() }).into_iter().chain(placed).collect()
    }

    /// The piece of the bestiary that a name is, or has for an alias.
    fn piece(self, name: &str) -> Option<&'a BestiaryPiece> {
        let key = name_key(name);
        let own = self.casts().filter(|line| line.body.part(Role::Speaker).is_some_and(|speaker| speaker.key() == key));
        let mut keys = own.flat_map(|line| line.body.all(Role::Alias)).map(|alias| alias.key()).chain([key.clone()]);
        keys.find_map(|key| bestiary(self.db, self.file).find(&key)).map(|piece| &**piece)
    }
}

fn parameters(piece: &BestiaryPiece) -> Vec<String> {
    let own = piece.signature.iter().flat_map(|signature| signature.parameters.iter().cloned());
    let has_poses = piece.poses.as_ref().is_some_and(|poses| !poses.is_empty());
    own.chain(has_poses.then(|| "pose".to_owned())).collect()
}

/// Whether an event's name ends in a preposition, and so asks for something after it.
pub(super) fn takes_a_name(event: &str) -> bool {
    [" a", " de", " en", " con", " hacia", " sobre", " menos", " por"].iter().any(|end| event.ends_with(end))
}
