//! `mesa nuevo`: the files of a new project.

mod draft;
mod manuscript;
mod sounds;

use retablo_base::Locale;

use crate::text::{is_letter, is_space, nfc, normalize};

const LONGEST_NAME: usize = 48;
const LONGEST_TITLE: usize = 200;

/// Empty, for photographs and clips.
pub const MEDIA_FOLDER: &str = "medios";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starter {
    /// The title as a file's name: `el-faro`.
    pub name: String,
    pub pliego: String,
    pub bestiary: String,
}

impl Starter {
    /// The commented template.
    pub fn template(title: &str, locale: Locale) -> Self {
        let template = locale.pick(
            include_str!("../../../../spec/mesa/starter/es.mesa"),
            include_str!("../../../../spec/mesa/starter/en.mesa"),
        );
        let title = quotable(title, locale);
        let fill = |piece: &str| piece.replace("{TÍTULO}", &nfc(&title.to_uppercase()));
        let pliego = template.replace("{pliego}", &format!("{}.mesa", file_name(&title)));
        Self::around(pliego.split("{título}").map(fill).collect::<Vec<_>>().join(&title), &title, locale)
    }

    /// A first pliego from Markdown or plain text. With no `title` it takes the text's own, or else
    /// `fallback`. The error is a sentence for the author.
    pub fn drafted(text: &str, title: Option<&str>, fallback: &str, locale: Locale) -> Result<Self, String> {
        let text = nfc(&text.replace(|c: char| c.is_control() && !c.is_whitespace(), " "));
        let mut blocks = manuscript::read(&text);
        let own = manuscript::take_title(&mut blocks, title);
        let title = quotable(title.or(own.as_deref()).unwrap_or(fallback), locale);
        Ok(Self::around(draft::write(&title, &blocks, &text, locale)?, &title, locale))
    }

    fn around(pliego: String, title: &str, locale: Locale) -> Self {
        let bestiary = locale.pick(
            include_str!("../../../../spec/mesa/starter/es.py"),
            include_str!("../../../../spec/mesa/starter/en.py"),
        );
        let name = file_name(title);
        Self { bestiary: bestiary.replace("{pliego}", &format!("{name}.mesa")), name, pliego }
    }

    /// Each by its path inside the project, with `/`. The pliego is the first.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let texts = [(format!("{}.mesa", self.name), &self.pliego), ("piezas/piezas.py".to_owned(), &self.bestiary)];
        let sounds = sounds::ALL.iter().map(|(name, make)| (format!("sonido/{name}.wav"), make().wav()));
        texts.into_iter().map(|(path, text)| (path, text.clone().into_bytes())).chain(sounds).collect()
    }
}

/// On one line, with single spaces.
fn tidy(text: &str) -> String {
    let words = text.split(|c: char| is_space(c) || c.is_control()).filter(|word| !word.is_empty());
    nfc(&words.collect::<Vec<_>>().join(" "))
}

/// A title that can stand between `«»`.
fn quotable(title: &str, locale: Locale) -> String {
    let title = tidy(title);
    let inside = title.strip_prefix('«').and_then(|rest| rest.strip_suffix('»')).filter(|it| !it.contains('«'));
    let title: String = inside.unwrap_or(&title).chars().take(LONGEST_TITLE).collect();
    match title.replace('«', "“").replace('»', "”").trim() {
        "" => locale.pick("Sin título", "Untitled").to_owned(),
        title => title.to_owned(),
    }
}

/// One that every system takes and no shell needs quoted.
fn file_name(title: &str) -> String {
    let key = normalize(title).replace("él", "el");
    let words: Vec<&str> = key.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(LONGEST_NAME).collect();
    let is_port = name.len() == 4 && (name.starts_with("com") || name.starts_with("lpt"));
    match name.trim_end_matches('-') {
        "" => "pliego".to_owned(),
        // Windows keeps these for its devices.
        "con" | "prn" | "aux" | "nul" => format!("{name}-pliego"),
        _ if is_port && name.ends_with(|c: char| c.is_ascii_digit()) => format!("{name}-pliego"),
        name => name.to_owned(),
    }
}
