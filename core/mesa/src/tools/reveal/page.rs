//! The rows of a pliego that is being written out.

#[derive(Default)]
pub struct Page {
    rows: Vec<String>,
}

impl Page {
    pub fn rows(&mut self, text: &str) {
        self.rows.extend(text.split('\n').map(str::to_owned));
    }

    pub fn blanks(&mut self, count: usize) {
        self.rows.resize(self.rows.len() + count, String::new());
    }

    /// A new head, with a blank line above it and its comments, as the formatter leaves it.
    pub fn head(&mut self, head: &str) {
        let top = self.rows.iter().rposition(|row| !row.trim_start().starts_with("//")).map_or(0, |last| last + 1);
        for comment in &mut self.rows[top..] {
            *comment = comment.trim_start().to_owned();
        }
        if top > 0 && !self.rows[top - 1].trim().is_empty() {
            self.rows.insert(top, String::new());
        }
        self.rows(head);
    }

    pub fn text(&self) -> String {
        self.rows.iter().flat_map(|row| [row, "\n"]).collect()
    }
}
