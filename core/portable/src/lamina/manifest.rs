//! `manifiesto.json` (§17.6), read member by member so that each fault gets its own code.

use std::collections::HashSet;

use retablo_base::{Size, limits};
use retablo_canvas::Color;
use retablo_mesa::ir::random;
use serde_json::Value;

use super::hand;
use crate::findings::{Findings, TOO_LARGE, decimal, note};
use crate::json::whole_number;
use crate::names;
use crate::wording::{quoted, size};

/// Bottom to top, each with its blend.
const LAYERS: [(&str, &str); 6] = [
    ("lapiz", "normal"),
    ("planos", MULTIPLY),
    ("tinta", "normal"),
    ("color", MULTIPLY),
    ("encima", MULTIPLY),
    (NOTES, "normal"),
];
const MULTIPLY: &str = "multiplicar";
const NOTES: &str = "notas";
pub const LEAD: f64 = 1.03;
pub const SLOPE: f64 = 60.0;
pub const BOIL_FPS: f64 = 8.0;
/// Numbers are rounded to thousandths.
const ROUNDING: f64 = 0.001;

const LONGEST_SIDE: u32 = 16_384;
const MOST_POSES: usize = 256;
/// For all its textures, counted as in §17.8.
const MEMORY_BYTES: u64 = 1 << 30;

/// If it has errors, a member at fault holds a stand-in, so that the rest can still be checked.
pub struct Manifest {
    pub id: String,
    pub title: String,
    pub description: String,
    pub language: String,
    pub size: Size,
    pub duration: f64,
    pub paper: Color,
    pub boil: Boil,
    pub layers: Vec<Layer>,
    pub view: Option<String>,
    pub geometry: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Boil {
    pub poses: usize,
    pub offset: f64,
    pub waits_for_rest: bool,
}

pub struct Layer {
    pub name: &'static str,
    pub multiplies: bool,
    pub boils: bool,
    pub poses: Vec<Pose>,
    pub strokes: usize,
}

/// The paths of its two atlases.
#[derive(PartialEq, Eq, Hash)]
pub struct Pose {
    pub color: String,
    pub time: String,
}

/// An object of the manifest, and the code of its faults.
pub struct Part<'a> {
    pub value: &'a Value,
    /// Such as `capas[2].`.
    pub place: String,
    pub code: &'static str,
}

impl<'a> Part<'a> {
    /// `due` says what `read` accepts, in Spanish and in English.
    pub fn get<T>(
        &self,
        name: &str,
        due: [&str; 2],
        findings: &mut Findings,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let (place, due) = (&self.place, findings.locale.pick(due[0], due[1]));
        let Some(value) = self.value.get(name) else {
            note!(
                findings.error(self.code),
                "al manifiesto le falta `{place}{name}`",
                "the manifest lacks `{place}{name}`"
            );
            return None;
        };
        read(value).or_else(|| {
            let found = quoted(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
            note!(
                findings.error(self.code),
                "`{place}{name}` es {found}, y ha de ser {due}",
                "`{place}{name}` is {found}, and must be {due}"
            );
            None
        })
    }

    pub fn positive(&self, name: &str, findings: &mut Findings) -> Option<f64> {
        let due = ["un número mayor que 0", "a number above 0"];
        self.get(name, due, findings, |value| value.as_f64().filter(|&number| number > 0.0))
    }

    pub fn list(&self, name: &str, findings: &mut Findings) -> Option<&'a Vec<Value>> {
        self.get(name, ["una lista", "a list"], findings, Value::as_array)
    }

    /// Its faults take `code`.
    pub fn object(&self, name: &str, code: &'static str, findings: &mut Findings) -> Option<Self> {
        let value = self.get(name, ["un objeto", "an object"], findings, |value| value.is_object().then_some(value))?;
        Some(Self { value, place: format!("{name}."), code })
    }

    fn count(&self, name: &str, findings: &mut Findings) -> Option<u32> {
        let due = ["un entero mayor que 0", "a whole number above 0"];
        self.get(name, due, findings, |value| {
            whole_number(value).filter(|&count| count > 0).map(|count| count.try_into().unwrap_or(u32::MAX))
        })
    }

    /// One that the standard fixes.
    fn constant(&self, name: &str, number: f64, findings: &mut Findings) {
        let due = decimal(number, findings.locale);
        self.get(name, [&due, &due], findings, |value| value.as_f64().filter(|own| (own - number).abs() < ROUNDING));
    }

    fn flag(&self, name: &str, findings: &mut Findings) -> Option<bool> {
        self.get(name, ["`true` o `false`", "`true` or `false`"], findings, Value::as_bool)
    }

    fn text(&self, name: &str, findings: &mut Findings) -> String {
        self.get(name, ["un texto", "a string"], findings, Value::as_str).unwrap_or_default().to_owned()
    }

    fn word(&self, name: &str, word: &str, findings: &mut Findings) -> Option<()> {
        let due = format!("`{word}`");
        self.get(name, [&due, &due], findings, |value| (value == word).then_some(()))
    }

    fn path(&self, name: &str, findings: &mut Findings) -> Option<String> {
        let written = self.get(name, ["una ruta", "a path"], findings, Value::as_str)?;
        inner_path(written, findings)
    }
}

impl Manifest {
    /// `None` if it is of another format, or its pictures cannot be checked within the limits.
    pub fn parse(text: &[u8], findings: &mut Findings) -> Option<Self> {
        let value = match serde_json::from_slice::<Value>(text) {
            Ok(value) if value.is_object() => value,
            Ok(_) => {
                note!(
                    findings.error("L004"),
                    "el manifiesto no es un objeto JSON",
                    "the manifest is not a JSON object"
                );
                return None;
            }
            Err(error) => {
                note!(
                    findings.error("L004"),
                    "el manifiesto no es JSON en UTF-8: {error}",
                    "the manifest is not JSON in UTF-8: {error}"
                );
                return None;
            }
        };
        let root = Part { value: &value, place: String::new(), code: "L004" };
        root.word("formato", "lamina", findings)?;
        root.get("version", ["1", "1"], findings, |value| (value.as_f64() == Some(1.0)).then_some(()))?;
        let is_id = |id: &&str| !id.is_empty() && id.is_ascii();
        let id = root.get("id", ["un texto en ASCII", "a string in ASCII"], findings, |id| id.as_str().filter(is_id));
        let [title, description, language] = ["titulo", "descripcion", "lengua"].map(|name| root.text(name, findings));
        let size = root.object("tamano", "L004", findings).and_then(|part| {
            let sides = ["ancho", "alto"].map(|name| part.count(name, findings));
            part.positive("escala", findings);
            part.get("caja", ["", ""], findings, Some);
            Some(Size { width: sides[0]?, height: sides[1]? })
        });
        let duration = root.positive("duracion", findings);
        let paper = root.get("papel", ["un color como `#F5F0E8`", "a colour such as `#F5F0E8`"], findings, paper);
        root.word("alfa", "premultiplicada", findings);
        if let Some(reveal) = root.object("revelado", "L011", findings) {
            reveal.constant("adelanto", LEAD, findings);
            reveal.constant("pendiente", SLOPE, findings);
        }
        let boil = root.object("hervor", "L011", findings).and_then(|part| boil(&part, id, findings));
        let mut layers = layers(&root, boil.map(|boil| boil.poses), findings);
        hand::check_strokes(&root, duration, &mut layers, findings);
        hand::check_trajectory(&root, findings);
        let is_null = value.get("geometria").is_some_and(Value::is_null);
        let geometry = if is_null { None } else { root.path("geometria", findings) };
        let view = root.path("vista", findings);
        root.object("canon", "L004", findings);
        let manifest = Self {
            id: id.unwrap_or_default().to_owned(),
            title,
            description,
            language,
            size: size?,
            duration: duration.unwrap_or_default(),
            paper: paper.unwrap_or(Color::BLACK),
            boil: boil.unwrap_or_default(),
            layers,
            view,
            geometry,
        };
        manifest.is_within_limits(findings).then_some(manifest)
    }

    /// Two textures for each layer in each pose that has its own (§17.8).
    pub fn memory(&self) -> u64 {
        let poses: usize = self.layers.iter().map(|layer| layer.poses.iter().collect::<HashSet<_>>().len()).sum();
        (u64::from(self.size.width) * u64::from(self.size.height)).saturating_mul(8 * poses as u64)
    }

    fn is_within_limits(&self, findings: &mut Findings) -> bool {
        let Size { width, height } = self.size;
        if width.max(height) > LONGEST_SIDE || u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
            let megapixels = limits::IMAGE_PIXELS / 1_000_000;
            note!(
                findings.error(TOO_LARGE),
                "mide {width} × {height}, y el límite es de {LONGEST_SIDE} píxeles de lado y {megapixels} megapíxeles",
                "it is {width} × {height}, and the limit is {LONGEST_SIDE} pixels a side and {megapixels} megapixels",
            );
        } else if self.boil.poses > MOST_POSES || self.layers.iter().any(|layer| layer.poses.len() > MOST_POSES) {
            note!(
                findings.error(TOO_LARGE),
                "supera el límite de {MOST_POSES} poses",
                "it is over the limit of {MOST_POSES} poses"
            );
        } else if self.memory() > MEMORY_BYTES {
            let [needed, limit] = [self.memory(), MEMORY_BYTES].map(|bytes| size(bytes, findings.locale));
            note!(
                findings.error(TOO_LARGE),
                "sus atlas ocuparían {needed}, y el límite es {limit}: pídela con menos escala o menos variantes",
                "its atlases would take {needed}, and the limit is {limit}: ask for it with a lower scale or fewer variants",
            );
        } else if self.duration > limits::FILM_SECONDS {
            let hours = limits::FILM_SECONDS / 3600.0;
            note!(
                findings.error(TOO_LARGE),
                "supera el límite de {hours} horas",
                "it is over the limit of {hours} hours"
            );
        } else {
            return true;
        }
        false
    }
}

fn inner_path(written: &str, findings: &mut Findings) -> Option<String> {
    let tell = |danger: names::Danger| {
        let (path, danger) = (quoted(written), danger.describe(findings.locale));
        note!(findings.error("L004"), "en el manifiesto, {path} {danger}", "in the manifest, {path} {danger}");
    };
    names::safe(written).map_err(tell).ok()
}

/// The standard does not say how it is written, so every common spelling of a colour will do. Paper is opaque.
fn paper(value: &Value) -> Option<Color> {
    let levels: Vec<f64> = match value.get("color").unwrap_or(value) {
        Value::Array(levels) => levels.iter().map(Value::as_f64).collect::<Option<_>>()?,
        text => {
            let digits = text.as_str()?.strip_prefix('#')?;
            let digits = match digits.len() {
                3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
                6 | 8 => digits.get(..6)?.to_owned(),
                _ => return None,
            };
            return Color::parse(&format!("#{digits}"));
        }
    };
    let ([red, green, blue] | [red, green, blue, _]) = levels[..] else { return None };
    let scale = if red.max(green).max(blue) <= 1.0 { 255.0 } else { 1.0 };
    let level = |value: f64| (0.0..=255.0).contains(&value).then(|| (value * scale).round() as u8);
    Some(Color { red: level(red)?, green: level(green)?, blue: level(blue)?, ..Color::BLACK })
}

fn boil(part: &Part<'_>, id: Option<&str>, findings: &mut Findings) -> Option<Boil> {
    let (poses, waits_for_rest) = (part.count("variantes", findings), part.flag("al_reposar", findings));
    part.constant("fps", BOIL_FPS, findings);
    let poses = poses?;
    // Rounding can take it up to the number of poses.
    let is_a_pose = |offset: &f64| (0.0..=f64::from(poses)).contains(offset);
    let due = ["un número de 0 a `variantes`", "a number from 0 to `variantes`"];
    let offset = part.get("desfase", due, findings, |offset| offset.as_f64().filter(is_a_pose))?;
    // A player takes "the offset written in the manifest" (§17.4), so another is no error.
    let seeded = id.map(|id| f64::from(random::hash32(random::seed(id))) * f64::from(poses));
    if let Some(seeded) = seeded.filter(|seeded| (offset - seeded).abs() > ROUNDING) {
        let [found, due] = [offset, seeded].map(|number| decimal(number, findings.locale));
        note!(
            findings.warning("L011"),
            "`hervor.desfase` es {found}, y el estándar da {due}",
            "`hervor.desfase` is {found}, and the standard gives {due}"
        );
    }
    Some(Boil { poses: poses as usize, offset, waits_for_rest: waits_for_rest? })
}

fn layers(root: &Part<'_>, pose_count: Option<usize>, findings: &mut Findings) -> Vec<Layer> {
    let (mut layers, mut highest) = (Vec::<Layer>::new(), 0);
    let known = LAYERS.map(|(name, _)| name).join(", ");
    let (spanish, english) = (format!("uno de estos: {known}"), format!("one of {known}"));
    for (index, value) in root.list("capas", findings).into_iter().flatten().enumerate() {
        let part = Part { value, place: format!("capas[{index}]."), code: "L008" };
        let rank = part
            .get("nombre", [&spanish, &english], findings, |found| LAYERS.iter().position(|(name, _)| found == name));
        let Some(rank) = rank else { continue };
        let ((name, blend), (above, _)) = (LAYERS[rank], LAYERS[highest]);
        if layers.iter().any(|layer| layer.name == name) {
            note!(findings.error("L008"), "la capa `{name}` está repetida", "the layer `{name}` is repeated");
            continue;
        }
        if rank < highest {
            note!(
                findings.error("L008"),
                "la capa `{name}` ha de ir antes que `{above}`",
                "the layer `{name}` must come before `{above}`"
            );
        }
        highest = highest.max(rank);
        part.word("mezcla", blend, findings);
        let boils = part.flag("hierve", findings).unwrap_or(false);
        let poses = poses(&part, pose_count, findings);
        if name == NOTES && (boils || poses.iter().any(|pose| *pose != poses[0])) {
            note!(
                findings.error("L008"),
                "la capa `{NOTES}` no puede hervir: ha de llevar `hierve: false`, y todas sus poses, la misma imagen",
                "the layer `{NOTES}` must not boil: it takes `hierve: false`, and the same image in every pose",
            );
        }
        layers.push(Layer { name, multiplies: blend == MULTIPLY, boils, poses, strokes: 0 });
    }
    layers
}

/// "The paths per pose" can be read as two lists of paths, or as one list of pairs.
fn poses(layer: &Part<'_>, due: Option<usize>, findings: &mut Findings) -> Vec<Pose> {
    let is_listed = |key: &&str| layer.value[*key].is_array() && layer.value.get("color").is_none();
    let pairs = ["poses", "variantes"].into_iter().find(is_listed);
    let [colors, times] = ["color", "tiempo"].map(|name| {
        let written: Option<Vec<&str>> = match pairs {
            Some(key) => {
                layer.get(key, ["una lista de `{color, tiempo}`", "a list of `{color, tiempo}`"], findings, |pairs| {
                    pairs.as_array()?.iter().map(|pair| pair[name].as_str()).collect()
                })
            }
            None => layer.get(name, ["una lista de rutas", "a list of paths"], findings, |paths| {
                paths.as_array()?.iter().map(Value::as_str).collect()
            }),
        };
        if let Some((found, due)) = written.as_ref().map(Vec::len).zip(due).filter(|(found, due)| found != due) {
            let place = &layer.place;
            note!(
                findings.error("L008"),
                "las poses de `{place}{name}` son {found}, y `hervor.variantes` es {due}",
                "the poses of `{place}{name}` are {found}, and `hervor.variantes` is {due}",
            );
        }
        written.into_iter().flatten().map(|path| inner_path(path, findings)).collect::<Vec<_>>()
    });
    colors.into_iter().zip(times).filter_map(|(color, time)| Some(Pose { color: color?, time: time? })).collect()
}
