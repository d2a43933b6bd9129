//! The addresses that hand a program to Jabbertoon's lab. Nothing here connects to it.

mod pasted;

use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use retablo_base::{Db, File, TextRange};

use crate::body::{Floor, Species};
use crate::program::Play;

const SITE: &str = "jabbertoon.com";

/// What JavaScript's `encodeURIComponent` escapes.
const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'!')
    .remove(b'~')
    .remove(b'*')
    .remove(b'\'')
    .remove(b'(')
    .remove(b')');

/// The link that opens a file in the lab. Its `on` line becomes the link's `?on=`.
pub fn to_link(db: &dyn Db, file: File) -> String {
    let (program, text) = (crate::program(db, file), file.text(db));
    let encoded = |text: &str| utf8_percent_encode(text, COMPONENT).to_string();
    match (&program.play, program.actors.first().filter(|actor| !actor.range.is_empty())) {
        (Play::Scene(_), _) => format!("https://{SITE}/motion/scene/#script={}", encoded(text)),
        (Play::Solo(_), None) => format!("https://{SITE}/motion/#program={}", encoded(text)),
        (Play::Solo(_), Some(actor)) => {
            let lines = without_statement(text, actor.range);
            format!("https://{SITE}/motion/?on={}#program={}", encoded(&actor.model), encoded(&lines))
        }
    }
}

/// A comment on the same line stays.
fn without_statement(text: &str, statement: TextRange) -> String {
    let Range { start, end } = statement.into();
    let (before, after) = (text[..start].trim_end_matches([' ', '\t']), text[end..].trim_start_matches([' ', '\t']));
    format!("{before}{}", after.strip_prefix('\n').unwrap_or(after))
}

/// The text of the file that a link holds, or a sentence on why it holds none. `message` is the link
/// as it was pasted, with whatever came along.
pub fn from_link(message: &str) -> Result<String, String> {
    let link = pasted::link_in(message).ok_or_else(|| {
        format!("that is not a link to the lab, which looks like https://{SITE}/motion/?on=dog#program=…")
    })?;
    let (address, fragment) = link.split_once('#').unwrap_or((&link, ""));
    let query = address.split_once('?').map_or("", |(_, query)| query);
    let parameter = |name: &str| {
        let value = query.split('&').find_map(|pair| pair.trim_start_matches("amp;").strip_prefix(name));
        value.map(|value| decoded(&value.replace('+', " "))).transpose()
    };
    let (lines, body) = match (fragment.split_once('='), parameter("load=")?) {
        (Some(("script", lines)), _) => (lines, None),
        (Some(("program", lines)), _) => (lines, parameter("on=")?),
        (_, Some(name)) => {
            return Err(format!(
                "that link only names `{}`, a move that is kept on Jabbertoon's site, and retablo connects to nothing; \
                 open it in a browser and copy the program from the lab",
                name.escape_debug()
            ));
        }
        _ => return Err("that link holds no program: it has no `#program=` or `#script=`".to_owned()),
    };
    let lines = decoded(lines)?.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let body = body.filter(|body| !body.trim().is_empty() && !chooses_a_body(&lines));
    let mut text = body.map(|body| on_line(&body)).transpose()?.unwrap_or_default() + &lines;
    if text.trim().is_empty() {
        return Err("that link holds no program: nothing follows its `=`".to_owned());
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

fn decoded(text: &str) -> Result<String, String> {
    let is_whole = |escape: &str| escape.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    let decoded = percent_decode_str(text).decode_utf8().ok().filter(|_| text.split('%').skip(1).all(is_whole));
    decoded.map(String::from).ok_or_else(|| "that link is damaged or cut short; copy the whole of it again".to_owned())
}

fn chooses_a_body(lines: &str) -> bool {
    let mut code = lines.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let first = code.find(|line| !line.is_empty()).unwrap_or_default();
    first.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("on")) && !first.ends_with(':')
}

fn on_line(body: &str) -> Result<String, String> {
    let lowered = body.to_lowercase();
    let words: Vec<&str> = lowered.split_whitespace().collect();
    let name = match words[..] {
        [name] | ["a", name] | [name @ "fox", "on", "two", "legs"] | ["a", name @ "fox", "on", "two", "legs"] => name,
        _ => "",
    };
    let is_name = !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    match Species::from_word(name) {
        Some(Species::Fox) => Ok("on a fox on two legs\n".to_owned()),
        Some(species) if species != Species::Person => Ok(format!("on a {name}\n")),
        _ if is_name && Floor::from_word(name).is_none() => Ok(format!("on {name}\n")),
        _ => Err(format!("that link plays on `{}`, which is not a body", body.escape_debug())),
    }
}

#[cfg(test)]
mod tests {
    use retablo_base::testing::Project;

    use super::*;

    fn link_of(text: &str) -> String {
        let mut project = Project::default();
        let file = project.write("test.motion", text);
        project.ask(|db| to_link(db, file))
    }

    #[test]
    fn lines_are_escaped_as_encode_uri_component_does() {
        let comment: String = (' '..='~').filter(|sign| !sign.is_alphanumeric()).chain("añ😀".chars()).collect();
        // What Node.js gives.
        let escaped =
            "%20!%22%23%24%25%26'()*%2B%2C-.%2F%3A%3B%3C%3D%3E%3F%40%5B%5C%5D%5E_%60%7B%7C%7D~a%C3%B1%F0%9F%98%80";
        let expected = format!("https://jabbertoon.com/motion/?on=dog#program=wag%20%23{escaped}%0A");
        assert_eq!(link_of(&format!("on a dog\nwag #{comment}\n")), expected);
    }

    #[test]
    fn a_file_comes_back_from_its_link() {
        for text in [
            "wave\n",
            "on rose\n\nwave # 100% (or so) & more…\n",
            "on a fox on two legs\nwag\n",
            "on a horse\n",
            "on a gull\non sand:\n  walk steps 2\n",
            "on sand:\n  walk steps 2\n",
            "# motion 1.0\ncast:\n  ana = rose\nana: says \"¡Hola, #1!\"\n",
        ] {
            assert_eq!(from_link(&link_of(text)).as_deref(), Ok(text));
        }
        assert!(link_of("cast:\n  ana = rose\n").starts_with("https://jabbertoon.com/motion/scene/#script=cast%3A%0A"));
        let moved = from_link(&link_of("# A title\nON A CAT  # Tom\nsit"));
        assert_eq!(moved.as_deref(), Ok("on a cat\n# A title\n# Tom\nsit\n"));
    }

    #[test]
    fn a_link_is_read_as_it_gets_pasted() {
        const LINK: &str = "https://jabbertoon.com/motion/?on=dog#program=wag%203%0Asit";
        for message in [
            "jabbertoon.com/motion/?on=dog#program=wag%203%0Asit",
            "/motion/?on=dog#program=wag%203%0D%0Asit",
            "HTTP://WWW.Jabbertoon.com/motion?from=chat&amp;on=a+Dog#program=wag%203%0asit",
            "https://jabbertoon.com/motion/?on=dog#program=wag 3%0Asit",
            "https://jabbertoon.com/motion/?on=dog#program=wag%2\n03%0As\nit\n",
            "https://jabbertoon.com/motion/?on=cat#program=on%20a%20dog%0Awag%203%0Asit",
            "  LINK\n",
            "<LINK>",
            "<LINK|my dog>",
            "`LINK`",
            "“LINK”",
            "'LINK'",
            "**LINK**",
            "[jabbertoon.com/motion/…](LINK)",
            "Try this (LINK), it's good.",
            "Here: LINK.\nWhat do you think?",
            "LINK%0A.",
            "LINK%0A\nthanks",
            "From jabbertoon.com/motion/, my dog: LINK",
        ] {
            assert_eq!(from_link(&message.replace("LINK", LINK)).as_deref(), Ok("on a dog\nwag 3\nsit\n"), "{message}");
        }
        assert_eq!(from_link("/motion/#program=wave%20%23%20Hi!").as_deref(), Ok("wave # Hi!\n"));
        assert_eq!(from_link("(/motion/#program=wait%20(1%2B2))").as_deref(), Ok("wait (1+2)\n"));
    }

    #[test]
    fn a_link_with_no_program_says_why() {
        for (link, reason) in [
            ("https://jabbertoon.com/motion/?load=jump%20for%20joy", "`jump for joy`, a move that is kept on"),
            ("https://jabbertoon.com/motion/?on=dog", "no `#program=`"),
            ("https://jabbertoon.com/motion/#program=", "nothing follows"),
            ("https://jabbertoon.com/motion/#program=wave%2", "cut short"),
            ("https://jabbertoon.com/motion/#program=%23%C3", "cut short"),
            ("https://jabbertoon.com/motion/?on=dog%0Await#program=sit", "not a body"),
            ("https://example.org/motion/#program=wave", "not a link to the lab"),
            ("wave.motion", "not a link to the lab"),
        ] {
            assert!(from_link(link).is_err_and(|error| error.contains(reason)), "{link}: {:?}", from_link(link));
        }
    }
}
