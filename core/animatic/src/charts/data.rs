//! A chart's body as the forms read it. There is always at least one entry.

use retablo_mesa::ir::Datum;
use retablo_mesa::text::normalize;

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

    pub fn is_blank(&self) -> bool {
        self.label.is_empty() && self.value.is_empty()
    }

    /// Whether `word`, which is normalized, is one of its words.
    pub fn says(&self, word: &str) -> bool {
        normalize(&self.text()).split(|letter: char| !letter.is_alphanumeric()).any(|said| said == word)
    }

    /// The value, or the whole of a field that has none.
    pub fn reading(&self) -> &str {
        if self.value.is_empty() { &self.label } else { &self.value }
    }

    /// `3/4`, `3 de 4` or `3 de cada 4`.
    pub fn ratio(&self) -> Option<(f32, f32)> {
        let (_, below) = ["/", " de cada ", " de "].into_iter().find_map(|bar| self.reading().split_once(bar))?;
        let below = below.split_whitespace().next()?;
        let whole: f32 = below.parse().ok().or_else(|| spelled_number(below))?;
        (whole.is_finite() && whole > 0.0).then_some((self.number?.max(0.0), whole))
    }

    /// The time that it tells: `7:45`, `las tres y media`, `20 minutos`, `medianoche`.
    pub fn hours(&self) -> Option<f32> {
        let on_the_clock = |word: &str| {
            let (hours, minutes) = word.trim_matches(|letter: char| !letter.is_ascii_digit()).split_once(':')?;
            Some(f32::from(hours.parse::<u8>().ok()?) + f32::from(minutes.get(..2)?.parse::<u8>().ok()?) / 60.0)
        };
        if let Some(hours) = self.text().split_whitespace().find_map(on_the_clock) {
            return Some(hours);
        }
        if self.says("medianoche") || self.says("mediodia") {
            return Some(12.0);
        }
        let reading = normalize(self.reading());
        let spelled = || spelled_number(reading.split_once("las ").or(reading.split_once("la "))?.1);
        let hours = self.number.or_else(spelled)?;
        let parts = [("y media", 0.5), ("y cuarto", 0.25), ("menos cuarto", -0.25)];
        let part = parts.into_iter().find(|(words, _)| reading.contains(words)).map_or(0.0, |(_, part)| part);
        Some(if self.says("minutos") || self.says("min") { hours / 60.0 } else { hours + part })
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

/// The side of each entry's picture, so that its area is in proportion. None is too small to see.
pub fn sizes(entries: &[Entry]) -> Vec<f32> {
    let size = |(entry, share): (&Entry, f32)| if entry.number.is_some() { share.abs().sqrt().max(0.2) } else { 1.0 };
    entries.iter().zip(proportions(entries)).map(size).collect()
}

/// An entry's number from 0 to 1: out of its denominator, or of a hundred if it is a percentage. Else it is out
/// of the power of ten that holds it or, among others, of the round number that holds them all.
pub fn level(entries: &[Entry], index: usize) -> Option<f32> {
    let (entry, numbers) = (&entries[index], || entries.iter().filter_map(|entry| entry.number));
    let largest = numbers().fold(1.0, f32::max);
    let power = 10f32.powf(largest.log10().ceil());
    let round = if numbers().count() > 1 { (largest * 10.0 / power).ceil() * power / 10.0 } else { power };
    let scale = if entry.text().contains('%') { 100.0 } else { round };
    let (part, whole) = entry.ratio().unwrap_or((entry.number?, scale));
    Some((part / whole).clamp(0.0, 1.0))
}

/// The entry with the largest number or, with no numbers, the first.
pub fn foremost(entries: &[Entry]) -> usize {
    let most = entries.iter().filter_map(|entry| entry.number).reduce(f32::max);
    entries.iter().position(|entry| entry.number == most).unwrap_or(0)
}

/// From -1, where the first half of the sides has all the weight, to 1. It is 0 unless both have numbers.
pub fn lean(sides: &[Entry]) -> f32 {
    let weight = |half: &[Entry]| half.iter().filter_map(|side| side.number).reduce(|sum, number| sum + number);
    let (left, right) = sides.split_at(sides.len().div_ceil(2));
    weight(left).zip(weight(right)).map_or(0.0, |(left, right)| (right - left) / (right.abs() + left.abs()).max(1e-6))
}

/// The text of the first half of the sides, and of the second.
pub fn halves(sides: &[Entry]) -> [String; 2] {
    let (left, right) = sides.split_at(sides.len().div_ceil(2));
    [lines(left), lines(right)]
}

pub fn lines(entries: &[Entry]) -> String {
    match entries {
        [only] => only.stacked(),
        _ => entries.iter().map(Entry::text).collect::<Vec<_>>().join("\n"),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(value: &str, number: Option<f32>) -> Entry {
        Entry { label: String::new(), value: value.to_owned(), number }
    }

    #[test]
    fn a_time_is_read_as_it_is_written() {
        for (text, number, hours) in [
            ("7:45", Some(7.0), Some(7.75)),
            ("a las tres y media", None, Some(3.5)),
            ("la una menos cuarto", None, Some(0.75)),
            ("30 minutos", Some(30.0), Some(0.5)),
            ("Mediodía", None, Some(12.0)),
            ("la prisa", None, None),
        ] {
            assert_eq!(entry(text, number).hours(), hours, "{text}");
        }
    }

    #[test]
    fn a_level_is_out_of_its_own_whole() {
        for (text, number, share) in [("3/4", 3.0, 0.75), ("5%", 5.0, 0.05), ("5", 5.0, 0.5), ("-2", -2.0, 0.0)] {
            assert_eq!(level(&[entry(text, Some(number))], 0), Some(share), "{text}");
        }
    }

    #[test]
    fn a_debt_weighs_less_than_nothing() {
        assert_eq!(lean(&[entry("-9", Some(-9.0)), entry("1", Some(1.0))]), 1.0);
    }
}
