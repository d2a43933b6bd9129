//! The JSON that says where each sprite of a sheet is, and what it is. Games read it, so keys are
//! only ever added. Its outline is the "JSON array" of sprite packers, which engines load as it is.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use retablo_base::{Run, RunError, Size, Still};
use serde::Deserialize;
use serde_json::{Value, json};

use super::grid::Grid;

/// One seed can write a million outputs.
const MOST_BYTES: usize = 256 * 1024 * 1024;
const APP: &str = "retablo";

pub struct Atlas<'a> {
    image_name: &'a str,
    grid: Grid,
    units: Size,
    bytes: AtomicUsize,
}

impl<'a> Atlas<'a> {
    pub fn new(image_name: &'a str, grid: Grid, units: Size) -> Self {
        Self { image_name, grid, units, bytes: AtomicUsize::new(0) }
    }

    /// One sprite's line. It is made beside the run, on that run's core.
    pub fn entry(&self, index: usize, seed: u32, still: &Still, run: &dyn Run) -> Result<String, RunError> {
        let ((x, y), Size { width, height }) = (self.grid.corner(index), self.grid.sprite);
        let [origin_x, origin_y] = still.origin;
        let stem = Path::new(self.image_name).file_stem().unwrap_or_default().display();
        let entry = json!({
            "filename": format!("{stem}-{seed}"),
            "seed": seed,
            "frame": { "x": x, "y": y, "w": width, "h": height },
            "rotated": false,
            "trimmed": false,
            "spriteSourceSize": { "x": 0, "y": 0, "w": width, "h": height },
            "sourceSize": size(self.grid.sprite),
            "pivot": {
                "x": number(origin_x / self.units.width as f32),
                "y": number(origin_y / self.units.height as f32),
            },
            "origin": [number(origin_x), number(origin_y)],
            "inputs": run.inputs(),
            "fuel": still.fuel,
        });
        // The outputs stay text: as a tree they would be ten times the size.
        let mut entry = entry.to_string();
        entry.insert_str(entry.len() - 1, &format!(r#","outputs":{}"#, run.outputs_json()));
        if self.bytes.fetch_add(entry.len(), Ordering::Relaxed) + entry.len() > MOST_BYTES {
            return Err(RunError::Usage(format!("the atlas would be over the limit of {} MiB", MOST_BYTES >> 20)));
        }
        Ok(entry)
    }

    /// A line for each sprite, so that a diff shows which changed.
    pub fn text(&self, entries: &[String]) -> String {
        let meta = json!({
            "app": APP,
            "image": self.image_name,
            "format": "RGBA8888",
            "size": size(self.grid.size),
            "scale": "1",
            "columns": self.grid.columns,
            "padding": self.grid.padding,
            "units": size(self.units),
        });
        format!("{{\"meta\":{meta},\"frames\":[\n{}\n]}}\n", entries.join(",\n"))
    }
}

/// Whether retablo wrote this, even if a formatter has been over it since.
pub fn is_atlas(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Head {
        meta: Value,
    }
    serde_json::from_str::<Head>(text.trim_start_matches('\u{feff}')).is_ok_and(|head| head.meta["app"] == APP)
}

fn size(size: Size) -> Value {
    json!({ "w": size.width, "h": size.height })
}

/// Through its shortest spelling, so that 0.6 is not printed as 0.6000000238418579.
fn number(value: f32) -> Value {
    serde_json::from_str(&value.to_string()).unwrap_or(Value::Null)
}
