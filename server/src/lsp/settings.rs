//! The server's settings, whether the client brings them at the start, sends them or waits to be asked.

use retablo_base::{InlayKind, Locale};
use serde_json::Value;
use tower_lsp_server::ls_types::ConfigurationItem;

use super::backend::Backend;
use super::inlay_hints;
use crate::live::SURVEY_SEEDS;

pub const SECTION: &str = "retablo";
const GROUPS: [&str; 4] = ["ips", "mesa", "inlayHints", "diagnostics"];
const MOST_IDLE_SEEDS: u32 = 1024;
const HINT_SWITCHES: [(InlayKind, &str); 5] = [
    (InlayKind::Type, "inlayHints.types"),
    (InlayKind::ParameterName, "inlayHints.parameterNames"),
    (InlayKind::Roll, "inlayHints.rolls"),
    (InlayKind::LineEnd, "inlayHints.lineEnds"),
    (InlayKind::BeatTime, "inlayHints.beatTimes"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// `None` is `auto`.
    pub locale: Option<Locale>,
    /// 0 turns the idle check off.
    pub idle_seeds: u32,
    pub closed_files: bool,
    hints: [bool; HINT_SWITCHES.len()],
}

impl Default for Settings {
    fn default() -> Self {
        Self::read(&Value::Null)
    }
}

impl Settings {
    /// Clients send them under `retablo`, or bare. `None` if `sent` has none of ours.
    pub fn within(sent: &Value) -> Option<Self> {
        let is_ours =
            |key: &String| key.split('.').next().is_some_and(|first| first == SECTION || GROUPS.contains(&first));
        sent.as_object()?.keys().any(is_ours).then(|| Self::read(sent))
    }

    pub fn shows(&self, kind: InlayKind) -> bool {
        HINT_SWITCHES.iter().zip(self.hints).any(|((switched, _), is_on)| *switched == kind && is_on)
    }

    /// What is missing, or of the wrong type, has its default.
    fn read(sent: &Value) -> Self {
        let get = |name: &str| find(sent, &format!("{SECTION}.{name}")).or_else(|| find(sent, name));
        let is_on = |name: &str| get(name).and_then(Value::as_bool).unwrap_or(true);
        Self {
            locale: match get("mesa.language").and_then(Value::as_str) {
                Some("es") => Some(Locale::Spanish),
                Some("en") => Some(Locale::English),
                _ => None,
            },
            idle_seeds: match get("ips.idleSeeds") {
                Some(Value::Bool(false)) => 0,
                count => {
                    count.and_then(Value::as_f64).map_or(SURVEY_SEEDS, |count| (count as u32).min(MOST_IDLE_SEEDS))
                }
            },
            closed_files: is_on("diagnostics.closedFiles"),
            hints: HINT_SWITCHES.map(|(_, name)| is_on(name)),
        }
    }
}

/// Each dot of `name` may be a level of nesting, or part of a key.
fn find<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let nested = |(dot, _): (usize, &str)| find(value.get(&name[..dot])?, &name[dot + 1..]);
    value.get(name).or_else(|| name.match_indices('.').find_map(nested))
}

impl Backend {
    pub fn configure(&self, settings: Settings) {
        self.reconfigured.notify_waiters();
        let old = self.settings.send_replace(settings);
        self.studio.workspace.set_locale(self.locale());
        self.index.set_locale(self.locale());
        self.studio.set_idle_seeds(settings.idle_seeds);
        if old != settings {
            self.studio.announce();
        }
        if old.hints != settings.hints && self.profile().refreshes_hints {
            inlay_hints::refresh(&self.client, &tokio::runtime::Handle::current());
        }
    }

    /// It stops waiting once it is outdated, so that questions with no answer never crowd out other messages.
    pub async fn pull_settings(&self) {
        if !self.profile().answers_configuration {
            return;
        }
        self.reconfigured.notify_waiters();
        let settings = tokio::select! {
            biased;
            () = self.reconfigured.notified() => None,
            settings = self.settings_of_the_client() => settings,
        };
        if let Some(settings) = settings {
            self.configure(settings);
        }
    }

    /// A client that has none for us leaves those of `initializationOptions` in force.
    async fn settings_of_the_client(&self) -> Option<Settings> {
        // Helix and Zed keep a server's settings bare, unless their user nests them.
        for section in [Some(SECTION.to_owned()), None] {
            let answers = self.client.configuration(vec![ConfigurationItem { scope_uri: None, section }]).await.ok()?;
            if let Some(found) = answers.first().and_then(Settings::within) {
                return Some(found);
            }
        }
        self.first_settings.get().copied()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_way_of_writing_a_setting_is_read() {
        for sent in [
            json!({ "retablo": { "inlayHints": { "rolls": false } } }),
            json!({ "inlayHints": { "rolls": false, "types": "yes" } }),
            json!({ "retablo.inlayHints.rolls": false }),
            json!({ "retablo": { "inlayHints.rolls": false } }),
        ] {
            let settings = Settings::within(&sent).unwrap();
            assert!(!settings.shows(InlayKind::Roll) && settings.shows(InlayKind::Type), "{sent}");
        }
        assert_eq!([json!(null), json!({}), json!({ "python": {} })].map(|sent| Settings::within(&sent)), [None; 3]);
    }
}
