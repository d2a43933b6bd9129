//! The form and the picture of each `ver:` key.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec2;
use retablo_canvas::Color;
use serde::Deserialize;

use crate::canon::{CANON, named};
use crate::geometry::placed;
use crate::material::{Art, svg};

static CATALOGUE: LazyLock<Catalogue> =
    LazyLock::new(|| toml::from_str(include_str!("../../../../spec/mesa/charts.toml")).expect("the charts are valid"));

#[derive(Deserialize)]
struct Catalogue {
    charts: BTreeMap<String, Recipe>,
    pictures: BTreeMap<String, Picture>,
}

#[derive(Deserialize)]
struct Recipe {
    form: Form,
    picture: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Addition,
    Axes,
    Balance,
    Balloons,
    Ballot,
    Bars,
    Bridge,
    Cancel,
    Carton,
    Chain,
    Chevrons,
    Clocks,
    Cobweb,
    Coin,
    Columns,
    Compass,
    Constellation,
    Convergence,
    Crack,
    Crowd,
    Curve,
    Cycle,
    Dice,
    Dominoes,
    Figures,
    Formula,
    Fraction,
    Funnel,
    Gauge,
    Gears,
    Heap,
    Histogram,
    Itinerary,
    Lens,
    Marionettes,
    Maze,
    Network,
    Notes,
    Orbit,
    Pendulum,
    Percent,
    Pictograms,
    Piles,
    Pyramid,
    Quadrants,
    Rally,
    Route,
    Scatter,
    Signals,
    Spectrum,
    Spiral,
    Stairs,
    Steps,
    Struck,
    Subtraction,
    Switch,
    Tally,
    Targets,
    Theorem,
    Thermometers,
    Timeline,
    Tree,
    Venn,
    Versus,
    Wave,
}

/// Layers of a material and an SVG path.
#[derive(Deserialize)]
pub struct Picture(Vec<(String, String)>);

/// A key that is not in the catalogue is a row of cards.
pub fn find(key: &str) -> (Form, Option<&'static Picture>) {
    let Some(recipe) = CATALOGUE.charts.get(key) else { return (Form::Steps, None) };
    (recipe.form, recipe.picture.as_ref().map(|name| &CATALOGUE.pictures[name]))
}

#[cfg(test)]
pub fn keys() -> impl Iterator<Item = &'static str> {
    CATALOGUE.charts.keys().map(String::as_str)
}

impl Picture {
    pub fn draw(&self, art: &mut Art, center: Vec2, radius: f32, accent: Color) {
        let lift = (radius / 300.0).min(0.5);
        art.with(placed(center, 0.0).pre_scale(radius / 100.0, radius / 100.0), |art| {
            for (material, path) in &self.0 {
                let path = svg(path);
                match material.as_str() {
                    "line" => art.line(path, CANON.ink, 3.0),
                    "thick" => art.line(path, CANON.ink, 11.0),
                    "accent" => art.paper(path, accent, lift),
                    "light" => art.paper(path, CANON.leaf, 0.0),
                    "dark" => art.paper(path, CANON.ink, lift),
                    "kraft" => art.paper(path, CANON.kraft, lift),
                    ink => art.paper(path, named(ink), lift),
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_layer_has_a_material_and_a_path() {
        for (name, (material, path)) in
            CATALOGUE.pictures.iter().flat_map(|(name, picture)| picture.0.iter().map(move |layer| (name, layer)))
        {
            let is_plain = ["line", "thick", "accent", "light", "dark", "kraft"].contains(&material.as_str());
            assert!(is_plain || named(material) != CANON.ink, "{name}: {material}");
            assert!(svg(path).is_some(), "{name}: {path}");
        }
    }
}
