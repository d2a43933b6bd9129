//! `retablo preview`.

use std::path::PathBuf;

use retablo_analysis::Document;
use retablo_base::Locale;

use super::targets::{self, Target};
use super::{Exit, Failure, interrupt, note, print};
use crate::live::{self, Studio};
use crate::preview::Site;

#[derive(clap::Args)]
pub struct Options {
    /// A file, or a folder for a gallery
    path: PathBuf,
    /// The port to listen on, on this machine only [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(options: &Options, locale: Locale) -> Result<Exit, Failure> {
    let studio = Studio::new();
    studio.workspace.set_locale(locale);
    let (gallery, target) = match &options.path {
        folder if folder.is_dir() && !Document::names_a_folder(folder) => (Some(targets::absolute(folder)?), None),
        file if file.exists() => (None, Some(Target::named(file)?)),
        missing => return Err(Failure(format!("cannot read {}: it does not exist", missing.display()))),
    };
    let runtime = live::runtime().map_err(|error| Failure(format!("cannot start the preview: {error}")))?;
    let ended = runtime.block_on(async {
        let stopped = interrupt::signalled();
        let port = options.port.unwrap_or(0);
        let site = Site::open(studio, gallery, port).await.map_err(|error| {
            Failure(format!("cannot listen on port {port}: {error}; choose another --port, or leave it out"))
        })?;
        let address = target.map_or_else(|| site.address(), |target| site.address_of(&target.document));
        print(format_args!("{address}\n"))?;
        note(format_args!("Following {}. Press Ctrl+C to stop.", options.path.display()));
        if !options.no_open && open::that_detached(&address).is_err() {
            note("No browser could be started; open the address above in one.");
        }
        stopped.await;
        Ok(Exit::Interrupted)
    });
    // A frame that is being drawn must not keep the process alive.
    runtime.shutdown_background();
    ended
}
