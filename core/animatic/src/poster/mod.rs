//! The cartel profile (§8.3): a shot composed as a poster.

pub mod letters;

use retablo_canvas::DisplayList;
use retablo_mesa::ir::Word;

use crate::material::{Art, Dice};
use crate::moment::Moment;
use crate::page::Page;
use crate::plane::Plane;

/// The fields of colour that lie between the sets and the pieces.
pub fn fields(moment: &Moment) -> Option<Plane> {
    let (page, setting) = (&moment.layout.page, moment.look().setting("cartel")?);
    let mut art = Art::new(Dice::of("cartel", moment.take));
    for composition in &setting.words {
        poster_field(&mut art, page, composition);
    }
    let mut list = DisplayList::new();
    list.set_source(Some(setting.range));
    art.show(page.finish(), &mut list);
    Some(Plane::new(list))
}

/// The field that one `CARTEL` composition adds, if it is one that has a shape.
fn poster_field(art: &mut Art, page: &Page, composition: Word) {
    let sheet = page.sheet.grown(20.0, 20.0);
    let mut field = |corners: &[(f32, f32)]| {
        let edge = art.dice.torn(&corners.iter().map(|&(across, down)| sheet.at(across, down)).collect::<Vec<_>>());
        art.paper(edge, page.accent, 0.4);
    };
    let column = |from, to| [(from, 0.0), (to, 0.0), (to, 1.0), (from, 1.0)];
    match composition {
        "columna a sangre a la izquierda" => field(&column(0.0, 0.27)),
        "columna a sangre a la derecha" => field(&column(0.73, 1.0)),
        "tercios" => field(&column(0.667, 1.0)),
        "campo partido en diagonal" => field(&[(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]),
        "diagonal de abajo a la izquierda arriba a la derecha" => {
            field(&[(0.0, 0.75), (1.0, -0.2), (1.0, 0.25), (0.0, 1.2)])
        }
        "diagonal de arriba a la izquierda abajo a la derecha" => {
            field(&[(0.0, -0.2), (1.0, 0.75), (1.0, 1.2), (0.0, 0.25)])
        }
        "campo en bandas" => {
            for top in [0.0, 0.4, 0.8] {
                field(&[(0.0, top), (1.0, top), (1.0, top + 0.2), (0.0, top + 0.2)]);
            }
        }
        "disco detras" => {
            art.counter(page.stage().center(), page.stage().size().min_element() * 0.54, page.accent, 0.6)
        }
        _ => {}
    }
}
