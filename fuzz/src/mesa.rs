//! The `.mesa` parser, checker and formatter.

use retablo_base::File;
use retablo_base::testing::Project;
use retablo_mesa::Mesa;
use retablo_mesa::syntax::{Kind, Role, outline, parse};

use crate::text;

pub fn check(bytes: &[u8]) {
    text::check(&Mesa, &mut Project::default(), &text::decode(bytes), meaning);
}

/// The tree without ranges, marks or articles, once it is known to hold every byte but white space.
fn meaning(project: &mut Project, file: File) -> Vec<String> {
    project.ask(|db| {
        let (text, mut meaning) = (file.text(db), Vec::new());
        let mut is_kept = vec![false; text.len()];
        for placed in &outline(db, file).items {
            for line in &parse(db, placed.item).lines {
                // A comment goes with the head under it, so it may change item.
                let place = (line.kind() != Kind::Comment).then_some((placed.kind, line.depth));
                for part in line.parts() {
                    is_kept[std::ops::Range::<usize>::from(part.range + placed.start)].fill(true);
                    if !matches!(part.role, Role::Mark | Role::Article | Role::Epoch) {
                        meaning.push(format!("{place:?} {:?} {:?} {}", line.kind(), part.role, part.value));
                    }
                }
            }
        }
        let lost = text.char_indices().find(|&(at, c)| !is_kept[at] && !is_blank(c));
        assert_eq!(lost, None, "a character is in no part of the tree");
        meaning
    })
}

/// The language takes for space the invisible characters that come with pasted text.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}
