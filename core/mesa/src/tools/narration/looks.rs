//! The look of a scene or a shot, told.

use super::Teller;
use super::language::{Fillings, quoted};
use super::pieces::proper;
use crate::ir::{Decision, Layer, Light, Look, Setting, Word};
use crate::spec::vocabulary;
use crate::syntax::suggest::conjunction_before;
use crate::text::say;

impl Teller<'_> {
    /// Everything that is true of it.
    pub(super) fn look(&self, look: &Look) -> Vec<String> {
        let locale = self.locale;
        let mut told: Vec<String> = look.hour.iter().map(|hour| self.word("HORA", hour.value)).collect();
        told.extend(look.light.iter().map(|light| self.light(&light.value)));
        told.extend(self.layers(&look.backdrop).map(|it| say!(locale, "De fondo vemos {it}", "Behind we see {it}")));
        told.extend(
            self.layers(&look.proscenium).map(|it| say!(locale, "Por delante vemos {it}", "In front we see {it}")),
        );
        told.extend(look.axis.iter().map(|axis| {
            let (left, right) = (proper(&axis.value.left), proper(&axis.value.right));
            let y = conjunction_before("y", &right);
            say!(
                locale,
                "{left} queda a la izquierda, {y} {right} a la derecha",
                "{left} is on the left, and {right} on the right"
            )
        }));
        let way = if look.world.backwards { locale.pick(" de espaldas", " backwards") } else { "" };
        told.extend(match look.world.speed {
            0.0 => look.world_order.is_some().then(|| say!(locale, "El mundo está parado", "The world stands still")),
            1.0 => Some(say!(locale, "El mundo avanza{way}", "The world moves on{way}")),
            2.0.. => Some(say!(locale, "El mundo avanza{way} deprisa", "The world moves on{way} fast")),
            1.0.. => Some(say!(locale, "El mundo avanza{way} a buen paso", "The world moves on{way} briskly")),
            _ => Some(say!(locale, "El mundo avanza{way} despacio", "The world moves on{way} slowly")),
        });
        told.extend(look.music.iter().map(|music| match music.value.as_ref().map(|cue| &cue.name) {
            Some(cue) => say!(locale, "Suena la música «{cue}»", "The music «{cue}» plays"),
            None => say!(locale, "No hay música", "There is no music"),
        }));
        if !look.ambience.is_empty() {
            let layers = self.and(look.ambience.iter().map(|layer| quoted(&layer.value.name)));
            told.push(say!(locale, "De ambiente oímos {layers}", "All around we hear {layers}"));
        }
        told.extend(look.settings.iter().map(|setting| self.setting(setting)));
        told.extend(look.workshop.iter().map(|(family, value)| {
            let family = self.word("FAMILIA_TALLER", family);
            say!(locale, "El taller ajusta «{family}» ({value})", "The workshop sets «{family}» ({value})")
        }));
        told.extend(look.hand.iter().map(|(key, value)| {
            let key = self.word("CLAVE_MANO", key);
            say!(locale, "La mano ajusta «{key}» ({value})", "The hand sets «{key}» ({value})")
        }));
        told
    }

    fn light(&self, light: &Light) -> String {
        let locale = self.locale;
        let quality = |key: &&str| self.word("DUREZA TAMBOR_RISO", key);
        let qualities = self.and(light.qualities.iter().filter(|key| !key.ends_with("focos")).map(quality));
        let source = light.source.as_ref().map(|source| say!(locale, "de «{source}»", "from «{source}»"));
        let is_floodlit = light.qualities.iter().any(|key| key.ends_with("focos"));
        let source = source.or_else(|| is_floodlit.then(|| say!(locale, "de los focos", "from the floodlights")));
        let direction = light.direction.map(|direction| self.word("DIRECCION_LUZ DIRECCION_FUENTE", direction));
        let from = source.into_iter().chain(direction).collect::<Vec<_>>().join(", ");
        match (qualities.is_empty(), from.is_empty()) {
            (_, true) => say!(locale, "La luz es {qualities}", "The light is {qualities}"),
            (true, _) => say!(locale, "La luz llega {from}", "The light comes {from}"),
            _ => say!(locale, "La luz, {qualities}, llega {from}", "The light, {qualities}, comes {from}"),
        }
    }

    fn layers(&self, layers: &[Decision<Layer>]) -> Option<String> {
        let layer = |Decision { value: layer, .. }: &Decision<Layer>| {
            let set = match &layer.drawing {
                Some(drawing) => self.drawing(drawing),
                None => self.word("DECORADO", &layer.key),
            };
            let distance = layer.distance.map(|distance| format!(" {}", self.word("LEJANIA", distance)));
            set + &self.arguments(&layer.arguments) + &distance.unwrap_or_default()
        };
        (!layers.is_empty()).then(|| self.and(layers.iter().map(layer)))
    }

    fn setting(&self, setting: &Setting) -> String {
        let Setting { keyword, words, texts, numbers, .. } = setting;

        let entry = self.entry("setting", &format!("{keyword} {}", words.join(" ")));
        match entry.or_else(|| self.entry("setting", keyword)) {
            None if *keyword == "intensidad" => self.intensity(words, texts),
            None if *keyword == "materia" => {
                let material = self.material(words);
                say!(self.locale, "Todo está hecho de {material}", "Everything is made of {material}")
            }
            Some(entry) => self.fill(&entry, &Fillings { words, texts, numbers, ..Fillings::default() }),
            None => self.untold(keyword, words, texts),
        }
    }

    /// Those of `words` that are in a vocabulary.
    fn among(&self, list: &str, words: &[Word]) -> Vec<String> {
        words.iter().filter(|word| vocabulary(list).contains(word)).map(|word| self.word(list, word)).collect()
    }

    fn intensity(&self, words: &[Word], texts: &[String]) -> String {
        let (locale, levels) = (self.locale, self.among("INTENSIDAD", words));
        let mut told = match (&levels[..], levels.concat()) {
            ([from, to], _) => {
                say!(locale, "La intensidad va de {from} a {to}", "The intensity goes from {from} to {to}")
            }
            (_, level) => say!(locale, "La intensidad es {level}", "The intensity is {level}"),
        };
        told.extend(
            words.contains(&"extrana").then_some(locale.pick(", con algo extraño", ", with something strange")),
        );
        for track in self.among("PISTA", words).into_iter().chain(texts.iter().map(|sound| quoted(sound))) {
            told += &say!(locale, ", al compás de {track}", ", in time with {track}");
        }
        told
    }

    /// The material, then its inks, register, screen and paper.
    pub(super) fn material(&self, words: &[Word]) -> String {
        let (locale, Some((material, rest))) = (self.locale, words.split_first()) else { return String::new() };
        let (mut told, inks) = (self.word("MATERIA", material), self.and(self.among("TAMBOR_RISO", rest).into_iter()));
        told.extend((!inks.is_empty()).then(|| say!(locale, " en {inks}", " in {inks}")));
        told.extend(self.among("DESREGISTRO", rest).iter().map(|register| format!(", {register}")));
        told.extend(
            self.among("TRAMA", rest).iter().map(|it| say!(locale, ", con trama {it}", ", screened with {it}")),
        );
        told.extend(self.among("PAPEL", rest).iter().map(|paper| match *material {
            "papel" => format!(" «{paper}»"),
            _ => say!(locale, ", sobre papel «{paper}»", ", on «{paper}» paper"),
        }));
        told
    }

    /// A line that the phrasebook lacks is quoted, not passed over.
    pub(super) fn untold(&self, name: &str, words: &[&str], texts: &[String]) -> String {
        let parts = [name].into_iter().chain(words.iter().copied()).chain(texts.iter().map(String::as_str));
        let line = quoted(&parts.collect::<Vec<_>>().join(" "));
        say!(self.locale, "el pliego pide {line}", "the pliego asks for {line}")
    }
}
