//! A chart's body as the forms read it. There is always at least one entry.

use retablo_mesa::ir::Datum;

/// More entries than this cannot be read, so the last one counts the rest.
const MOST: usize = 12;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Empty for a bare number.
    pub label: String,
    /// As written, or empty.
    pub value: String,
    pub number: Option<f32>,
}

impl Entry {
    fn new(datum: &Datum) -> Self {
        let is_bare_number = datum.number.is_some() && !datum.label.chars().any(char::is_alphabetic);
        let (label, value) = match &datum.value {
            Some(value) => (datum.label.clone(), value.clone()),
            None if is_bare_number => (String::new(), datum.label.clone()),
            None => (datum.label.clone(), String::new()),
        };
        let number = datum.number.filter(|number| !number.is_nan()).map(|number| number.clamp(-1e15, 1e15) as f32);
        Self { number: number.or_else(|| spelled_number(datum.value.as_ref().unwrap_or(&datum.label))), label, value }
    }

    /// The whole field.
    pub fn text(&self) -> String {
        self.joined(": ")
    }

    /// The label over the value.
    pub fn stacked(&self) -> String {
        self.joined("\n")
    }

    fn joined(&self, separator: &str) -> String {
        let separator = if self.label.is_empty() || self.value.is_empty() { "" } else { separator };
        format!("{}{separator}{}", self.label, self.value)
    }
}

/// Every field, whatever its side. An empty body gives blank ones, so that the form still shows.
pub fn entries(sides: &[Vec<Datum>]) -> Vec<Entry> {
    limited(sides.iter().flatten().map(Entry::new).collect())
}

/// One entry for each side of a `|` or, with no such bar, for each field.
pub fn sides(sides: &[Vec<Datum>]) -> Vec<Entry> {
    if sides.len() < 2 {
        return entries(sides);
    }
    let side = |fields: &Vec<Datum>| {
        let fields: Vec<Entry> = fields.iter().map(Entry::new).collect();
        if let [only] = &fields[..] {
            return only.clone();
        }
        let label = fields.iter().map(Entry::text).collect::<Vec<_>>().join("\n");
        Entry {
            label,
            value: String::new(),
            number: fields.iter().filter_map(|field| field.number).reduce(|sum, number| sum + number),
        }
    };
    limited(sides.iter().map(side).collect())
}

fn limited(mut entries: Vec<Entry>) -> Vec<Entry> {
    if entries.iter().all(|entry| entry.text().trim().is_empty()) {
        return vec![Entry::default(); 3];
    }
    if entries.len() > MOST {
        let label = format!("y {} más", entries.len() - MOST + 1);

        entries.truncate(MOST - 1);
        entries.push(Entry { label, ..Entry::default() });
    }
    entries
}

/// Each entry's number as a share of the largest, sign included. With no numbers they are all alike.
pub fn proportions(entries: &[Entry]) -> Vec<f32> {
    let largest = entries.iter().filter_map(|entry| entry.number).map(f32::abs).reduce(f32::max);
    let share =
        |entry: &Entry| largest.map_or(0.7, |largest| entry.number.unwrap_or(0.0) / largest.max(f32::MIN_POSITIVE));
    entries.iter().map(share).collect()
}

/// How many tokens stand for each entry: one each, until the largest would need more than `most`.
pub fn counts(entries: &[Entry], most: usize, unnumbered: usize) -> Vec<usize> {
    let largest = entries.iter().filter_map(|entry| entry.number).fold(most as f32, f32::max);
    let count =
        |number: f32| (number / largest * most as f32 - 1e-3).ceil().max(if number > 0.0 { 1.0 } else { 0.0 }) as usize;
    entries.iter().map(|entry| entry.number.map_or(unnumbered, count)).collect()
}

/// The amount that a field opens with in words: `una plancha`, `cien estampas`.
fn spelled_number(text: &str) -> Option<f32> {
    const SMALL: [&str; 13] =
        ["cero", "uno", "dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve", "diez", "once", "doce"];
    let text = text.to_lowercase();
    let mut words = text.split_whitespace();
    let first = match words.next()? {
        "un" | "una" => 1.0,
        "veinte" => 20.0,
        "treinta" => 30.0,
        "cuarenta" => 40.0,
        "cincuenta" => 50.0,
        "cien" => 100.0,
        "mil" => 1000.0,
        word => SMALL.iter().position(|small| *small == word)? as f32,
    };
    Some(match words.next() {
        Some("mil") => first * 1e3,
        Some("millón" | "millones") => first * 1e6,
        _ => first,
    })
}
