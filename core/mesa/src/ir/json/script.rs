//! The script and unit levels (§10.2, §10.4).

use retablo_base::TextRange;
use serde_json::{Value, json};

use super::{Writer, identifier, number, pair, side_name, sparse, with};
use crate::ir::{Authority, Biography, CastMember, Look, Setting, Unit, Word, World};
use crate::text::normalize;

impl Writer<'_> {
    /// All but the `colofon`, which is counted from the rest.
    pub fn film(&self) -> Value {
        let script = &*self.script;
        let required = json!({
            "escena": script.title.as_deref().map_or_else(|| "pelicula".to_owned(), |title| identifier(&normalize(title))),
            "capitulo": 0,
            "sala": script.room,
            "formato": script.format,
            "tirada": script.print_run,
            "taller": *script.look.workshop,
            "mano": *script.look.hand,
            "fin": with(json!({ "silencio": number(script.final_silence.value) }), json!({
                "texto": script.colophon,
                "origen": self.origin_of(&script.final_silence),
            })),
        });
        let mut film =
            [self.properties(), self.people(), self.resources(), self.by_chapter()].into_iter().fold(required, with);
        film["unidades"] = script.units.iter().enumerate().map(|(index, unit)| self.unit(index, unit)).collect();
        film["beats"] = (0..script.beats.len()).map(|index| self.beat(index)).collect();
        film
    }

    fn properties(&self) -> Value {
        let (script, declared) = (&*self.script, &self.script.declared);
        let motif = |motif: &String| sparse(json!({ "nombre": motif, "texto": declared.motif_notes.get(motif) }));
        let ghosts = script.look.settings.iter().filter(|setting| setting.keyword == "fantasma");
        let ghost = |ghost: &Setting| Some(((*ghost.words.first()?).to_owned(), number(*ghost.numbers.first()?)));
        json!({
            "titulo": script.title,
            "registro": self.dominant_affect(),
            "en_dos": script.on_twos,
            "pagina": sparse(json!({ "desnuda": script.bare_page, "vacia": declared.empty_page })),
            "arco": script.arc,
            "motivos": script.motifs.iter().map(motif).collect::<Value>(),
            "ecos": declared.echoes.iter().map(|(from, to)| json!({ "de": from, "a": to })).collect::<Value>(),
            "bano": script.look.words("bobina").first(),
            "fantasma": ghosts.filter_map(ghost).collect::<Value>(),
            "aspectos": self.aspect(&script.look),
            "digresiones": declared.digressions,
            "derivas": declared.commissions,
            "origen": self.origins(),
        })
    }

    fn origins(&self) -> Value {
        let (look, sources) = (&self.script.look, &self.script.declared.property_sources);
        let property = |name| {
            sources
                .get(name)
                .map_or_else(|| self.origin(Authority::Composer, TextRange::default()), |source| self.origin_of(source))
        };
        let ghosts = look.settings.iter().filter(|setting| setting.keyword == "fantasma");
        let ghost = |ghost: &Setting| Some((*ghost.words.first()?, self.origin(ghost.authority, ghost.range)));
        let origins = json!({
            "formato": property("formato"),
            "sala": property("sala"),
            "tirada": property("tirada"),
            "fantasma": ghosts.filter_map(ghost).collect::<Value>(),
        });
        with(sparse(origins), self.section_origins(look))
    }

    /// The commonest, and of those the first to appear.
    fn dominant_affect(&self) -> Option<Word> {
        let mut counts: Vec<(Word, usize)> = Vec::new();
        for affect in self.script.beats.iter().map(|beat| beat.affect.value) {
            match counts.iter_mut().find(|(other, _)| *other == affect) {
                Some((_, count)) => *count += 1,
                None => counts.push((affect, 1)),
            }
        }
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(affect, _)| affect)
    }

    fn people(&self) -> Value {
        let declared = &self.script.declared;
        let member = |(member, biography): (&CastMember, &Biography)| {
            sparse(json!({
                "nombre": member.name,
                "tambor": member.colour,
                "voz": member.voice,
                "radio": member.radio,
                "lado": member.side.map(side_name),
                "alias": biography.aliases,
                "pieza": biography.piece,
                "linea": self.line(member.range),
            }))
        };
        let puppets = declared.puppets.iter().map(|puppet| {
            json!({ "nombre": puppet.name, "foto": puppet.photo, "mira": puppet.faces.map(side_name), "canto": puppet.edge })
        });
        let characters = declared.characters.iter().map(|note| json!({ "nombre": note.name, "texto": note.text }));
        json!({
            "reparto": self.script.cast.iter().zip(&declared.biographies).map(member).collect::<Value>(),
            "personajes": characters.collect::<Value>(),
            "marionetas": puppets.collect::<Value>(),
        })
    }

    fn resources(&self) -> Value {
        let (look, declared) = (&self.script.look, &self.script.declared);
        json!({
            "python_ruta": declared.bestiaries.first(),
            "python_rutas": declared.bestiaries,
            "letras": declared.fonts,
            "archivo": texts(look, "archivo"),
            "efectos": texts(look, "efectos").first(),
            "banda": texts(look, "banda").first(),
            "mezcla": look.words("mezcla"),
            "cancion": declared.song,
            "sonido": declared.sound_notes,
        })
    }

    /// Lists with one element for each chapter, left out if no chapter has any.
    fn by_chapter(&self) -> Value {
        let each = |field: fn(&Unit) -> Value| {
            let values: Vec<Value> = self.script.units.iter().map(field).collect();
            values.iter().any(|value| !value.is_null()).then_some(values)
        };
        json!({
            "tambor_cap": each(|unit| unit.drum.value.into()),
            "gigantes": each(|unit| unit.giant.clone().into()),
            "tramos_cap": each(|unit| unit.span.map(pair).into()),
            "archivo_cap": each(|unit| unit.look.setting("archivo").map(|archive| archive.texts.clone()).into()),
        })
    }

    fn unit(&self, index: usize, unit: &Unit) -> Value {
        let script = &*self.script;
        let scenes = &script.scenes[script.scenes.partition_point(|scene| scene.unit < index)..];
        let scenes = scenes.iter().take_while(|scene| scene.unit == index);
        let required = json!({
            "n": unit.number,
            "titulo": unit.title.as_deref().unwrap_or_default(),
            "beats": script.beats[unit.beats.clone()].iter().map(|beat| &beat.id).collect::<Vec<_>>(),
            "escenas": scenes.filter_map(|scene| scene.title.as_ref()).collect::<Vec<_>>(),
            "estado_entrada": {
                "velocidad_mundo": number(unit.entry.world.speed),
                "sentido": way(unit.entry.world),
                "hora": unit.entry.hour,
            },
        });
        with(
            required,
            json!({
                "tambor": unit.drum.value,
                "tension": unit.tension,
                "gigante": unit.giant,
                "tramo": unit.span.map(pair),
                "aspecto": self.aspect(&unit.look),
                "linea": self.line(unit.range),
                "origen": { "tambor": self.ruled(&unit.drum, unit.drum_rule) },
            }),
        )
    }
}

/// A word of `SENTIDO`.
pub(super) fn way(world: World) -> Word {
    if world.backwards { "de espaldas" } else { "de frente" }
}

fn texts<'a>(look: &'a Look, keyword: &str) -> &'a [String] {
    look.setting(keyword).map_or(&[], |setting| &setting.texts)
}
