//! Writes `docs/reference/motion.md`.

use crate::body::{Bodies, Body};
use crate::editor::glossary;
use crate::library;
use crate::report::listed;
use crate::spec::{Class, SPEC};

const CLASSES: [(Class, &str); 10] = [
    (Class::Action, "Actions"),
    (Class::Way, "Ways"),
    (Class::Side, "Sides"),
    (Class::End, "Ends"),
    (Class::Unit, "Units"),
    (Class::Value, "Values"),
    (Class::Keyword, "Other keywords"),
    (Class::Species, "Animals"),
    (Class::Floor, "Floors"),
    (Class::Feeling, "Feelings"),
];

pub fn page() -> String {
    let mut page = "# motion reference\n\nGenerated from `spec/motion`. \
        Refresh it with `UPDATE_EXPECT=1 cargo test -p retablo-motion`.\n\
        [The manual](../motion.md) says what retablo does with these.\n\n## Forms\n"
        .to_owned();
    for form in &SPEC.forms {
        let bodies = listed(form.on.iter().map(Body::describe), "and");
        let only = if form.on == Bodies::default() { String::new() } else { format!(" On {bodies}.") };
        page += &format!("\n`{}`\n\n{}{only}\n\n```motion\n{}\n```\n", form.pattern, form.about, form.example);
    }
    for &body in Body::ALL {
        page +=
            &format!("\n## The parts of {}\n\n| Part | Actions | Ways and range |\n|---|---|---|\n", body.describe());
        for row in body.all_rows() {
            let actions: Vec<&str> = row.actions.iter().map(|action| action.word()).collect();
            let plural = row.part.plural().map(|plural| format!(", `{plural}`")).unwrap_or_default();
            page += &format!("| `{}`{plural} | {} | {} |\n", row.part.word(), actions.join(", "), glossary::reach(row));
        }
        page += &format!("\n## The library of {}\n\n| Function | What it does |\n|---|---|\n", body.describe());
        for name in library::signatures(body).keys() {
            let explanation = glossary::function_at(library::source(body), library::functions(body)[name].range);
            let plain = explanation.to_plain();
            let about = plain.split_once("\n\n").map_or("", |(_, about)| about);
            page += &format!("| `{}` | {about} |\n", explanation.subject.trim_start_matches("define "));
        }
    }
    for (class, title) in CLASSES {
        page += &format!("\n## {title}\n\n| Word | Meaning | Example |\n|---|---|---|\n");
        for word in SPEC.words.iter().filter(|word| word.class == class) {
            let shows_it = |line: &&str| line.split(|c: char| !c.is_alphanumeric()).any(|used| used == word.word);
            let example = word.example.lines().find(shows_it).unwrap_or_default().trim();
            page += &format!("| `{}` | {} | `{example}` |\n", word.word, word.about);
        }
    }
    page += "\n## Diagnostics\n";
    for code in &SPEC.codes {
        page += &format!("\n### {}: {}\n\n{}\n\n", code.code, code.title, code.about);
        page += &format!(
            "This has it:\n\n```motion\n{}\n```\n\nThis does not:\n\n```motion\n{}\n```\n",
            code.wrong, code.right
        );
    }
    page
}
