//! The server's settings, as `initializationOptions` and `didChangeConfiguration` bring them.

use retablo_base::Locale;
use serde_json::Value;

use crate::live::SURVEY_SEEDS;

const MOST_IDLE_SEEDS: u32 = 1024;

/// Clients send the settings under `retablo`, or bare, or send nothing to mean "ask me".
pub fn in_notification(sent: &Value) -> Option<&Value> {
    sent.get("retablo").or_else(|| sent.get("mesa").or(sent.get("ips")).map(|_| sent))
}

/// `mesa.language`. `None` is `auto`.
pub fn locale(settings: &Value) -> Option<Locale> {
    match settings.pointer("/mesa/language")?.as_str()? {
        "es" => Some(Locale::Spanish),
        "en" => Some(Locale::English),
        _ => None,
    }
}

/// `ips.idleSeeds`. 0 turns the idle check off.
pub fn idle_seeds(settings: &Value) -> u32 {
    match settings.pointer("/ips/idleSeeds") {
        Some(Value::Bool(false)) => 0,
        count => count.and_then(Value::as_f64).map_or(SURVEY_SEEDS, |count| (count as u32).min(MOST_IDLE_SEEDS)),
    }
}
