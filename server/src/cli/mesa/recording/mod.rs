//! `mesa graba`: gives the clips their takes, and writes the sidecar.

mod import;
mod ledger;
mod scratch;

use std::path::PathBuf;

use retablo_analysis::mesa::tools::voice::{self, Clip, nfc};

use self::ledger::Ledger;
use super::pliego::Pliego;
use super::wording::{say, words};
use super::{File, Stop, note};
use crate::cli::{Exit, Failure, interrupt};

/// A longer list ends in `…`.
const MOST_LISTED: usize = 30;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub file: File,
    #[arg(long = "desde", alias = "from", value_name = words("RUTA", "PATH"))]
    #[arg(help = words("Tu propia voz: una carpeta con un archivo por clip, o una toma entera que se parte por sus pausas", "Your own voice: a folder with a file for each clip, or one whole take to split at its pauses"))]
    from: Option<PathBuf>,
    #[arg(long = "clip", value_name = "ID", value_delimiter = ',')]
    #[arg(help = words("Solo estos clips: b02,b05", "Only these clips: b02,b05"))]
    clips: Vec<String>,
    #[arg(long = "idioma", alias = "language", value_name = words("CÓDIGO", "CODE"), conflicts_with = "from")]
    #[arg(help = words("El idioma de la voz provisional: es, es-419, en, pt-br… Se recuerda", "The language of the scratch voice: es, es-419, en, pt-br… It is remembered"))]
    language: Option<String>,
    #[arg(long = "aparta", alias = "set-aside", conflicts_with = "from")]
    #[arg(help = words("Aparta, sin borrarlas, las grabaciones que ya no dicen su texto, y pone la voz provisional", "Set aside, without deleting them, recordings that no longer say their text, and use the scratch voice"))]
    sets_aside: bool,
}

pub fn run(pliego: &Pliego, options: &Options) -> Result<Exit, Stop> {
    let session = pliego.ask(voice::session);
    let chosen = choose(&session.clips, &options.clips)?;
    if chosen.is_empty() && options.from.is_some() {
        return Err(Failure(say!("ningún clip tiene nada que decir", "no clip has anything to say")).into());
    }
    let (mut ledger, cancel) = (Ledger::open(pliego, &session)?, interrupt::cancel_on_signal());
    let remarks = match &options.from {
        Some(path) => import::run(&mut ledger, path, &chosen, !options.clips.is_empty(), &cancel),
        None => scratch::run(&mut ledger, options, &chosen, &cancel),
    }?;
    let outcome = ledger.publish()?;
    remarks.iter().chain(&outcome).for_each(note);
    Ok(Exit::Fine)
}

/// The indices of the clips that are named, or of all.
fn choose(clips: &[Clip], ids: &[String]) -> Result<Vec<usize>, Failure> {
    if let Some(id) = ids.iter().find(|id| !clips.iter().any(|clip| is_called(clip, id))) {
        let all = listed(clips.iter().map(|clip| &clip.id));
        return Err(Failure(say!(
            "ningún clip con voz se llama «{id}»; la tienen {all}",
            "no clip with a voice is called `{id}`; those with one are {all}",
        )));
    }
    let is_chosen = |&index: &usize| ids.is_empty() || ids.iter().any(|id| is_called(&clips[index], id));
    Ok((0..clips.len()).filter(is_chosen).collect())
}

fn is_called(clip: &Clip, name: &str) -> bool {
    clip.id.to_lowercase() == nfc(name).to_lowercase()
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).take(MOST_LISTED + 1).collect();
    items.iter_mut().skip(MOST_LISTED).for_each(|item| *item = "…".to_owned());
    items.join(", ")
}
