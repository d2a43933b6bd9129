//! Completion: the parser's own forms are run up to the cursor, and say what they would take next.

use retablo_base::suggest::fold;
use retablo_base::{Completion, CompletionKind, Db, File, Locale, TextSize, range};

use super::english::{Fit, best_name, starts_spanish};
use super::position::Region;
use super::sequel::sequel;
use super::snippets::snippets;
use super::typing::{forms_in, is_in_word, names_something, past_prefixes, unfinished_start};
use super::values::Values;
use super::words;
use crate::spec::{self, State, Vocabulary, Word};
use crate::syntax::classify::Classifier;
use crate::syntax::grammar::{Form, Literal, Op, grammar};
use crate::syntax::matcher::{Expected, Matcher, Step};
use crate::syntax::names::Names;
use crate::syntax::queries::{known, speakers};
use crate::syntax::rows::LONGEST_ROW;
use crate::syntax::shape::{Shape, is_article};
use crate::syntax::token::Tokens;
use crate::syntax::wording::spaced;
use crate::syntax::{Kind, Place, Role, outline};
use crate::text::{is_capitals, is_letter, is_space, normalize, opens_sentence, trim};

/// No closed word or name is longer than this many tokens.
const LONGEST: usize = 14;

pub(crate) fn completions(db: &dyn Db, file: File, cursor: TextSize) -> Vec<Completion> {
    let (text, cursor) = (file.text(db), usize::from(cursor));
    let row_start = text[..cursor].rfind('\n').map_or(0, |newline| newline + 1);
    if cursor - row_start > LONGEST_ROW {
        return Vec::new();
    }
    let region = Region::of(db, file, row_start);
    let servilleta = outline(db, file).servilleta;
    let names = Names { speakers: speakers(db, file), placed: &|key| known(db, file, key) };
    let in_preamble = region == Region::Preamble;
    let classifier = Classifier { names: &names, locale: db.locale(), servilleta, in_preamble, on_trial: true };
    let line_start = classifier.columns(text, row_start..cursor).last().map_or(row_start, |column| column.start);

    let typed = &text[line_start..cursor];
    let word = line_start + unfinished_start(typed);
    let tokens = Tokens::new(text, line_start..word);
    let matcher = past_prefixes(&tokens, &names);
    let region = if matcher.start > 0 { Region::Clip } else { region };
    let mut expected = expectations(matcher, &region, servilleta);
    if servilleta && opens_as_prose(trim(typed), &region) {
        expected.retain(|expected| expected.form.kind == Kind::Dialogue);
    }
    let values = Values { db, file, cursor, tokens: &tokens };
    let snippets = snippets(text, row_start, cursor, &region, servilleta, db.locale());
    let in_quote = text[word..cursor].starts_with('«');
    let mut all = Completer { values, locale: db.locale(), word, in_quote, region }.all(&expected);
    all.extend(snippets);
    all
}

/// A sentence has one capital and a keyword is all capitals. In the preamble, a first letter may be either.
fn opens_as_prose(typed: &str, region: &Region) -> bool {
    let first = typed.split(|c| !is_letter(c)).next().unwrap_or(typed);
    let may_be_keyword = match first.chars().count() {
        1 => *region == Region::Preamble && first == typed,
        _ => is_capitals(first),
    };
    typed.starts_with(opens_sentence) && !may_be_keyword && !matches!(region, Region::Section(_))
}

fn shape(step: &Step) -> Option<Shape> {
    match step.instruction?.op {
        Op::Slot(_, shape) => Some(shape),
        _ => None,
    }
}

fn expectations(matcher: Matcher<'_>, region: &Region, servilleta: bool) -> Vec<Expected> {
    let Matcher { tokens, start, .. } = matcher;
    let mut forms = forms_in(region);
    if matches!(region, Region::Section(_)) {
        forms.extend(grammar().mark.iter().filter(|form| form.kind == Kind::SectionEnd));
    }
    let watch = tokens.len().saturating_sub(LONGEST).max(start);
    let mut found: Vec<Expected> = forms.into_iter().flat_map(|form| matcher.expected(form, watch)).collect();
    // As in the parser, a directive comes before a keyword of the same name, and case tells the formats apart.
    let is_directive = |expected: &Expected| grammar().directive.iter().any(|form| std::ptr::eq(form, expected.form));
    if found.iter().any(|expected| expected.committed && is_directive(expected)) {
        found.retain(is_directive);
    }
    if start < tokens.len() {
        let other = if is_capitals(tokens.source(start, start + 1)) { Kind::Properties } else { Kind::Format };
        found.retain(|expected| expected.form.kind != other);
    }
    let is_free_text = |expected: &Expected| {
        let enters = expected.lead.is_empty() && matches!(expected.op(), Op::Slot(_, Shape::Rest));
        expected.committed && (enters || expected.steps.iter().any(|step| shape(step) == Some(Shape::Rest)))
    };
    if found.iter().any(is_free_text) {
        return Vec::new();
    }
    found.retain(|expected| {
        let Form { kind, place, .. } = *expected.form;
        let fits_here = region.takes(kind, place, servilleta);
        let Some(last) = expected.steps.last() else {
            // `REPARTO` and `MONTAJE` are lines of their own far more often than imports.
            let is_rare = expected.form.program.iter().any(|step| matches!(step.op, Op::Slot(_, Shape::File)));
            return fits_here && !is_rare && expected.lead.is_empty() && (start == 0 || place != Place::Any);
        };
        let first = &expected.steps[0];
        let is_grounded = match first.role() {
            Role::Subject => names_something(matcher, first),
            Role::Letter => false,
            _ => fits_here || expected.committed && *region != Region::Colophon,
        };
        let in_text = matches!(last.role(), Role::Text | Role::Title | Role::Argument | Role::Verb);
        is_grounded && !in_text
    });
    found.retain(|expected| !expected.instruction().quiet && expected.lead.len() < 2);
    found
}

struct Offer {
    completion: Completion,
    fit: Fit,
    /// Many forms offer the same word, so it is explained only once it is kept.
    about: Option<About>,
}

#[derive(Clone, Copy)]
enum About {
    Word(&'static Vocabulary, &'static Word),
    Keyword(&'static str, Kind),
}

/// What is offered, and what is said beside it.
#[derive(Clone, Copy)]
struct Entry<'a> {
    word: &'a str,
    kind: CompletionKind,
    english: &'a [&'a str],
    /// What sort of thing it is.
    noun: Option<&'a str>,
}

impl<'a> Entry<'a> {
    fn plain(word: &'a str, kind: CompletionKind) -> Self {
        Self { word, kind, english: &[], noun: None }
    }
}

struct Completer<'a> {
    values: Values<'a>,
    locale: Locale,
    /// Where the word or the open quote before the cursor starts.
    word: usize,
    in_quote: bool,
    region: Region,
}

impl Completer<'_> {
    fn all(&self, expectations: &[Expected]) -> Vec<Completion> {
        let end = self.values.tokens.len();
        let offers: Vec<(&Expected, Vec<Offer>)> =
            expectations.iter().map(|expected| (expected, self.offers(expected))).collect();
        // While a name of several words is being typed, what could follow its first ones is noise.
        let is_unfinished = |step: &Step| {
            let goes_on = |offers: &[Offer]| offers.iter().any(|offer| !offer.fit.is_english());
            shape(step).is_some()
                && offers.iter().any(|(other, offers)| other.at == step.from && other.at < end && goes_on(offers))
        };
        let mut all: Vec<Completion> = Vec::new();
        let mut ordered: Vec<_> =
            offers.iter().filter(|(expected, _)| !expected.steps.last().is_some_and(is_unfinished)).collect();
        ordered.sort_by_key(|(expected, _)| (expected.at, expected.lead.len(), self.rank(expected)));
        let mut ordered: Vec<&Offer> = ordered.into_iter().flat_map(|(_, offers)| offers).collect();
        ordered.sort_by_key(|offer| offer.fit);
        for Offer { completion: offer, about, .. } in ordered {
            if !all.iter().any(|other| other.label == offer.label) {
                let explanation = about.and_then(|about| match about {
                    About::Word(list, word) => Some(words::word(list, word, self.locale)),
                    About::Keyword(spelling, kind) => words::keyword(spelling, kind, self.locale),
                });
                all.push(Completion { explanation, ..offer.clone() });
            }
        }
        all
    }

    /// What is written most comes first.
    fn rank(&self, expected: &Expected) -> u8 {
        match expected.form.kind {
            Kind::Action if matches!(expected.op(), Op::Slot(Role::Verb, _)) => 0,
            _ if matches!(expected.op(), Op::Words(choice) if choice.vocabulary.name == "VERBO_RELACIONAL") => 2,
            Kind::SoundCut if !expected.steps.is_empty() => 4,
            Kind::Movement | Kind::SignVerb if !expected.steps.is_empty() => 1,
            Kind::Gesture | Kind::Action | Kind::Look if !expected.steps.is_empty() => 2,
            _ if !expected.steps.is_empty() => 3,
            _ if expected.form.place == Place::Preamble => 0,
            Kind::ClipHead if self.region == Region::Open => 0,
            Kind::Narration | Kind::Dialogue | Kind::Piece => 1,
            Kind::Anchor | Kind::Event | Kind::Sound => 2,
            Kind::Commission | Kind::SectionHead | Kind::Import => 5,
            kind if kind.is_head() => 4,
            _ if expected.form.place == Place::Unit && self.region == Region::Clip => 4,
            _ => 3,
        }
    }

    fn offers(&self, expected: &Expected) -> Vec<Offer> {
        let kind = expected.form.kind;
        let keyword = |word| Entry {
            noun: spec::lines().get(&kind).map(|line| line.title.get(self.locale)),
            ..Entry::plain(word, CompletionKind::Keyword)
        };
        match expected.op() {
            Op::Slot(role, shape) => self.slot(expected, *role, *shape),
            _ if self.in_quote => Vec::new(),
            Op::Keyword(literal) => {
                let english: Vec<&str> = spec::keyword_names(literal.spelling).iter().map(String::as_str).collect();
                let offer = self.offer(expected, expected.at, Entry { english: &english, ..keyword(literal.spelling) });
                let about = Some(About::Keyword(literal.spelling, kind));
                offer.map(|offer| Offer { about, ..offer }).into_iter().collect()
            }
            Op::Words(choice) => {
                let offer = |literal: &'static Literal| {
                    let word = literal.word.filter(|word| word.state == State::Alive)?;
                    self.closed_word(expected, expected.at, choice.vocabulary, word)
                };
                let in_colophon = self.region == Region::Colophon;
                choice.members().filter(|literal| !in_colophon || literal.key == "silencio").filter_map(offer).collect()
            }
            // Any other mark comes with the word after it.
            Op::Mark(mark) if expected.steps.is_empty() || (*mark == "—" && kind != Kind::Group) => {
                self.offer(expected, expected.at, keyword(mark)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn closed_word(
        &self,
        expected: &Expected,
        at: usize,
        list: &'static Vocabulary,
        word: &'static Word,
    ) -> Option<Offer> {
        let (english, noun) = (words::english_names(list, word), Some(words::noun(list, self.locale)));
        let entry = Entry { word: &word.spelling, kind: CompletionKind::Word, english: &english, noun };
        Some(Offer { about: Some(About::Word(list, word)), ..self.offer(expected, at, entry)? })
    }

    fn slot(&self, expected: &Expected, role: Role, shape: Shape) -> Vec<Offer> {
        let tokens = self.values.tokens;
        let own = |all: Vec<Completion>| {
            all.into_iter().map(|completion| Offer { completion, fit: Fit::Spanish, about: None }).collect()
        };
        let is_quote = matches!(shape, Shape::Quote | Shape::Latin);
        if self.in_quote {
            let takes_a_quote = expected.at == tokens.len() && (is_quote || shape == Shape::Name);
            return if takes_a_quote { own(self.quoted(expected, role)) } else { Vec::new() };
        }
        if role == Role::Path {
            return own(self.paths(expected));
        }
        let skips_article = matches!(shape, Shape::Name | Shape::Known) && is_article(tokens.key(expected.at));
        let at = expected.at + usize::from(skips_article);
        let mut values = self.values.of(expected, role, is_quote);
        if is_quote {
            values.iter_mut().for_each(|(value, _)| *value = format!("«{value}»"));
        }
        let offer = |(value, kind): &(String, CompletionKind)| match words::in_slot(role, expected.form.kind, value) {
            Some((list, word)) if word.spelling == *value => self.closed_word(expected, at, list, word),
            _ => self.offer(expected, at, Entry::plain(value, *kind)),
        };
        let mut offers: Vec<Offer> = values.iter().filter_map(offer).collect();
        if is_quote && values.is_empty() && (shape == Shape::Quote) != expected.steps.is_empty() {
            offers.extend(self.offer(expected, at, Entry::plain("«»", CompletionKind::Keyword)));
        }
        offers
    }

    /// What goes between the `«` before the cursor and its `»`.
    fn quoted(&self, expected: &Expected, role: Role) -> Vec<Completion> {
        let Values { cursor, tokens, .. } = self.values;
        let after = &tokens.text[cursor..];
        let closer = after.find(['»', '«', '\n']).filter(|&at| after[at..].starts_with('»'));
        let replaced = range(self.word + '«'.len_utf8(), cursor + closer.unwrap_or(0));
        let offer = |(value, kind): (String, CompletionKind)| {
            let text = if closer.is_some() { value.clone() } else { format!("{value}»") };
            Completion { filter: filter("", &value), ..Completion::new(value, kind, replaced).with_text(text) }
        };
        self.values.of(expected, role, true).into_iter().map(offer).collect()
    }

    fn paths(&self, expected: &Expected) -> Vec<Completion> {
        let Values { cursor, tokens, .. } = self.values;
        let start = tokens.start(expected.at);
        let typed = &tokens.text[start..cursor];
        if typed.contains('·') || !expected.lead.is_empty() || !tokens.text[..start].ends_with(is_space) {
            return Vec::new();
        }
        let name = typed.rfind('/').map_or(0, |slash| slash + 1);
        let entries = self.values.entries(expected.form.kind, &typed[..name]);
        let begun = normalize(&typed[name..]);
        let offer = |(entry, kind): (String, CompletionKind)| Completion {
            continues: entry.ends_with('/'),
            filter: filter("", &entry),
            ..Completion::new(entry, kind, range(start + name, cursor))
        };
        let goes_on =
            |(entry, _): &(String, CompletionKind)| normalize(entry).starts_with(&begun) && normalize(entry) != begun;
        entries.into_iter().filter(goes_on).map(offer).collect()
    }

    /// Offers a word at a token, with the marks before it and all that must follow it.
    fn offer(&self, expected: &Expected, at: usize, entry: Entry<'_>) -> Option<Offer> {
        let Values { cursor, tokens, .. } = self.values;
        let (text, mut start, word) = (tokens.text, tokens.start(at), entry.word);
        let is_begun = at < tokens.len();
        let typed = normalize(&text[if is_begun { start } else { self.word }..cursor]);
        let in_spanish = if is_begun {
            let space = if text[..cursor].ends_with(is_space) { " " } else { "" };
            let (typed, whole) = (format!("{typed}{space}"), normalize(word));
            whole.starts_with(&typed) && !(whole == typed && self.word == cursor)
        } else {
            starts_spanish(&typed, word)
        };
        // After a space, the words before it may as well be whole Spanish ones.
        let in_english = (!in_spanish && self.word < cursor).then(|| best_name(&typed, entry.english)).flatten();
        let fit = match &in_english {
            Some((fit, ..)) => *fit,
            None if in_spanish => Fit::Spanish,
            None if is_begun => return None,
            None => Fit::Loose,
        };
        let mut lead = spaced(&expected.lead);
        let previous = at.checked_sub(1).map(|before| &tokens.list[before]);
        match previous {
            Some(previous) if lead.starts_with([':', ',', ')']) => start = previous.end,
            Some(previous) if previous.end < start => lead = lead.trim_start().to_owned(),
            Some(previous) if lead.is_empty() && !matches!(previous.key.as_str(), "(" | "—" | "#" | "=") => {
                lead.push(' ')
            }
            _ => {}
        }
        let end = text.len() - text[cursor..].trim_start_matches(is_in_word).len();
        let is_last = text[end..].split('\n').next().is_none_or(|rest| rest.trim().is_empty());
        let (sequel, continues) = sequel(expected, word);
        let label = match &sequel {
            sequel if sequel.starts_with(':') => format!("{word}:"),
            sequel if sequel.starts_with(" (") => format!("{word} (…):"),
            sequel if sequel.trim() == "FIN" => format!("{word}{sequel}"),
            _ => word.to_owned(),
        };
        // What the line already has after the cursor is not written again.
        let sequel = if is_last { sequel.as_str() } else { "" };
        let inserted = format!("{lead}{word}{sequel}");
        let snippet = inserted.contains("«»").then(|| {
            let escaped = inserted.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}");
            escaped.replacen("«»", "«$1»", 1) + "$0"
        });
        let gap = &text[start..tokens.start(at)];
        let name = in_english.as_ref().map(|(_, name, _)| *name).or(entry.english.first().copied());
        let filter = match (&in_english, name) {
            // Some editors match only from the start, and VS Code would put a whole match above the Spanish ones.
            (Some((.., tail)), _) => Some(format!("{gap}{tail} {word}")),
            // For the editors that go on filtering this list instead of asking again.
            (None, Some(name)) if typed.is_empty() => {
                Some(format!("{} {name}", filter(gap, word).unwrap_or_else(|| word.to_owned())))
            }
            (None, _) => filter(gap, word),
        };
        let detail = [name, entry.noun]
            .into_iter()
            .flatten()
            .map(str::to_owned)
            .reduce(|name, noun| if name.eq_ignore_ascii_case(&noun) { name } else { format!("{name} · {noun}") });
        let completion = Completion::new(label, entry.kind, range(start, end)).with_text(inserted);
        let completion = Completion { snippet, filter, detail, continues: continues && is_last, ..completion };
        Some(Offer { completion, fit, about: None })
    }
}

/// What an editor should match against so that accents and quotes are optional. `gap` is the
/// space before the word that the completion replaces too.
fn filter(gap: &str, word: &str) -> Option<String> {
    let bare = word.trim_matches(['«', '»']);
    let plain = fold(bare);
    match plain == bare.to_lowercase() {
        true => (!gap.is_empty() || bare != word).then(|| format!("{gap}{bare}")).filter(|filter| !filter.is_empty()),
        false => Some(format!("{gap}{plain} {bare}")),
    }
}
