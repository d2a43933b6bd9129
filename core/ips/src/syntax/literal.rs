//! The values of literals, and what can be wrong with a single token.

use retablo_base::{Diagnostic, Fix, TextEdit, TextRange, suggest};

use super::ast::Literal;
use super::{Kind, Token};
use crate::code;

/// Decimal, hexadecimal after `0x`, or octal after a leading zero.
pub fn parse_integer(text: &str) -> Option<u64> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&text[2..], 16).ok(),
        [b'0', _, ..] => u64::from_str_radix(&text[1..], 8).ok(),
        _ => text.parse().ok(),
    }
}

/// `#RGB`, `#RGBA`, `#RRGGBB` or `#RRGGBBAA`.
pub fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
    let digits: Vec<u8> = digits.collect::<Option<_>>()?;
    let mut channels = [255; 4];
    match digits.len() {
        3 | 4 => channels.iter_mut().zip(&digits).for_each(|(channel, digit)| *channel = digit * 17),
        6 | 8 => {
            channels.iter_mut().zip(digits.chunks(2)).for_each(|(channel, pair)| *channel = pair[0] * 16 + pair[1])
        }
        _ => return None,
    }
    Some(channels)
}

/// Long, and with its alpha only if it is not opaque.
pub fn color_literal(channels @ [r, g, b, a]: [u8; 4]) -> String {
    if a == 255 { format!("#{r:02x}{g:02x}{b:02x}") } else { retablo_iprop::Color(channels).to_string() }
}

/// What [`string`] reads as `value`.
pub fn string_literal(value: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\t', "\\t"), ('\r', "\\r")];
    format!("\"{}\"", escapes.into_iter().fold(value.to_owned(), |text, (plain, escape)| text.replace(plain, escape)))
}

pub fn literal(kind: Kind, text: &str, range: TextRange) -> Result<Literal, Box<Diagnostic>> {
    let fault = |message: String, help: &str| Box::new(Diagnostic::error(code::LEX, range, message).with_help(help));
    match kind {
        Kind::Integer => parse_integer(text).map(Literal::Integer).ok_or_else(|| Box::new(bad_integer(text, range))),
        Kind::Float => {
            let value: f32 = text.parse().unwrap_or(f32::INFINITY);
            let is_zero =
                text.split(['e', 'E']).next().is_some_and(|digits| digits.trim_matches(['0', '.']).is_empty());
            if value.is_normal() || is_zero {
                return Ok(Literal::Float(value));
            }
            let way = if value.is_infinite() { "large" } else { "small" };
            Err(fault(format!("{text} is too {way} for an f32"), "a literal is 0.0, or between 1.2e-38 and 3.4e38"))
        }
        _ => parse_color(text).map(Literal::Color).ok_or_else(|| match text {
            "#" => {
                fault("'#' needs the digits of a color".into(), "write a color as `#9dc`; a comment starts with `//`")
            }
            _ => fault(
                format!("{text} is not a color"),
                "a color has 3, 4, 6 or 8 digits from 0-9 and a-f: `#RGB`, `#RGBA`, `#RRGGBB` or `#RRGGBBAA`",
            ),
        }),
    }
}

fn bad_integer(text: &str, range: TextRange) -> Diagnostic {
    let error = |message: String| Diagnostic::error(code::LEX, range, message);
    if text.eq_ignore_ascii_case("0x") {
        return error(format!("'{text}' needs hexadecimal digits")).with_help("write them as in `0xff`");
    }
    let decimal = text.trim_start_matches('0');
    if decimal.len() < text.len() && decimal.parse::<u64>().is_ok() {
        return error(format!("{text} is not a number: a leading zero means octal, whose digits are 0 to 7"))
            .with_fix(Fix::replace(format!("Write {decimal}"), range, decimal));
    }
    error(format!("{text} is too large for an integer")).with_help("an integer holds 32 bits")
}

/// The text between the quotes, with its escapes resolved.
pub fn string(text: &str, range: TextRange) -> Result<String, Box<Diagnostic>> {
    let mut value = String::new();
    let mut characters = text[1..].chars();
    while let Some(c) = characters.next() {
        value.push(match (c, if c == '\\' { characters.next() } else { None }) {
            ('"', _) => return Ok(value),
            (_, None) => c,
            (_, Some('n')) => '\n',
            (_, Some('t')) => '\t',
            (_, Some('r')) => '\r',
            (_, Some(escaped @ ('"' | '\\'))) => escaped,
            (_, Some(other)) => {
                let fault = Diagnostic::error(code::LEX, range, format!("'\\{other}' is not an escape"))
                    .with_help("separate folders with `/`, as in `\"parts/leaf.ips\"`")
                    .with_fix(Fix::replace("Write `/` between folders", range, text.replace('\\', "/")));
                return Err(Box::new(fault));
            }
        });
    }
    let fix = Fix::new("Close the string", vec![TextEdit::insert(range.end(), "\"")]);
    let fault = Diagnostic::error(code::LEX, range, "this string is never closed").with_help("end it with `\"`");
    Err(Box::new(fault.with_fixes((!text.ends_with('\\')).then_some(fix))))
}

/// What is wrong with a token wherever it stands.
pub fn token_fault(token: Token, text: &str) -> Option<Diagnostic> {
    let error = |range, message: String| Diagnostic::error(code::LEX, range, message);
    let first = text.chars().next()?;
    Some(match token.kind {
        Kind::UnclosedComment => {
            let opener = TextRange::at(token.range.start(), 2.into());
            error(opener, "this comment is never closed".into()).with_help("end it with `*/`")
        }
        Kind::OddSpace => {
            let name = if first == '\u{a0}' { "a no-break space" } else { "a special space" };
            error(token.range, format!("this is {name} (U+{:04X}), not a plain one", u32::from(first)))
                .with_help("it often comes with pasted text; outside comments and paths only ASCII is allowed")
                .with_fix(Fix::replace("Use a plain space", token.range, " ").certain_if(first.is_whitespace()))
        }
        Kind::Name if !text.is_ascii() => {
            let plain = suggest::fold(text);
            let fix = plain.is_ascii().then(|| Fix::replace(format!("Write `{plain}`"), token.range, plain));
            error(token.range, format!("'{text}' has a letter outside ASCII"))
                .with_help("a name is made of A-Z, a-z, 0-9 and `_`")
                .with_fixes(fix)
        }
        Kind::Unknown => {
            let fault = error(token.range, format!("unexpected character '{}'", first.escape_debug()));
            let look_alike = |plain: &str| Fix::replace(format!("Write `{plain}`"), token.range, plain);
            match first {
                '?' => fault.with_help("there is no `? :`; assign a value, then change it in an `if`"),
                '\'' | '‘' | '’' | '“' | '”' => {
                    fault.with_help("a path goes between straight double quotes: `\"leaf.ips\"`")
                }
                '−' | '–' | '—' => fault.with_help("this only looks like a minus").with_fix(look_alike("-")),
                '×' => fault.with_help("multiply with `*`, and write a size as `16x16`"),
                '…' => fault.with_help("a loop's range has two plain dots").with_fix(look_alike("..")),
                _ => fault.with_help("it means nothing outside a comment or a path"),
            }
        }
        _ => return None,
    })
}
