//! Colours that are written out, and how a picker rewrites them.

use retablo_base::{Db, File, Swatch, TextRange};

use crate::items::{items, parse};
use crate::syntax::{Kind, Tokens, parse_color, parse_integer};

pub fn swatches(db: &dyn Db, file: File) -> Vec<Swatch> {
    let of_item = items(db, file).placed.iter().flat_map(|placed| {
        let tokens = Tokens::new(placed.item.text(db), parse(db, placed.item));
        let found = (0..tokens.len()).filter_map(move |at| swatch(tokens, at));
        found.map(|swatch| Swatch { range: swatch.range + placed.range.start(), ..swatch })
    });
    of_item.collect()
}

/// A literal, or `rgb` or `rgba` of plain numbers.
fn swatch(tokens: Tokens<'_>, at: usize) -> Option<Swatch> {
    let count = match tokens.word(at) {
        word if tokens.kind(at) == Kind::Color => {
            return Some(Swatch { range: tokens.range(at), rgba: parse_color(word)? });
        }
        word @ ("rgb" | "rgba") if tokens.before(at, 1) != "." && tokens.word(at + 1) == "(" => word.len(),
        _ => return None,
    };
    let mut rgba = [255; 4];
    for (nth, channel) in rgba[..count].iter_mut().enumerate() {
        let number = at + 2 + 2 * nth;
        (tokens.word(number + 1) == if nth + 1 < count { "," } else { ")" }).then_some(())?;
        *channel = parse_integer(tokens.word(number))?.try_into().ok()?;
    }
    Some(Swatch { range: tokens.range(at).cover(tokens.range(at + 1 + 2 * count)), rgba })
}

/// First as it is `written`, as far as that form can hold the colour; then the other forms.
pub fn spell_color(text: &str, range: TextRange, rgba @ [r, g, b, a]: [u8; 4]) -> Vec<String> {
    let written = text.get(std::ops::Range::<usize>::from(range)).unwrap_or_default();
    let digits = written.strip_prefix('#');
    let has_alpha = a < 255 || digits.map_or(written.starts_with("rgba"), |digits| matches!(digits.len(), 4 | 8));
    let channels = &rgba[..3 + usize::from(has_alpha)];
    let is_upper = digits.is_some_and(|digits| digits.contains(|c: char| c.is_ascii_uppercase()));
    let literal = |digits: String| format!("#{}", if is_upper { digits.to_uppercase() } else { digits });
    let long = Some(literal(channels.iter().map(|channel| format!("{channel:02x}")).collect()));
    let short = channels.iter().map(|channel| (channel % 17 == 0).then(|| format!("{:x}", channel / 17)));
    let short = short.collect::<Option<String>>().map(literal);
    let call = Some(if has_alpha { format!("rgba({r}, {g}, {b}, {a})") } else { format!("rgb({r}, {g}, {b})") });
    // A palette and an input take only literals, so a literal never becomes a call.
    let forms = match digits.map(str::len) {
        Some(3 | 4) => [short, long, None],
        Some(_) => [long, short, None],
        None => [call, long, short],
    };
    forms.into_iter().flatten().collect()
}
