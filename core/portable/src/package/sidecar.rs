//! The recordings that a voice sidecar names (§14.3).

use serde_json::Value;

/// The sidecar of a pliego, by their paths in a package.
pub fn name_for(pliego: &str) -> String {
    format!("{}.tiempos.json", pliego.rsplit_once('.').map_or(pliego, |(stem, _)| stem))
}

/// Visits each beat's id and each of its paths, in all three forms. Those for which `keep` says no are taken out.
pub fn retain_recordings(sidecar: &mut Value, mut keep: impl FnMut(&str, &mut String) -> bool) {
    let Some(beats) = sidecar.get_mut("wavs").and_then(Value::as_object_mut) else { return };
    beats.retain(|beat, entry| {
        let mut keep = |take: &mut Value| match if take.is_object() { take.get_mut("ruta") } else { Some(take) } {
            Some(Value::String(path)) => keep(beat, path),
            _ => true,
        };
        match entry {
            Value::Array(takes) if !takes.is_empty() => {
                takes.retain_mut(keep);
                !takes.is_empty()
            }
            take => keep(take),
        }
    });
}

/// On any system.
pub fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.get(1..2) == Some(":")
}

/// Where a path written in `sidecar` leads in the package. `None` if it leads out.
pub fn resolve(sidecar: &str, written: &str) -> Option<String> {
    let mut names: Vec<&str> = sidecar.split('/').collect();
    names.pop();
    for name in written.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            name => names.push(name),
        }
    }
    (!is_absolute(written)).then(|| names.join("/"))
}
