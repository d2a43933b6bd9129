//! Mixes a little ahead of the card, while the film's files are read through for faults.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use retablo_base::{Cancel, Diagnostic};
use retablo_sound::{Error, Feed};

use super::super::wording::{cannot_mix, say};
use super::super::{Pliego, Stop, note};
use super::card::Card;
use crate::cli::{Exit, Failure, interrupt};

/// Seconds of sound that may wait for the card.
const AHEAD: usize = 4;
/// Files of up to this many bytes in all are read before it starts, which takes a moment.
const READ_FIRST: u64 = 12 << 20;
const GLANCE: Duration = Duration::from_millis(20);

pub fn run(pliego: &Pliego) -> Result<Exit, Stop> {
    let card = Card::open().map_err(|error| no_card(&error))?;
    let (feed, interrupted) = (Feed(pliego.ask(retablo_sound::score_of)), interrupt::cancel_on_signal());
    let refuse = |diagnostics: &[Diagnostic]| {
        pliego.report(diagnostics);
        if diagnostics.iter().any(Diagnostic::is_error) { Err(Stop::Invalid) } else { Ok(()) }
    };
    refuse(feed.diagnostics())?;
    let files: std::collections::HashSet<_> = feed.0.files().collect();
    if files.iter().filter_map(|file| file.metadata().ok()).map(|facts| facts.len()).sum::<u64>() <= READ_FIRST {
        refuse(&unless_cancelled(feed.settle(&interrupted))?)?;
    }
    let (name, seconds) = (&pliego.target.name, feed.seconds().round() as u64);
    let length = format!("{}:{:02}", seconds / 60, seconds % 60);
    note(say!("Suena {name} ({length}). Ctrl+C lo para.", "Playing {name} ({length}). Ctrl+C stops it."));

    let ((blocks, queue), (ended, end)) = (mpsc::sync_channel(AHEAD), mpsc::channel());
    let (feed, format, over) = (&feed, card.format(), &Cancel::default());
    thread::scope(|scope| {
        let mut reader = Some(scope.spawn(|| feed.settle(over)));
        let mixer = scope.spawn(move || feed.pour(format, over, |block| drop(blocks.send(block))));
        let stream = card.play(queue, ended);
        let mut watch = || loop {
            stream.as_ref().map_err(no_card)?;
            let heard = end.recv_timeout(GLANCE);
            if interrupted.is_cancelled() {
                return Ok(Exit::Interrupted);
            }
            if let Some(reader) = reader.take_if(|reader| reader.is_finished() || matches!(heard, Ok(Ok(())))) {
                refuse(&unless_cancelled(reader.join().expect("reading does not panic"))?)?;
            }
            match heard {
                Ok(Ok(())) => return Ok(Exit::Fine),
                Ok(Err(error)) => return Err(Stop::from(no_card(&error))),
                Err(RecvTimeoutError::Disconnected) => return Err(no_card(&cpal::ErrorKind::Other.into()).into()),
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        let exit = watch();
        over.cancel();
        drop(stream);
        unless_cancelled(mixer.join().expect("mixing does not panic"))?;
        exit
    })
}

fn unless_cancelled<T: Default>(outcome: Result<T, Error>) -> Result<T, Failure> {
    outcome.or_else(|error| match error {
        Error::Cancelled => Ok(T::default()),
        Error::Io(error) => Err(cannot_mix(&error)),
    })
}

fn no_card(error: &cpal::Error) -> Failure {
    Failure(say!(
        "no hay una salida de sonido que funcione: {error}\n  ayuda: elige una en los ajustes de sonido del sistema, óyelo con `retablo preview`, o escríbelo con `-o SALIDA.wav`",
        "there is no working sound output: {error}\n  help: choose one in the system's sound settings, hear it with `retablo preview`, or write it with `-o OUT.wav`",
    ))
}
