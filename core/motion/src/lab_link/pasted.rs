//! Finding the lab's link in what a chat, a mail or a Markdown page has made of it.

use super::SITE;

const PATH: &str = "/motion";
const QUOTES: [(char, char); 7] = [('<', '>'), ('[', ']'), ('"', '"'), ('`', '`'), ('“', '”'), ('‘', '’'), ('«', '»')];

/// From its path on. Of several, the first that holds a program.
pub fn link_in(message: &str) -> Option<String> {
    let lowered = message.to_ascii_lowercase();
    let mut links = lowered.match_indices(PATH).filter_map(|(path, _)| {
        let lead = match lowered[..path].strip_suffix(SITE) {
            Some(lead) => lead.trim_end_matches("www.").trim_end_matches("https://").trim_end_matches("http://"),
            None => &lowered[..path],
        };
        let is_elsewhere = lead.ends_with(|sign: char| sign.is_alphanumeric() || "./-".contains(sign));
        (!is_elsewhere).then(|| cut(lead, &message[path..]))
    });
    let first = links.next()?;
    let holds_lines = |link: &String| link.contains("#program=") || link.contains("#script=");
    if holds_lines(&first) { Some(first) } else { links.find(holds_lines).or(Some(first)) }
}

/// The link that `rest` starts with, given what leads up to it.
fn cut(lead: &str, rest: &str) -> String {
    let closer = QUOTES.into_iter().find(|&(opener, _)| lead.ends_with(opener)).map(|(_, closer)| closer);
    // Slack puts a label after a bar.
    let rest = rest.split(|sign| Some(sign) == closer || (closer == Some('>') && sign == '|')).next().unwrap_or(rest);
    let mut lines = rest.lines().map(str::trim);
    let first = lines.next().unwrap_or_default();
    // A link by itself whose spaces were never escaped, as one typed by hand, runs to the end of its line.
    let is_unescaped = lead.trim().is_empty() && !first.contains("%20");
    let mut link = if is_unescaped { first } else { first.split_whitespace().next().unwrap_or_default() }.to_owned();
    // Mail folds a long link. One that already ends its last line goes on only with more escapes.
    if link == first {
        for line in lines.take_while(|line| !line.is_empty() && !line.contains(char::is_whitespace)) {
            if link.ends_with("%0A") && !line.contains('%') {
                break;
            }
            link.push_str(line);
        }
    }
    while ends_with_punctuation(&link, lead) {
        link.pop();
    }
    link
}

/// Whether its last sign is the sentence's. A line of a program ends with one only in a comment.
fn ends_with_punctuation(link: &str, lead: &str) -> bool {
    let last_line = link.rsplit("%0A").next().unwrap_or(link);
    match link.chars().next_back() {
        Some(')') => last_line.matches(')').count() > last_line.matches('(').count(),
        Some(sign @ ('\'' | '*' | '_')) => lead.ends_with(sign),
        Some(',' | ';' | '?') => true,
        Some('.' | '!') => !last_line.contains("%23"),
        _ => false,
    }
}
