//! A puppet's poses, actions and cycles, and what a character adds to them (§15.2, §15.6).

use retablo_base::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::card::{Card, Level, ticked};
use super::rules::{RULES, strs};
use crate::meaning::lists;
use crate::meaning::report::{Name, listing};
use crate::project::literal::{Form, Pair};
use crate::text::{normalize, say};

pub fn check(card: &mut Card<'_>) {
    let poses = poses(card);
    let [actions, cycles] = ["acciones", "ciclos"].map(|key| (key, card.table(key)));
    let mut used = Vec::new();
    for (key, table) in [actions, cycles] {
        for Pair { value, .. } in table.unwrap_or_default() {
            match &value.form {
                Form::List(items) if !items.is_empty() => {
                    used.extend(items.iter().filter_map(|item| card.word(key, item)))
                }
                _ => card.misshapen(key, value),
            }
        }
    }
    if let Some(poses) = &poses {
        find_poses(card, &used, poses);
    }
    let moves = [actions, cycles].into_iter().find(|(_, table)| table.is_some_and(|table| !table.is_empty()));
    match (card.level, moves.and_then(|(key, _)| card.get(key))) {
        (Some(level @ (Level::Drawing | Level::Parts)), Some(Pair { key, key_range, .. })) => {
            let level = level.name();
            let message =
                say!(card.locale, "el nivel «{level}» no tiene `{key}`", "the level «{level}» has no `{key}`");
            let help = say!(
                card.locale,
                "Las acciones y los ciclos empiezan en el nivel «marioneta».",
                "Actions and cycles start at the level «marioneta».",
            );
            card.warn("PZA-014", *key_range, message, help);
        }
        (Some(Level::Puppet), None) if poses.as_ref().is_some_and(Vec::is_empty) => {
            let name = &card.name;
            let message = say!(card.locale, "la marioneta «{name}» no tiene poses", "the puppet «{name}» has no poses");
            card.warn("PZA-014", card.head, message, card.rule("poses"));
        }
        (Some(Level::Character), _) if !card.is_toml() => character(card, cycles.1),
        _ => {}
    }
}

/// With those that its whole kind knows. `None` where they are not all known.
fn poses(card: &mut Card<'_>) -> Option<Vec<String>> {
    let are_used = card.get("acciones").or(card.get("ciclos")).is_some();
    let if_misspelt = if are_used { Severity::Error } else { Severity::Warning };
    let own = if card.lacks("poses", if_misspelt) { Vec::new() } else { card.names("poses")? };
    let mut poses: Vec<String> = own.into_iter().map(|pose| pose.text).collect();
    let inborn: Vec<&str> = match card.level {
        Some(Level::Character) if card.is_toml() => lists::character_actions().chain(["reposo"]).collect(),
        Some(Level::Puppet) if card.is_toml() => lists::puppet_actions().chain(["reposo"]).collect(),
        _ => Vec::new(),
    };
    poses.extend(inborn.into_iter().map(str::to_owned));
    (!card.is_open).then_some(poses)
}

/// The pose in which a function draws its piece when none is asked for.
pub fn starting_pose(card: &mut Card<'_>, pose: Name) {
    let Some(Form::List(items)) = card.get("poses").map(|pair| &pair.value.form) else { return };
    let poses: Option<Vec<String>> = items.iter().map(|item| item.text().map(str::to_owned)).collect();
    if let Some(poses) = poses.filter(|poses| !poses.is_empty() && !card.is_open && !pose.text.is_empty()) {
        find_poses(card, &[pose], &poses);
    }
}

fn find_poses(card: &mut Card<'_>, used: &[Name], poses: &[String]) {
    let known: FxHashSet<String> = strs(poses).map(normalize).collect();
    for pose in used.iter().filter(|pose| !known.contains(&pose.key)) {
        let (name, text, listed) = (&card.name, &pose.text, listing(strs(poses)));
        let message = say!(card.locale, "«{name}» no tiene la pose «{text}»", "«{name}» has no pose «{text}»");
        let help = match poses {
            [] => card.rule("poses"),
            _ => say!(card.locale, "Sus poses son: {listed}.", "Its poses are: {listed}."),
        };
        card.guess(Diagnostic::error("E051", pose.range, message).with_help(help), pose, strs(poses));
    }
}

fn character(card: &mut Card<'_>, cycles: Option<&[Pair]>) {
    let words = &RULES.words;
    for (key, all) in [("vistas", &words.views), ("bocas", &words.mouths)] {
        if let Some(names) = card.names(key) {
            has_all(card, key, strs(all), &names.into_iter().map(|name| name.key).collect::<Vec<_>>());
        }
    }
    let all = words.cycles.iter().map(|(name, _)| name.as_str());
    if card.lacks("ciclos", Severity::Warning) {
        let (name, listed) = (&card.name, ticked(all));
        let message = say!(
            card.locale,
            "«{name}» no declara los ciclos {listed}",
            "«{name}» does not declare the cycles {listed}"
        );
        return card.error("PZA-011", card.head, message, card.rule("ciclos"));
    }
    let Some(cycles) = cycles else { return };
    has_all(card, "ciclos", all, &cycles.iter().map(|cycle| normalize(&cycle.key)).collect::<Vec<_>>());
    for Pair { key, key_range, value } in cycles {
        if let Some((_, wanted)) = words.cycles.iter().find(|(name, _)| *name == normalize(key))
            && let Form::List(poses) = &value.form
            && !poses.is_empty()
            && !value.has_gap()
            && poses.len() != *wanted
        {
            let count = poses.len();
            let message = say!(
                card.locale,
                "«{key}» lleva {wanted} dibujos, no {count}",
                "«{key}» takes {wanted} drawings, not {count}"
            );
            let help = say!(
                card.locale,
                "Una pose puede repetirse en el ciclo.",
                "A pose may come more than once in the cycle."
            );
            card.warn("PZA-011", *key_range, message, help);
        }
    }
}

fn has_all<'w>(card: &mut Card<'_>, key: &str, all: impl Iterator<Item = &'w str> + Clone, given: &[String]) {
    let lacking = ticked(all.clone().filter(|word| !strs(given).any(|one| one == *word)));
    let Some(pair) = card.get(key).filter(|_| !lacking.is_empty() && !card.is_open) else { return };
    let (name, listed) = (&card.name, listing(all));
    let message = say!(card.locale, "«{name}» no tiene {lacking} en `{key}`", "«{name}» lacks {lacking} in `{key}`");
    let help = say!(card.locale, "Todo personaje tiene: {listed}.", "Every character has: {listed}.");
    card.error("PZA-011", pair.key_range, message, help);
}
