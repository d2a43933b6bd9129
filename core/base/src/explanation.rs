//! What hover and `retablo explain` say, as data.
//!
//! Prose may set code between backticks; nothing else in it is markup. An author's text can
//! therefore go anywhere in an explanation and never becomes a link, an image or HTML.

use crate::TextRange;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Explanation {
    /// The word, signature or line that is explained. It is shown as code.
    pub subject: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Block {
    Prose(String),
    /// A list of names, each with its prose.
    Facts(Vec<(String, String)>),
    /// Source in the language at hand.
    Example(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub range: TextRange,
    /// The narrowest first: a word, then its line.
    pub explanations: Vec<Explanation>,
}

impl Explanation {
    pub fn new(subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), blocks: Vec::new() }
    }

    pub fn prose(mut self, prose: impl Into<String>) -> Self {
        self.blocks.push(Block::Prose(prose.into()));
        self
    }

    /// Adds to the list that ends the explanation, or starts one.
    pub fn fact(mut self, name: impl Into<String>, prose: impl Into<String>) -> Self {
        let fact = (name.into(), prose.into());
        match self.blocks.last_mut() {
            Some(Block::Facts(facts)) => facts.push(fact),
            _ => self.blocks.push(Block::Facts(vec![fact])),
        }
        self
    }

    pub fn example(mut self, source: impl Into<String>) -> Self {
        self.blocks.push(Block::Example(source.into()));
        self
    }

    /// For a terminal, or an editor without Markdown.
    pub fn to_plain(&self) -> String {
        let indented = |text: &str| text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n");
        self.render(self.subject.clone(), str::to_owned, indented)
    }

    /// `language` is the id that colours the code.
    pub fn to_markdown(&self, language: &str) -> String {
        let fenced = |code: &str| {
            let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest_run.max(2) + 1);
            format!("{fence}{language}\n{}\n{fence}", code.trim_end_matches('\n'))
        };
        self.render(fenced(&self.subject), prose_to_markdown, fenced)
    }

    fn render(&self, subject: String, prose: impl Fn(&str) -> String, code: impl Fn(&str) -> String) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Prose(text) => prose(text),
            Block::Example(source) => code(source),
            Block::Facts(facts) => {
                let rows = facts.iter().map(|(name, text)| format!("- {}", prose(&format!("{name}: {text}"))));
                rows.collect::<Vec<_>>().join("\n")
            }
        });
        std::iter::once(subject).chain(blocks).collect::<Vec<_>>().join("\n\n")
    }
}

/// Escapes all but the code spans. A line break would let the next line start a block of its own.
fn prose_to_markdown(prose: &str) -> String {
    let prose = prose.replace('\n', " ");
    let pieces: Vec<&str> = prose.trim().split('`').collect();
    let mut markdown = String::new();
    for (index, piece) in pieces.iter().enumerate() {
        let between_backticks = index % 2 == 1 && index + 1 < pieces.len();
        if between_backticks && !piece.is_empty() {
            // Two spans that touch would read as one run of backticks.
            let gap = if markdown.ends_with('`') { " " } else { "" };
            markdown += &format!("{gap}`{piece}`");
            continue;
        }
        for (at, c) in piece.char_indices() {
            let starts_a_block = "-+.)=".contains(c) && markdown.chars().all(|c| c.is_ascii_digit());
            let starts_a_link = piece[at..].starts_with("://") || (c == '.' && piece[..at].ends_with("www"));
            if starts_a_block || starts_a_link || "\\*_[]<>#|~&!$@".contains(c) {
                markdown.push('\\');
            }
            markdown.push(c);
        }
    }
    markdown
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn both_renderings_hold_every_block() {
        let explanation = Explanation::new("nod").prose("Tips the `head`.").fact("range", "60").example("nod\nwait 1");
        expect![[r#"
            nod

            Tips the `head`.

            - range: 60

                nod
                wait 1"#]]
        .assert_eq(&explanation.to_plain());
        expect![[r#"
            ```motion
            nod
            ```

            Tips the `head`.

            - range: 60

            ```motion
            nod
            wait 1
            ```"#]]
        .assert_eq(&explanation.to_markdown("motion"));
    }

    #[test]
    fn an_authors_text_stays_text() {
        let explanation = Explanation::new("a ``` b").prose("- ![x](file://y) <b> `<i>` `odd\n# z");
        expect![[r#"
            ````mesa
            a ``` b
            ````

            \- \!\[x\](file\://y) \<b\> `<i>` odd \# z"#]]
        .assert_eq(&explanation.to_markdown("mesa"));
    }
}
