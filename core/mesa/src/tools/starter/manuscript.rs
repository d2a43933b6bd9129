//! Reads Markdown, or plain text, as the few kinds of block that a draft tells apart.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::tidy;
use crate::text::{closes_sentence, is_letter, normalize};

const MOST_HEADING_WORDS: usize = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: Kind,
    /// Tidy, and none empty.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading(usize),
    Paragraph,
    Quote,
    /// Of a list, with its number if it has one. A table's row is one too.
    Item(Option<u64>),
    Code,
    /// What is neither said nor shown: an address, HTML, front matter.
    Aside,
}

impl Block {
    pub fn text(&self) -> String {
        self.lines.join(" ")
    }
}

pub fn read(text: &str) -> Vec<Block> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut reader = Reader::default();
    Parser::new_ext(text, options).for_each(|event| reader.event(event));
    reader.flush();
    reader.blocks
}

/// Takes out an opening heading that outranks every other, unless the film has another title.
pub fn take_title(blocks: &mut Vec<Block>, given: Option<&str>) -> Option<String> {
    let first = blocks.iter().position(|block| block.kind != Kind::Aside)?;
    let Kind::Heading(level) = blocks[first].kind else { return None };
    let has_rival = blocks[first + 1..].iter().any(|block| matches!(block.kind, Kind::Heading(it) if it <= level));
    let is_wanted = given.is_none_or(|given| normalize(given) == normalize(&blocks[first].text()));
    (is_wanted && !has_rival).then(|| blocks.remove(first).text())
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// The blocks that are open, the innermost last.
    open: Vec<Kind>,
    /// The next number of each open list.
    lists: Vec<Option<u64>>,
    text: String,
    asides: Vec<String>,
}

impl Reader {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
                self.asides.push(format!("{dest_url} {title}"));
            }
            Event::Start(Tag::List(first)) => self.lists.push(first),
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::TableCell) if !self.text.is_empty() => self.text += ", ",
            Event::Start(tag) if is_block(tag.to_end()) => {
                self.flush();
                let kind = self.kind_of(&tag);
                self.open.push(kind);
            }
            Event::End(tag) if is_block(tag) => {
                self.flush();
                self.open.pop();
            }
            Event::Text(text) | Event::Code(text) | Event::Html(text) => self.text += &text,
            Event::InlineHtml(html) => {
                self.text += if html.starts_with("<br") { "\n" } else { "" };
                self.asides.push(html.into_string());
            }
            Event::SoftBreak | Event::HardBreak => self.text.push('\n'),
            _ => {}
        }
    }

    fn kind_of(&mut self, tag: &Tag<'_>) -> Kind {
        match tag {
            Tag::Heading { level, .. } => Kind::Heading(*level as usize),
            Tag::BlockQuote(_) => Kind::Quote,
            Tag::Item => {
                let next = self.lists.last_mut().and_then(Option::as_mut);
                Kind::Item(next.map(|next| std::mem::replace(next, *next + 1)))
            }
            Tag::TableHead | Tag::TableRow => Kind::Item(None),
            Tag::CodeBlock(CodeBlockKind::Fenced(language)) => {
                self.asides.push(language.to_string());
                Kind::Code
            }
            Tag::HtmlBlock | Tag::MetadataBlock(_) => Kind::Aside,
            // In plain text an indented block is a paragraph.
            _ => self.open.last().copied().unwrap_or(Kind::Paragraph),
        }
    }

    fn flush(&mut self) {
        let (text, asides) = (std::mem::take(&mut self.text), std::mem::take(&mut self.asides));
        let words = text.split_whitespace().count();
        let kind = match self.open.last().copied().unwrap_or(Kind::Paragraph) {
            Kind::Heading(_) if words > MOST_HEADING_WORDS || text.len() > 200 => Kind::Paragraph,
            Kind::Paragraph if words <= MOST_HEADING_WORDS && names_a_chapter(&text) => Kind::Heading(2),
            kind => kind,
        };
        self.push(kind, text.lines());
        self.push(Kind::Aside, asides.iter().map(String::as_str));
    }

    fn push<'a>(&mut self, kind: Kind, lines: impl Iterator<Item = &'a str>) {
        let is_worth_keeping = |line: &String| line.contains(is_letter) || (kind == Kind::Code && !line.is_empty());
        let lines: Vec<String> = lines.map(tidy).filter(is_worth_keeping).collect();
        if !lines.is_empty() {
            self.blocks.push(Block { kind, lines });
        }
    }
}

fn is_block(tag: TagEnd) -> bool {
    use TagEnd::{BlockQuote, CodeBlock, Heading, HtmlBlock, Item, MetadataBlock, Paragraph, TableHead, TableRow};
    matches!(
        tag,
        Paragraph | Heading(_) | BlockQuote(_) | CodeBlock | HtmlBlock | Item | TableHead | TableRow | MetadataBlock(_)
    )
}

/// Plain text has no headings, but `Capítulo 2` on a line of its own is one.
fn names_a_chapter(text: &str) -> bool {
    let is_one_short_line = text.len() <= 200 && !text.trim().contains('\n') && !closes_sentence(text.trim());
    is_one_short_line && ["capitulo ", "chapter "].iter().any(|word| normalize(text).starts_with(word))
}
