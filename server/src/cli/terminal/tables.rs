//! What a document holds, in aligned columns.

use retablo_base::Section;

use super::{heading, printable};

/// In characters. One long cell must not push every row's next one off the screen.
const WIDEST_COLUMN: usize = 48;

pub fn tables(sections: &[Section]) -> String {
    sections.iter().map(table).collect::<Vec<_>>().join("\n")
}

fn table(section: &Section) -> String {
    let cell = |text: &String| printable(text).replace(['\n', '\t'], " ");
    let rows: Vec<Vec<String>> = section.rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|text| text.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).map(|width| width.min(WIDEST_COLUMN)).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row.iter().zip(&widths).map(|(text, &width)| format!("  {text:width$}")).collect();
        format!("{}\n", cells.trim_end())
    };
    format!("{}\n{}", heading(&cell(&section.title)), rows.iter().map(line).collect::<String>())
}
