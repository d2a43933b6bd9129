//! What the unit lines and the sections leave in force.

use serde_json::{Value, json};

use super::script::way;
use super::{Writer, arguments, identifier, number, numbers, sparse, with};
use crate::ir::{Decision, Layer, Look, Sound, World};

/// Lines that only the preamble has, and that the script level gives.
const OF_THE_SCRIPT: [&str; 1] = ["fantasma"];

impl Writer<'_> {
    /// The fields of a beat that its look gives.
    pub(super) fn look(&self, look: &Look) -> Value {
        let hour = look.hour.as_ref().map(|hour| hour.value);
        let light = look.light.as_ref().map(|light| {
            sparse(json!({
                "direccion": light.value.direction,
                "cualidades": light.value.qualities,
                "fuente": light.value.source,
                "origen": self.origin_of(light),
            }))
        });
        let axis = look.axis.as_ref().map(
            |axis| json!({ "izquierda": axis.value.left, "derecha": axis.value.right, "origen": self.origin_of(axis) }),
        );
        let world = (look.world != World::default())
            .then(|| json!({ "velocidad": number(look.world.speed), "sentido": way(look.world), "origen": look.world_order.as_ref().map(|order| self.origin_of(order)) }));
        let music = look.music.as_ref().map(|music| {
            let cue = music.value.as_ref().map_or_else(|| json!({ "ninguna": true }), |cue| self.sound(cue));
            with(cue, json!({ "origen": self.origin_of(music) }))
        });
        let ambience =
            |layer: &Decision<Sound>| with(self.sound(&layer.value), json!({ "origen": self.origin_of(layer) }));
        let film = &self.script.look;
        json!({
            "hora": hour,
            "nocturno": hour == Some("nocturna"),
            "luz": with(light.unwrap_or_else(|| json!({})), json!({ "hora": hour })),
            "eje": axis,
            "mundo": world,
            "fondo": self.layers(&look.backdrop),
            "delante": self.layers(&look.proscenium),
            "musica": music,
            "ambiente": look.ambience.iter().map(ambience).collect::<Value>(),
            "aspecto": self.aspect(look),
            "taller": (look.workshop != film.workshop).then_some(&*look.workshop),
            "mano": (look.hand != film.hand).then_some(&*look.hand),
        })
    }

    pub(super) fn aspect(&self, look: &Look) -> Value {
        let mut aspect = json!({ "partitura_modo": look.setting("partitura").map(|_| true) });
        for setting in look.settings.iter().filter(|setting| !OF_THE_SCRIPT.contains(&setting.keyword)) {
            aspect[identifier(setting.keyword)] = sparse(json!({
                "palabras": setting.words,
                "textos": setting.texts,
                "numeros": numbers(&setting.numbers),
                "sonido": setting.sound.as_ref().map(|sound| self.sound(sound)),
                "origen": self.origin(setting.authority, setting.range),
            }));
        }
        aspect
    }

    /// The `origen` of each line of the workshop and of the hand.
    pub fn section_origins(&self, look: &Look) -> Value {
        let origin = |key: &String| {
            let source = look.section_sources.get(key)?;
            Some((key.clone(), with(self.origin_of(source), json!({ "_importado": source.value }))))
        };
        sparse(json!({
            "taller": look.workshop.keys().filter_map(origin).collect::<Value>(),
            "mano": look.hand.keys().filter_map(origin).collect::<Value>(),
        }))
    }

    pub(super) fn sound(&self, sound: &Sound) -> Value {
        json!({ "nombre": sound.name, "ruta": self.path(&sound.path) })
    }

    fn layers(&self, layers: &[Decision<Layer>]) -> Value {
        let layer = |layer: &Decision<Layer>| {
            sparse(json!({
                "clave": layer.value.key,
                "argumentos": arguments(&layer.value.arguments),
                "ficha": layer.value.drawing.as_ref().map(|drawing| self.card(drawing)),
                "lejania": layer.value.distance,
                "numero": layer.value.number.map(number),
                "origen": self.origin_of(layer),
            }))
        };
        layers.iter().map(layer).collect()
    }
}
