//! The `.lamina` (§17): a drawing in layers, each with an atlas of when the pen reaches each pixel.

mod atlas;
mod envelope;
mod hand;
mod manifest;
mod playback;
mod sections;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use retablo_base::{Cancel, Halt, Inventory, Locale, Showing, StreamedFormat, limits};
use serde::de::IgnoredAny;

use self::atlas::Kind;
use self::envelope::{Envelope, MANIFEST};
use self::manifest::Manifest;
use self::playback::Drawing;
use crate::findings::{Findings, note};
use crate::json::without_mark;
use crate::wording::quoted;

/// As a tree, it takes dozens of times as much.
const MANIFEST_BYTES: u64 = 8 << 20;
const FILE_BYTES: u64 = limits::BINARY_BYTES as u64;

pub struct Lamina;

impl StreamedFormat for Lamina {
    fn extension(&self) -> &'static str {
        "lamina"
    }

    fn may_be_folder(&self) -> bool {
        true
    }

    fn read(&self, path: &Path, locale: Locale, cancel: &Cancel) -> Result<Inventory, Halt> {
        let (mut findings, mut inventory) = (Findings::new(locale), Inventory::default());
        if let Some(envelope) = Envelope::open(path, &mut findings)?
            && let Some(text) = envelope.read(MANIFEST, MANIFEST_BYTES, &mut findings)?
            && let Some(manifest) = Manifest::parse(without_mark(&text), &mut findings)
        {
            check_files(&envelope, &manifest, &mut findings, cancel)?;
            inventory.sections = sections::of(&manifest, &envelope, locale);
            if !findings.has_errors() {
                inventory.showing = Some(Showing::Work(Arc::new(Drawing { envelope, manifest, locale })));
            }
        }
        Ok(Inventory { diagnostics: findings.into_diagnostics(), ..inventory })
    }
}

/// Holds one file at a time.
fn check_files(envelope: &Envelope, manifest: &Manifest, findings: &mut Findings, cancel: &Cancel) -> Result<(), Halt> {
    let poses = manifest.layers.iter().flat_map(|layer| &layer.poses);
    let atlases = poses.flat_map(|pose| [(&pose.color, Kind::Color), (&pose.time, Kind::Time)]);
    let mut seen = HashSet::new();
    for (path, kind) in atlases.chain(manifest.view.iter().map(|path| (path, Kind::View))) {
        cancel.check()?;
        if seen.insert((path, kind)) {
            atlas::load(envelope, path, kind, manifest.size, findings)?;
        }
    }
    if let Some(path) = &manifest.geometry
        && let Some(text) = envelope.read(path, FILE_BYTES, findings)?
        && let Err(error) = serde_json::from_slice::<IgnoredAny>(without_mark(&text))
    {
        let path = quoted(path);
        note!(
            findings.warning("L004"),
            "la geometría {path} no es JSON: {error}",
            "the geometry {path} is not JSON: {error}"
        );
    }
    Ok(())
}
