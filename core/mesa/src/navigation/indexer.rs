//! Walks a pliego for [`super::index`]: first what it declares, then what refers to that.

mod declarations;
mod uses;

use std::sync::Arc;

use retablo_base::{Access, Db, File, TextRange, TextSize};
use rustc_hash::FxHashMap;

use super::index::{Occurrence, Sort, Thing};
use crate::meaning::report::{Name, Report};
use crate::meaning::{Cast, Label, Referent, findings, without_article};
use crate::project::files::text_file;
use crate::project::imported_lines;
use crate::syntax::token::unquoted;
use crate::syntax::{Kind, Line, Role, outline, parse};
use crate::text::{nfc, normalize};

/// What the ranges of some lines are relative to.
#[derive(Clone, Copy)]
struct Site {
    file: File,
    start: TextSize,
}

struct Piece<'db> {
    label: &'db Label,
    at: TextSize,
    thing: Arc<Thing>,
}

pub(super) struct Indexer<'db> {
    db: &'db dyn Db,
    file: File,
    cast: Cast<'db>,
    /// By where each name starts.
    referents: FxHashMap<TextSize, Referent>,
    foreseen: FxHashMap<TextSize, Referent>,
    members: FxHashMap<usize, Arc<Thing>>,
    /// In the order of [`Referent::Piece`].
    pieces: Vec<Piece<'db>>,
    /// By normalized name, with its article and without.
    named: FxHashMap<(Sort, String), Arc<Thing>>,
    bare: FxHashMap<(Sort, String), Arc<Thing>>,
    found: Vec<Occurrence>,
}

impl<'db> Indexer<'db> {
    pub fn of_pliego(db: &'db dyn Db, file: File) -> Vec<Occurrence> {
        let mut indexer = Self::new(db, file, Cast::gather(db, file, &mut Report::new(db.locale())));
        indexer.referents.extend(findings(db, file).referents.iter().copied());
        indexer.foreseen.extend(findings(db, file).foreseen.iter().copied());
        let mut declaring = Vec::new();
        for placed in &outline(db, file).items {
            for line in &parse(db, placed.item).lines {
                match (line.kind(), line.body.part(Role::Path)) {
                    (Kind::Cast | Kind::Character | Kind::Puppet, _) => {
                        declaring.push((Site { file, start: placed.start }, line));
                    }
                    (Kind::Import, Some(path)) if line.body.has("reparto") && !line.faulty => {
                        let site = Site { file: text_file(db, file, &path.value), start: TextSize::default() };
                        declaring.extend(imported_lines(db, file, &line.body).iter().map(|line| (site, line)));
                    }
                    _ => {}
                }
            }
        }
        indexer.declare_cast(&declaring);
        indexer.declare_the_rest();
        indexer.find_uses();
        indexer.found
    }

    pub fn of_section(db: &'db dyn Db, file: File, lines: &[Line]) -> Vec<Occurrence> {
        let mut indexer = Self::new(db, file, Cast::default());
        for line in lines {
            indexer.declare_member(Site { file, start: TextSize::default() }, line);
        }
        indexer.found
    }

    fn new(db: &'db dyn Db, file: File, cast: Cast<'db>) -> Self {
        let (referents, foreseen, named, bare) = Default::default();
        Self {
            db,
            file,
            cast,
            referents,
            foreseen,
            members: FxHashMap::default(),
            pieces: Vec::new(),
            named,
            bare,
            found: Vec::new(),
        }
    }

    /// In the file, and without its quotation marks.
    fn range(&self, site: Site, name: &Name) -> TextRange {
        let whole = name.range + site.start;
        let is_one_quote = name.quoted && !name.text.contains(['«', '»']);
        if is_one_quote { unquoted(site.file.text(self.db), whole) } else { whole }
    }

    fn note(&mut self, site: Site, name: &Name, thing: &Arc<Thing>, access: Access) {
        let (range, thing) = (self.range(site, name), thing.clone());
        self.found.push(Occurrence { file: site.file, range, quoted: name.quoted, access, thing, fragment: None });
    }

    /// `whole` is relative to the site, as the name is.
    fn thing(&self, sort: Sort, site: Site, name: &Name, whole: TextRange) -> Arc<Thing> {
        let (name, home) = (self.range(site, name), site.file.path(self.db).to_owned());
        let text = nfc(&site.file.text(self.db)[name]);
        Arc::new(Thing { sort, text, home, name, whole: (whole + site.start).cover(name) })
    }

    fn declare(&mut self, sort: Sort, site: Site, name: &Name, whole: TextRange) -> Arc<Thing> {
        let thing = self.thing(sort, site, name, whole);
        self.note(site, name, &thing, Access::Declaration);
        self.remember(&thing);
        thing
    }

    /// Of two things of one name, the first answers to it.
    fn remember(&mut self, thing: &Arc<Thing>) {
        let key = normalize(&thing.text);
        self.bare.entry((thing.sort, without_article(&key).to_owned())).or_insert_with(|| thing.clone());
        self.named.entry((thing.sort, key)).or_insert_with(|| thing.clone());
    }

    fn called(&self, sorts: &[Sort], key: &str) -> Option<Arc<Thing>> {
        let exact = sorts.iter().find_map(|&sort| self.named.get(&(sort, key.to_owned())));
        let bare = || sorts.iter().find_map(|&sort| self.bare.get(&(sort, without_article(key).to_owned())));
        exact.or_else(bare).cloned()
    }
}
