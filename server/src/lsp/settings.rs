//! The server's settings, as `initializationOptions` and `didChangeConfiguration` bring them.

use retablo_base::Locale;
use serde_json::Value;

/// Clients send the settings under `retablo`, or bare, or send nothing to mean "ask me".
pub fn in_notification(sent: &Value) -> Option<&Value> {
    sent.get("retablo").or_else(|| sent.get("mesa").map(|_| sent))
}

/// `mesa.language`. `None` is `auto`.
pub fn locale(settings: &Value) -> Option<Locale> {
    match settings.pointer("/mesa/language")?.as_str()? {
        "es" => Some(Locale::Spanish),
        "en" => Some(Locale::English),
        _ => None,
    }
}
