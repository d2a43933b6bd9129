//! Files for the pane's host to save. They are of the newest text or they are refused, and the
//! server writes none of them.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::subject::{fresh, no_picture};
use super::{Answer, Subject, view};
use crate::live::SURVEY_SEEDS;
use crate::sheet;

#[derive(Deserialize)]
pub struct Request {
    /// That of the first file. Any others are named after it.
    name: String,
    #[serde(flatten)]
    what: What,
}

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "camelCase")]
enum What {
    Picture,
    /// The page of seeds that starts there.
    Sheet {
        first: u32,
    },
    Compiled,
}

#[derive(Serialize)]
pub struct Export {
    files: Vec<File>,
}

#[derive(Serialize)]
struct File {
    name: String,
    base64: String,
}

pub fn answer(subject: &Subject<'_>, Request { name, what }: &Request) -> Answer<Export> {
    let outcome = subject.play()?;
    let work = outcome.work().ok_or_else(|| no_picture(&outcome))?;
    let file = |name: &str, bytes: &[u8]| File { name: name.to_owned(), base64: STANDARD.encode(bytes) };
    let files = match *what {
        What::Picture => vec![file(name, &retablo_canvas::encode_png(&view::draw(&*fresh(&outcome)?, None, None).1))],
        What::Sheet { first } => {
            let seeds = first..=first.saturating_add(SURVEY_SEEDS - 1);
            let sheet =
                sheet::make(work, &subject.options, seeds, sheet::Layout::default(), name, &outcome.superseded())?;
            let atlas_name = Path::new(name).with_extension("json").display().to_string();
            vec![file(name, &sheet.png), file(&atlas_name, sheet.atlas.as_bytes())]
        }
        What::Compiled => vec![file(name, &work.compiled().ok_or_else(|| no_picture(&outcome))?)],
    };
    Ok(Export { files })
}
