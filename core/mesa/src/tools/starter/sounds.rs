//! A new project's sounds, synthesized. They have the names that the standard's guides use, so the
//! guides' films play in it too.

use std::f64::consts::TAU;
use std::io::Cursor;

const RATE: u32 = 32_000;

type Recipe = fn() -> Track;

pub const ALL: [(&str, Recipe); 10] = [
    ("banda/1M1", || waltz([[48, 64, 67], [45, 64, 69], [41, 65, 69], [43, 62, 67]], [76, 79, 81, 76, 77, 72, 74, 71])),
    ("banda/1M2", || waltz([[45, 60, 64], [41, 60, 65], [48, 60, 67], [43, 59, 62]], [69, 72, 77, 76, 76, 79, 74, 71])),
    ("banda/cortinilla", sting),
    ("efectos/amb sala bucle", || room().at_peak(0.06)),
    ("efectos/amb lluvia bucle", rain),
    ("efectos/amb taller bucle", workshop),
    ("efectos/campanilla", bell),
    ("efectos/pagina", page),
    ("efectos/sello", stamp),
    ("efectos/tijera", scissors),
];

/// Each partial's ratio to the pitch, its level, and the seconds in which it falls by e.
type Timbre = &'static [(f64, f64, f64)];

const MUSIC_BOX: Timbre = &[(1.0, 1.0, 0.7), (2.0, 0.12, 0.3), (4.0, 0.07, 0.1)];
const STRING: Timbre = &[(1.0, 1.0, 0.6), (2.0, 0.4, 0.35), (3.0, 0.15, 0.2)];
const BELL: Timbre = &[(1.0, 1.0, 0.4), (1.004, 0.5, 0.45), (2.76, 0.3, 0.2), (5.4, 0.08, 0.08)];
const WOOD: Timbre = &[(1.0, 1.0, 0.04), (2.3, 0.5, 0.02), (4.1, 0.25, 0.01)];
const DROP: Timbre = &[(1.0, 1.0, 0.006)];

/// Four bars of three beats: a bass note and a chord of two, under two notes of a tune.
fn waltz(chords: [[u8; 3]; 4], tune: [u8; 8]) -> Track {
    const BEAT: f64 = 0.75;
    let mut track = Track::silence(12.0 * BEAT);
    for (bar, [bass, third, fifth]) in chords.into_iter().enumerate() {
        let at = |beat: f64| (3.0 * bar as f64 + beat) * BEAT;
        track.strike(at(0.0), pitch(bass), 0.6, STRING);
        for (beat, note) in [(1.0, third), (1.02, fifth), (2.0, third), (2.02, fifth)] {
            track.strike(at(beat), pitch(note), 0.2, STRING);
        }
        track.strike(at(0.0), pitch(tune[2 * bar]), 0.55, MUSIC_BOX);
        track.strike(at(2.0), pitch(tune[2 * bar + 1]), 0.42, MUSIC_BOX);
    }
    track.at_peak(0.5)
}

fn sting() -> Track {
    let mut track = Track::silence(3.0);
    for (step, note) in [72, 76, 79, 84].into_iter().enumerate() {
        track.strike_once(0.14 * step as f64, pitch(note), 1.0, MUSIC_BOX);
    }
    track.faded().at_peak(0.5)
}

fn room() -> Track {
    Track::noise(6.0, 1).band(60.0, 320.0)
}

fn rain() -> Track {
    let mut track = Track::noise(6.0, 2).band(500.0, 3600.0).at_peak(0.5);
    let mut dice = Dice(3);
    for _ in 0..160 {
        track.strike(6.0 * dice.roll(), 1400.0 + 2600.0 * dice.roll(), 0.5 * dice.roll().powi(3), DROP);
    }
    track.at_peak(0.2)
}

/// A room with a clock in it.
fn workshop() -> Track {
    let mut track = room().at_peak(0.4);
    for second in 0..6 {
        track.strike(f64::from(second) + 0.5, if second % 2 == 0 { 920.0 } else { 760.0 }, 0.4, WOOD);
    }
    track.at_peak(0.14)
}

fn bell() -> Track {
    let mut track = Track::silence(2.0);
    track.strike_once(0.0, pitch(91), 1.0, BELL);
    track.strike_once(0.13, pitch(91), 0.6, BELL);
    track.faded().at_peak(0.45)
}

fn page() -> Track {
    let swish = |time| swell(time, 0.16, 0.07) + 0.6 * swell(time, 0.36, 0.025);
    Track::noise(0.55, 4).band(900.0, 5000.0).shaped(swish).faded().at_peak(0.35)
}

fn stamp() -> Track {
    let mut track = Track::noise(0.4, 5).band(300.0, 2200.0).shaped(|time| (-time / 0.018).exp()).at_peak(0.6);
    track.strike_once(0.0, 110.0, 1.0, WOOD);
    track.faded().at_peak(0.6)
}

fn scissors() -> Track {
    let blades = |time| swell(time, 0.08, 0.03) + swell(time, 0.33, 0.03);
    let mut track = Track::noise(0.6, 6).band(3000.0, 8000.0).shaped(blades).at_peak(0.6);
    for at in [0.12, 0.37] {
        track.strike_once(at, 2700.0, 0.5, WOOD);
    }
    track.faded().at_peak(0.35)
}

/// Of a MIDI note, in hertz.
fn pitch(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}

fn swell(time: f64, centre: f64, width: f64) -> f64 {
    (-((time - centre) / width).powi(2)).exp()
}

fn samples(seconds: f64) -> usize {
    (seconds * f64::from(RATE)) as usize
}

/// One channel. What rings past its end comes round to its start, so that it loops with no seam.
pub struct Track(Vec<f64>);

impl Track {
    fn silence(seconds: f64) -> Self {
        Self(vec![0.0; samples(seconds)])
    }

    fn noise(seconds: f64, seed: u64) -> Self {
        let mut dice = Dice(seed);
        Self((0..samples(seconds)).map(|_| 2.0 * dice.roll() - 1.0).collect())
    }

    fn strike(&mut self, at: f64, hertz: f64, level: f64, timbre: Timbre) {
        let (start, length, attack) = (samples(at), self.0.len(), samples(0.002) as f64);
        for &(ratio, share, life) in timbre {
            // A point that turns and shrinks traces a dying sine.
            let (sine, cosine) = (TAU * hertz * ratio / f64::from(RATE)).sin_cos();
            let (shrink, mut x, mut y) = ((-1.0 / (life * f64::from(RATE))).exp(), level * share, 0.0);
            for step in 0..samples(8.0 * life) {
                self.0[(start + step) % length] += y * (step as f64 / attack).min(1.0);
                (x, y) = (shrink * (x * cosine - y * sine), shrink * (x * sine + y * cosine));
            }
        }
    }

    /// What rings past the end is dropped.
    fn strike_once(&mut self, at: f64, hertz: f64, level: f64, timbre: Timbre) {
        let (length, longest) = (self.0.len(), timbre.iter().fold(0.0, |most, partial| partial.2.max(most)));
        self.0.resize(length + samples(at + 8.0 * longest), 0.0);
        self.strike(at, hertz, level, timbre);
        self.0.truncate(length);
    }

    /// Keeps what lies between two frequencies.
    fn band(self, low: f64, high: f64) -> Self {
        let kept = self.below(high).below(high);
        let rumble = kept.below(low);
        Self(kept.0.iter().zip(rumble.0).map(|(kept, rumble)| kept - rumble).collect())
    }

    fn below(&self, hertz: f64) -> Self {
        let (pull, mut state) = (1.0 - (-TAU * hertz / f64::from(RATE)).exp(), 0.0);
        let mut follow = |sample: &f64| {
            state += pull * (sample - state);
            state
        };
        // The filter hears the end first, as it would in a loop.
        self.0[self.0.len() - samples(0.1)..].iter().for_each(|sample| _ = follow(sample));
        Self(self.0.iter().map(follow).collect())
    }

    fn shaped(self, level_at: impl Fn(f64) -> f64) -> Self {
        Self(self.0.iter().enumerate().map(|(at, sample)| sample * level_at(at as f64 / f64::from(RATE))).collect())
    }

    /// Starts and ends on silence.
    fn faded(self) -> Self {
        let length = self.0.len() as f64 / f64::from(RATE);
        self.shaped(|time| (time / 0.001).min(4.0 * (length - time) / length).min(1.0))
    }

    fn at_peak(self, peak: f64) -> Self {
        let gain = peak / self.0.iter().fold(f64::MIN_POSITIVE, |most, sample| sample.abs().max(most));
        self.shaped(|_| gain)
    }

    pub fn wav(&self) -> Vec<u8> {
        let format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format: format };
        let mut bytes = Cursor::new(Vec::new());
        let written = hound::WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
            self.0.iter().try_for_each(|sample| writer.write_sample((sample * f64::from(i16::MAX)).round() as i16))?;
            writer.finalize()
        });
        written.expect("writing to memory cannot fail");
        bytes.into_inner()
    }
}

/// A linear congruential generator: every project gets the same noise.
struct Dice(u64);

impl Dice {
    /// From 0 to 1.
    fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }
}
