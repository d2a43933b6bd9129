//! The values that flags take.

use std::ops::RangeInclusive;

use retablo_base::limits;

pub fn parse_seed(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u32::MAX))
}

pub fn parse_seeds(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, end) = text.split_once("..").ok_or("write it as A..B, such as 0..64 for seeds 0 to 63")?;
    let first = parse_seed(first.trim())?;
    let last = match end.strip_prefix('=') {
        Some(last) => Some(parse_seed(last.trim())?),
        None => parse_seed(end.trim())?.checked_sub(1),
    };
    let empty = || format!("that holds no seed; A..B stops before B, so {first}..={first} is seed {first} alone");
    last.filter(|&last| last >= first).map(|last| first..=last).ok_or_else(empty)
}

pub fn parse_input(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as height=12")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub fn parse_fuel(text: &str) -> Result<u64, String> {
    let fuel = text.trim().replace('_', "").parse().ok().filter(|&fuel| fuel > 0);
    fuel.ok_or_else(|| "fuel is a whole number above 0, such as 200000".to_owned())
}

pub fn parse_fps(text: &str) -> Result<f64, String> {
    number_in(text, 1.0..=240.0).ok_or_else(|| "a frame rate is a number from 1 to 240, such as 24 or 29.97".to_owned())
}

pub fn parse_duration(text: &str) -> Result<f64, String> {
    let longest = limits::FILM_SECONDS;
    let seconds = number_in(text.trim().strip_suffix('s').unwrap_or(text), 0.001..=longest);
    seconds.ok_or_else(|| format!("a duration is in seconds, above 0 and at most {longest}, such as 2.5"))
}

pub fn parse_moments(text: &str) -> Result<u32, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=1000).contains(count));
    count.ok_or_else(|| "a contact sheet has from 1 to 1000 pictures, and the FILE goes before the flag".to_owned())
}

pub fn parse_zoom(text: &str) -> Result<f32, String> {
    number_in(text, 0.25..=8.0).map(|zoom| zoom as f32).ok_or_else(|| "a zoom is a number from 0.25 to 8".to_owned())
}

fn number_in(text: &str, range: RangeInclusive<f64>) -> Option<f64> {
    text.trim().parse().ok().filter(|number| range.contains(number))
}

/// The name of the first flag that was given.
pub fn first_given(flags: &[(&'static str, bool)]) -> Option<&'static str> {
    flags.iter().find(|(_, is_given)| *is_given).map(|&(flag, _)| flag)
}
