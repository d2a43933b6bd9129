//! The beat level (§10.3).

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Writer, number, sparse, with};
use crate::ir::{Authority, Beat, SpeechKind, random};
use crate::meaning::lists::entry;

impl Writer<'_> {
    pub fn beat(&self, index: usize) -> Value {
        let beat = &self.script.beats[index];
        let required = json!({
            "id": beat.id,
            "identidad": beat.identity,
            "semilla": random::seed(&beat.identity),
            "cap": beat.unit,
            "funcion": beat.function.value,
            "afecto": beat.affect.value,
            "plano": beat.template.value,
        });
        let optional = [self.framing(index), self.voice(beat), events(beat), self.look(&beat.look), self.notes(beat)];
        let mut whole = optional.into_iter().fold(required, with);
        whole["acciones"] = beat.actions.iter().map(|action| self.action(action)).collect();
        whole
    }

    fn framing(&self, index: usize) -> Value {
        let beat = &self.script.beats[index];
        let scene = &self.script.scenes[beat.scene];
        let shot = beat.shot.as_ref().map(|shot| {
            sparse(json!({
                "talla": shot.size,
                "altura": shot.height,
                "frente": shot.front,
                "modo": shot.mode,
                "sujeto": shot.subject.as_ref().map(|subject| self.target(subject)),
            }))
        });
        let asks_for_cut = beat.shot.as_ref().is_some_and(|shot| shot.size.is_some()) || beat.opening().is_some();
        let opens_scene = scene.beats.start == index;
        let sets = ["escenario", "tablas"].into_iter().filter_map(|keyword| beat.look.setting(keyword));
        let mut sets = sets.map(|set| set.authority).chain(beat.look.backdrop.iter().map(|layer| layer.authority));
        let opens_chapter = self.script.units[beat.unit].beats.start == index;
        json!({
            "plano_mano": beat.reasons.template.is_none(),
            "encuadre": shot,
            "corte": beat.cut || asks_for_cut,
            "corte_mano": asks_for_cut,
            "escena": beat.scene,
            "escena_titulo": scene.title,
            "repetido": beat.is_repeat,
            "abre_escena": opens_scene,
            "lugar_nuevo": opens_scene && sets.any(|authority| match authority {
                Authority::Scene => true,
                Authority::Chapter => opens_chapter,
                _ => index == 0,
            }),
            "dura": beat.duration.as_ref().map(|duration| number(duration.value)),
            "montaje": beat.look.words("montaje"),
            "rio": beat.look.setting("rio tipografico").is_some_and(|river| river.words != ["no"]),
        })
    }

    fn voice(&self, beat: &Beat) -> Value {
        let names = beat.speeches().flat_map(|speech| &speech.speakers).map(|&speaker| &self.script.cast[speaker].name);
        let mut seen = FxHashSet::default();
        json!({
            "di": beat.speeches().next().map(|_| beat.said()),
            "voces": names.filter(|name| seen.insert(*name)).collect::<Vec<_>>(),
            "frase_partida": beat.speeches().any(|speech| speech.speakers.len() > 1),
            "canta": beat.speeches().any(|speech| speech.kind == SpeechKind::Song),
        })
    }

    fn notes(&self, beat: &Beat) -> Value {
        let head = if beat.head_by_hand { Authority::Hand } else { Authority::Composer };
        let origins = sparse(json!({
            "funcion": self.ruled(&beat.function, beat.reasons.function),
            "afecto": self.ruled(&beat.affect, beat.reasons.affect),
            "plano": self.ruled(&beat.template, beat.reasons.template),
            "encuadre": beat.shot.as_ref().map(|_| self.origin(head, beat.range)),
            "dura": beat.duration.as_ref().map(|duration| self.origin_of(duration)),
            "hora": beat.look.hour.as_ref().map(|hour| self.origin_of(hour)),
        }));
        let has_own_sections = beat.look.section_sources != self.script.look.section_sources;
        json!({
            "digresiones": beat.digressions,
            "derivas": beat.commissions,
            "linea": self.line(beat.range),
            "autor_cabecera": if beat.head_by_hand { "mano" } else { "maquina" },
            "origen": with(origins, has_own_sections.then(|| self.section_origins(&beat.look)).into()),
        })
    }
}

/// The events that another pass reads (§5.9). Each is an action too.
fn events(beat: &Beat) -> Value {
    let broken = beat
        .events()
        .filter(|event| ["ROTURA", "ENCUADRE_INCOMODO"].iter().any(|list| entry(list, event.name).is_some()));
    let broken = broken.map(|event| {
        let reason = event.argument.as_ref().filter(|_| entry("ROTURA", event.name).is_some());
        sparse(json!({ "regla": event.name, "porque": reason }))
    });
    let bursts = beat.events().filter(|event| event.name == "revienta").filter_map(|event| event.argument.as_deref());
    let mut fields = json!({
        "transicion": beat.opening(),
        "transicion_salida": beat.closing(),
        "limpia": beat.has_event("barre"),
        "queda": beat.has_event("queda"),
        "congela": beat.has_event("congela"),
        "revienta": bursts.collect::<Value>(),
        "rotos": broken.collect::<Value>(),
    });
    for field in beat.events().filter_map(|event| entry("EVENTO_A_CAMPO", event.name)?.to.as_deref()) {
        fields[field] = true.into();
    }
    fields
}
