//! What `#TALLER` says of the cards: what they are cut from and with, what holds them, and the pen.

use glam::{Vec2, vec2};
use retablo_canvas::Color;
use retablo_mesa::ir::{Look, Word};

use super::cuttings::{greek, pin};
use crate::canon::{CANON, named};
use crate::geometry::{Area, placed};
use crate::material::{Art, disc, outline, polyline};
use crate::scenery::workshop;

/// The substrates that no piece type resolves to (§6.6).
const STOCKS: [Word; 10] =
    ["acetato", "ficha", "foto", "kraft", "milimetrado", "periodico", "pijama", "polaroid", "postit", "vegetal"];
const EDGES: [Word; 4] = ["tijera", "troquel", "rasgado", "limpio"];
const FASTENINGS: [Word; 7] = ["bordado", "celo", "chincheta", "esquineras", "washi", "cinta", "ninguna"];

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Craft {
    stock: Option<Word>,
    edge: Option<Word>,
    fastening: Option<Word>,
    /// Of what is handwritten or typed, and of marks.
    pub ink: Option<Color>,
    /// The pen's width, in tenths of the usual.
    nib: u8,
}

impl Craft {
    pub fn of(look: &Look) -> Self {
        let among = |family: &str, words: &[Word]| {
            let mut said = look.workshop.get(family)?.split(|letter: char| !letter.is_alphabetic());
            said.find_map(|said| words.iter().copied().find(|word| *word == said))
        };
        Self {
            stock: STOCKS.into_iter().find(|stock| look.workshop.contains_key(&format!("materia {stock}"))),
            edge: among("canto", &EDGES),
            fastening: among("ancla", &FASTENINGS),
            ink: ["color", "por defecto"].into_iter().find_map(|key| workshop::field(look, "tinta", key)).map(named),
            nib: (workshop::number(look, "tinta", "grosor").unwrap_or(1.0).clamp(0.4, 3.0) * 10.0).round() as u8,
        }
    }

    pub fn nib(self) -> f32 {
        f32::from(self.nib) / 10.0
    }

    /// Paper with the workshop's edge, else with the `usual` one.
    pub fn cut(self, art: &mut Art, card: Area, color: Color, lift: f32, usual: Word) {
        match self.edge.unwrap_or(usual) {
            "troquel" => art.paper(card.rounded((card.height * 0.24).min(26.0)), color, lift),
            "rasgado" => art.torn(&card.grown(4.0, 4.0).corners(), color, lift),
            "limpio" => art.paper(card.path(), color, lift),
            _ => art.card(card, color, lift),
        }
    }

    /// A card of the workshop's stock, else of board in `color`. Returns the colour to write on.
    pub fn board(self, art: &mut Art, card: Area, color: Color) -> Color {
        let white = CANON.leaf.lighter(0.5);
        let Some(stock) = self.stock else {
            self.cut(art, card, color, 1.0, "tijera");
            return color;
        };
        let (paper, lift, sheet) = match stock {
            "kraft" => (CANON.kraft.mix(named("ambar"), 0.25).darker(0.12), 1.0, card),
            "postit" => (named("ambar").lighter(0.3), 0.6, card),
            "periodico" => (CANON.sunken.mix(CANON.rule, 0.45), 0.5, card.grown(0.0, 12.0)),
            "vegetal" => (white.with_alpha(0.72), 0.0, card),
            "acetato" => (named("celeste").lighter(0.7).with_alpha(0.4), 0.0, card),
            "polaroid" => (white, 1.2, Area { height: card.height + 34.0, ..card }.grown(12.0, 12.0)),
            "foto" => (white, 1.2, card.grown(9.0, 9.0)),
            _ => (white, 0.8, card),
        };
        self.cut(art, sheet, paper, lift, if matches!(stock, "kraft" | "periodico") { "tijera" } else { "limpio" });
        let inner = sheet.grown(-6.0, -6.0);
        let count = |length: f32, step: f32| (length / step).round().clamp(2.0, 90.0) as usize;
        let rule = |art: &mut Art, from: Vec2, to: Vec2, color: Color| {
            art.wire(polyline([from, to]), color, 1.3);
        };
        let ruling = |art: &mut Art, step: f32, color: Color| {
            let rows = count(inner.height, step);
            for down in (1..rows).map(|row| row as f32 / rows as f32) {
                rule(art, inner.at(0.0, down), inner.at(1.0, down), color);
            }
        };
        match stock {
            "foto" | "polaroid" => {
                art.ink(card.path(), color);
                let gleam = [card.at(0.62, 0.0), card.at(0.8, 0.0), card.at(0.68, 1.0), card.at(0.5, 1.0)];
                art.glow(outline(gleam), Color::WHITE.with_alpha(0.13));
                return color;
            }
            "ficha" => {
                ruling(art, 26.0, CANON.blue.with_alpha(0.25));
                rule(art, inner.at(0.0, 0.0) + Vec2::Y * 10.0, inner.at(1.0, 0.0) + Vec2::Y * 10.0, CANON.red);
            }
            "milimetrado" => {
                let (columns, color) = (count(inner.width, 12.0), named("naranja").with_alpha(0.35));
                ruling(art, 12.0, color);
                for across in (1..columns).map(|column| column as f32 / columns as f32) {
                    rule(art, inner.at(across, 0.0), inner.at(across, 1.0), color);
                }
            }
            "pijama" => {
                let rows = count(inner.height, 24.0);
                for row in 0..rows {
                    let bar = inner.row(row, rows);
                    art.ink(bar.grown(-20.0, 0.0).path().filter(|_| row % 2 == 0), named("verde").with_alpha(0.15));
                    for across in [bar.x + 7.0, bar.right() - 7.0] {
                        art.ink(disc((across, bar.center().y), 4.5), CANON.pencil);
                    }
                }
            }
            "periodico" => {
                greek(art, Area { height: 20.0, ..inner }, 2);
                greek(art, Area { y: inner.bottom() - 20.0, height: 20.0, ..inner }, 2);
            }
            "postit" => art.ink(Area { height: 14.0, ..inner }.path(), CANON.gold.with_alpha(0.25)),
            "acetato" => art.wire(sheet.path(), Color::WHITE.with_alpha(0.8), 2.0),
            _ => {}
        }
        paper.with_alpha(1.0)
    }

    /// Holds `card` to the page as the workshop says, else in the `usual` way.
    pub fn fasten(self, art: &mut Art, card: Area, accent: Color, usual: Word) {
        let top = card.at(0.5, 0.0);
        let corners = card.corners().map(|corner| (corner, (card.center() - corner).signum()));
        match self.fastening.unwrap_or(usual) {
            "cinta" => art.tape(card.at(0.0, 0.0) + vec2(16.0, 10.0), -36.0, named("crema").mix(CANON.kraft, 0.4)),
            "chincheta" => pin(art, top + vec2(0.0, 14.0), accent.mix(CANON.ink, 0.15)),
            "celo" => {
                let strip = Area::around(Vec2::ZERO, 120.0, 36.0);
                let (edge, turn) = (art.dice.strip(strip), art.dice.jitter(6.0));
                art.with(placed(top, turn), |art| {
                    art.glow(edge.clone(), CANON.yellow.lighter(0.7).with_alpha(0.34));
                    art.wire(edge, CANON.ink.with_alpha(0.2), 1.0);
                    art.glow(strip.grown(-8.0, 0.0).row(1, 7).path(), Color::WHITE.with_alpha(0.45));
                });
            }
            "washi" => {
                let strip = Area::around(Vec2::ZERO, 116.0, 30.0);
                let (edge, turn) = (art.dice.strip(strip), art.dice.jitter(5.0));
                art.with(placed(top, turn), |art| {
                    art.ink(edge, accent.mix(named("crema"), 0.45).with_alpha(0.9));
                    for dot in 0..8 {
                        let at = strip.column(dot, 8).at(0.5, if dot % 2 == 0 { 0.3 } else { 0.7 });
                        art.ink(disc(at, 3.0), CANON.leaf.with_alpha(0.85));
                    }
                });
            }
            "esquineras" => {
                for (corner, inwards) in corners {
                    let tip = corner - inwards * 5.0;
                    let legs = [tip, tip + inwards * vec2(36.0, 0.0), tip + inwards * vec2(0.0, 36.0)];
                    art.paper(outline(legs), named("humo"), 0.3);
                }
            }
            "bordado" => {
                for (corner, inwards) in corners {
                    for slant in [vec2(8.0, 8.0), vec2(8.0, -8.0)] {
                        let middle = corner + inwards * 15.0;
                        let stitch = polyline([middle - slant, middle + slant]);
                        art.wire(stitch.clone(), CANON.red.darker(0.3), 5.0);
                        art.wire(stitch, named("crema"), 2.6);
                    }
                }
            }
            _ => {}
        }
    }
}
