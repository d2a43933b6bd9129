//! The scratch voice, from the program espeak-ng.
//!
//! The program does not say when it speaks each word. So it speaks each text twice, the second time
//! with the words at four volumes in turn, and the ratio of the two shows which word is sounding.

use std::env;
use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Stdio};

use retablo_mesa::timeline::Span;
use retablo_mesa::tools::voice::{Role, Turn, WrittenWord};

use super::{Contour, Delivery, STEP, wav, words};

/// The environment variable that names an espeak-ng other than the one on `PATH`.
pub const SETTING: &str = "RETABLO_ESPEAK";

/// The narrator's is first, and is nobody else's.
const MALE: [&str; 8] = ["m3", "m1", "m7", "m2", "m4", "m6", "m8", "m5"];
const FEMALE: [&str; 5] = ["f3", "f2", "f5", "f4", "f1"];
const USUAL_PITCH: usize = 50;
const WORDS_A_MINUTE: &str = "160";
const VOLUMES: [u8; 4] = [20, 40, 60, 80];
/// Silence before a clip's first word, between two turns, and after the last word.
const SILENCES: (f64, f64, f64) = (0.15, 0.35, 0.05);
/// A longer turn is spoken in several breaths.
const MOST_WORDS: usize = 200;
/// −46 dBFS, as a power.
const AUDIBLE: f64 = 2.5e-5;

/// One of espeak-ng's variants, at a pitch from 0 to 99.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    variant: &'static str,
    pitch: usize,
}

impl Voice {
    /// Every voice that suits a role, the most fitting first.
    pub fn all_for(role: &Role) -> impl Iterator<Item = Self> + use<> {
        let declared = role.voice.map(|voice| voice.chars().last().and_then(|last| last.to_digit(10)).unwrap_or(1) - 1);
        let first = declared.unwrap_or_else(|| role.name.bytes().map(u32::from).sum()) as usize;
        let variants = match (role.name.as_str(), role.is_female) {
            ("(narrador)", _) => &MALE[..1],
            (_, true) => &FEMALE[..],
            (_, false) => &MALE[1..],
        };
        // Steps of 21 reach every pitch, and the first ones are far apart.
        let pitches = (0..100).map(|round| (USUAL_PITCH + 21 * round) % 100);
        pitches.flat_map(move |pitch| {
            (0..variants.len()).map(move |at| Self { variant: variants[(first + at) % variants.len()], pitch })
        })
    }

    /// `f3`, or `f3 71` at another pitch than the usual.
    pub fn name(self) -> String {
        if self.pitch == USUAL_PITCH { self.variant.to_owned() } else { format!("{} {}", self.variant, self.pitch) }
    }
}

pub enum Trouble {
    Missing,
    UnknownLanguage,
    /// With the last thing that it said.
    Failed(String),
}

pub struct Espeak {
    /// The language's file. Asked for by another of its names, it ignores the variant.
    language: String,
}

/// What the user set, if anything.
pub fn setting() -> Option<OsString> {
    env::var_os(SETTING).filter(|program| !program.is_empty())
}

pub fn how_to_install() -> &'static str {
    match env::consts::OS {
        "macos" => "brew install espeak-ng",
        "windows" => "winget install eSpeak-NG.eSpeak-NG",
        _ => "apt install espeak-ng",
    }
}

impl Espeak {
    /// `language` is a code such as `es` or `pt-br`.
    pub fn find(language: &str) -> Result<Self, Trouble> {
        if language.is_empty() || !language.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(Trouble::UnknownLanguage);
        }
        let listed = run(&[&format!("--voices={language}")], "")?;
        let listed = String::from_utf8_lossy(&listed);
        let mut files = listed.lines().skip(1).filter_map(|row| row.split_whitespace().nth(4));
        // Those of MBROLA need another program, and a variant is no language.
        let file = files.find(|file| !file.starts_with("mb") && !file.starts_with("!v"));
        Ok(Self { language: file.ok_or(Trouble::UnknownLanguage)?.to_owned() })
    }

    /// The turns of one clip, as a WAV.
    pub fn speak(&self, turns: &[(Voice, &Turn)]) -> Result<(Vec<u8>, Delivery), Trouble> {
        let (mut all, mut spans, mut rate) = (Vec::<i16>::new(), Vec::new(), 1);
        let rest = |all: &mut Vec<i16>, rate: u32, seconds: f64| {
            all.resize(all.len() + (seconds * f64::from(rate)) as usize, 0);
        };
        for &(voice, turn) in turns {
            for (breath, words) in breaths(&turn.words).enumerate() {
                let samples;
                (rate, samples) = self.say(voice, words, [VOLUMES[3]; 4])?;
                let (_, marked) = self.say(voice, words, VOLUMES)?;
                let silence = if all.is_empty() { SILENCES.0 } else { SILENCES.1 };
                rest(&mut all, rate, if breath == 0 { silence + turn.rest } else { silence });
                let start = all.len() as f64 / f64::from(rate);
                let timed = time(words, &samples, &marked, rate);
                spans.extend(timed.iter().map(|span| Span { start: start + span.start, end: start + span.end }));
                all.extend(samples);
            }
        }
        rest(&mut all, rate, SILENCES.2);
        let delivery = Delivery { seconds: all.len() as f64 / f64::from(rate), words: spans };
        Ok((wav(rate, 16, all.into_iter().map(i32::from)), delivery))
    }

    fn say(&self, voice: Voice, words: &[WrittenWord], volumes: [u8; 4]) -> Result<(u32, Vec<i16>), Trouble> {
        let marked = words.iter().zip(volumes.iter().cycle()).map(|(word, &volume)| at_volume(&word.text, volume));
        let (name, pitch) = (format!("{}+{}", self.language, voice.variant), voice.pitch.to_string());
        let arguments = ["-v", &name, "-p", &pitch, "-s", WORDS_A_MINUTE, "-b", "1", "-z", "--stdin", "--stdout"];
        let bytes = run(&arguments, &(marked.collect::<Vec<_>>().join(" ") + "\n"))?;
        let reader = hound::WavReader::new(bytes.as_slice()).map_err(|error| Trouble::Failed(error.to_string()))?;
        // Written to a pipe, its header does not have its length.
        Ok((reader.spec().sample_rate.max(100), reader.into_samples().map_while(Result::ok).collect()))
    }
}

/// Control characters and `[[` are commands to espeak-ng, so only ours get through: `^A 80 A` sets the volume.
fn at_volume(word: &str, volume: u8) -> String {
    let mut word = word.replace(char::is_control, "").replace('[', "(").replace(']', ")");
    word.insert_str(word.find(char::is_alphanumeric).unwrap_or(0), &format!("\u{1}{volume}A"));
    word
}

fn breaths(mut words: &[WrittenWord]) -> impl Iterator<Item = &[WrittenWord]> {
    std::iter::from_fn(move || {
        let count = match words.get(..MOST_WORDS) {
            Some(most) => most.iter().rposition(|word| word.stops).map_or(MOST_WORDS, |stop| stop + 1),
            None => words.len(),
        };
        words.split_off(..count).filter(|breath| !breath.is_empty())
    })
}

fn run(arguments: &[&str], text: &str) -> Result<Vec<u8>, Trouble> {
    let mut command = Command::new(setting().unwrap_or_else(|| "espeak-ng".into()));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Ctrl+C is ours to answer.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn().map_err(|_| Trouble::Missing)?;
    // It reads everything before it writes. If it has ended early, its status says why.
    let _ = child.stdin.take().expect("it is piped").write_all(text.as_bytes());
    let ran = child.wait_with_output().map_err(|error| Trouble::Failed(error.to_string()))?;
    if ran.status.success() {
        return Ok(ran.stdout);
    }
    let said = String::from_utf8_lossy(&ran.stderr);
    Err(Trouble::Failed(said.lines().last().map_or_else(|| ran.status.to_string(), str::to_owned)))
}

fn time(words: &[WrittenWord], plain: &[i16], marked: &[i16], rate: u32) -> Vec<Span> {
    let step = (f64::from(rate) * STEP) as usize;
    let power = |chunk: &[i16]| chunk.iter().map(|&one| (f64::from(one) / 32768.0).powi(2)).sum::<f64>() / step as f64;
    let powers: Vec<f64> = plain.chunks_exact(step).map(power).collect();
    let heard = powers.iter().zip(marked.chunks_exact(step).map(power)).enumerate();
    let (steps, levels): (Vec<usize>, Vec<f64>) = heard
        .filter(|(_, (plain, _))| **plain > AUDIBLE)
        .map(|(at, (plain, marked))| (at, (marked / plain).sqrt() * VOLUMES.len() as f64 - 1.0))
        .unzip();
    if plain.len() != marked.len() || steps.is_empty() {
        let contour = Contour::of_powers(&powers, plain.len() as f64 / f64::from(rate));
        return contour.delivery(contour.whole(), words).words;
    }
    let seconds = |at: usize| (at * step) as f64 / f64::from(rate);
    let owners: Vec<(usize, usize)> = owners(&levels, words.len()).into_iter().zip(steps).collect();
    let runs: Vec<_> = owners.chunk_by(|a, b| a.0 == b.0).collect();
    let mut spans = Vec::with_capacity(words.len());
    for (index, run) in runs.iter().enumerate() {
        // A word that is run into the one before it, as in `of the`, has no volume of its own.
        let until = runs.get(index + 1).map_or(words.len(), |next| next[0].0);
        let over = Span { start: seconds(run[0].1), end: seconds(run[run.len() - 1].1 + 1) };
        spans.extend(words::share(&words[spans.len()..until], over));
    }
    spans
}

/// The likeliest word for each level, by Viterbi's algorithm. Word `n` is at level `n % 4`.
fn owners(levels: &[f64], words: usize) -> Vec<usize> {
    // For staying on a word, and for going on by one, two or three.
    const MOVES: [f64; 4] = [0.0, 0.5, 4.0, 8.0];
    let mut costs: Vec<f64> = (0..words).map(|word| MOVES[2] * word as f64).collect();
    let mut moves = vec![0_u8; levels.len() * words];
    for (level, moves) in levels.iter().zip(moves.chunks_mut(words)) {
        for word in (0..words).rev() {
            let ways = (0..=word.min(3)).map(|back| (costs[word - back] + MOVES[back], back as u8));
            let (cost, back) = ways.min_by(|a, b| a.0.total_cmp(&b.0)).expect("staying is a way");
            (costs[word], moves[word]) = (cost + (level - (word % VOLUMES.len()) as f64).abs().min(1.0), back);
        }
    }
    let total = |word: usize| costs[word] + MOVES[2] * (words - 1 - word) as f64;
    let mut word = (0..words).min_by(|&a, &b| total(a).total_cmp(&total(b))).expect("there is a word");
    let mut owners = vec![0; levels.len()];
    for (owner, moves) in owners.iter_mut().zip(moves.chunks(words)).rev() {
        *owner = word;
        word -= usize::from(moves[word]);
    }
    owners
}
