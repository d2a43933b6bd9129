//! Spanish text as it is said, so that a recording can be matched to it.

use super::words::words;

/// The words of a text as they sound: figures are spelt out, and `un` and `una` are `uno`.
pub fn aloud(text: &str) -> Vec<String> {
    let mut spoken = Vec::new();
    for word in words(&without_thousands_points(text)) {
        match word.parse::<u32>() {
            Ok(0) => spoken.push("cero".to_owned()),
            Ok(number) => spell(number, &mut spoken),
            Err(_) if matches!(word.as_str(), "un" | "una") => spoken.push("uno".to_owned()),
            Err(_) => spoken.push(word),
        }
    }
    spoken
}

/// `1.154` is one number, though `1.5` is two words.
fn without_thousands_points(text: &str) -> String {
    let bytes = text.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let separates = |at: usize| at > 0 && digit(at - 1) && (1..=3).all(|next| digit(at + next)) && !digit(at + 4);
    text.char_indices().filter(|&(at, c)| c != '.' || !separates(at)).map(|(_, c)| c).collect()
}

fn spell(number: u32, spoken: &mut Vec<String>) {
    const UNITS: &str = "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis \
        diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro veinticinco veintiseis \
        veintisiete veintiocho veintinueve";
    const TENS: &str = "treinta cuarenta cincuenta sesenta setenta ochenta noventa";
    const HUNDREDS: &str =
        "ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos";
    let nth = |list: &'static str, index: u32| list.split(' ').nth(index as usize).unwrap_or_default();
    let (times, word, rest) = match number {
        0 => return,
        1..30 => (0, nth(UNITS, number - 1), 0),
        30..100 => (0, nth(TENS, number / 10 - 3), number % 10),
        100 => (0, "cien", 0),
        101..1000 => (0, nth(HUNDREDS, number / 100 - 1), number % 100),
        1000..2000 => (0, "mil", number % 1000),
        2000..1_000_000 => (number / 1000, "mil", number % 1000),
        1_000_000..2_000_000 => (1, "millon", number % 1_000_000),
        _ => (number / 1_000_000, "millones", number % 1_000_000),
    };
    spell(times, spoken);
    spoken.push(word.to_owned());
    if number < 100 && rest > 0 {
        spoken.push("y".to_owned());
    }
    spell(rest, spoken);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_read_aloud() {
        let read = ["1154", "2.031", "100", "1000000", "0,5"].map(|figure| aloud(figure).join(" "));
        assert_eq!(
            read,
            ["mil ciento cincuenta y cuatro", "dos mil treinta y uno", "cien", "uno millon", "cero cinco"]
        );
    }
}
