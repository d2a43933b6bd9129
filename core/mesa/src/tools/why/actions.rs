//! Where, when and how each line of a clip happens. The field that is present tells who decided (§10.5).

use serde_json::Value;

use super::rows::{Reader, Row, each, fields, told};
use super::rules::house_rule;
use crate::labels::{label, shortened};
use crate::meaning::lists::entry;
use crate::text::say;

impl Reader<'_> {
    pub fn actions(&self, index: usize, beat: &Value) -> Vec<Row> {
        let mut rows = Vec::new();
        let stays_put = |action: &Value| action["verbo"] == "presenta" && self.is_inherited(index, &action["pieza"]);
        for action in each(&beat["acciones"]).filter(|action| !stays_put(action)) {
            let name = self.actor(action);
            let mut add = |spanish: &str, english: &str, value: String, why: String| {
                rows.push(Row::new(format!("{name}, {}", self.locale.pick(spanish, english)), value, why));
            };
            if action.get("pieza").is_some() {
                self.piece(beat, action, &mut add);
            } else if action["verbo"] == "mueve" {
                self.movement(action, &mut add);
            }
            self.moment(action, &mut add);
        }
        rows
    }

    fn piece(&self, beat: &Value, action: &Value, add: &mut impl FnMut(&str, &str, String, String)) {
        let (locale, origin, piece) = (self.locale, &action["origen"], &action["pieza"]);
        if piece["de_la_casa"] == true {
            let (who, rule) =
                (self.on_line(locale.pick("Capa de la casa", "House layer"), origin), house_rule(piece, locale));
            return add("pieza", "piece", fields(piece, &["tipo", "registro"]).join(" · "), format!("{who}: {rule}."));
        }
        let (value, why) = if let Some(place) = action.get("en") {
            (self.place(place), self.why(origin))
        } else if let Some(body) = action.get("cuerpo") {
            let value = format!("en {} de {}", told(&body["parte"]), self.name(&body["objeto"]));
            (value, format!("{}.", self.on_line(locale.pick("Cuerpo", "Body"), origin)))
        } else if let Some(place) = own_place(action) {
            (place, self.why(origin))
        } else if let Some(side) = action.get("lado") {
            (told(side), self.side(beat, piece))
        } else {
            let why = say!(locale, "Compositor: ninguna línea le da sitio.", "Composer: no line gives it a place.");
            (say!(locale, "libre", "free"), why)
        };
        add("sitio", "place", value, why);
        let size = fields(action, &["tamano", "escala", "corte"]);
        if !size.is_empty() {
            add("tamaño", "size", size.join(" · "), self.why(origin));
        }
        if let Some(distance) = action.get("distancia") {
            add("distancia", "distance", told(distance), self.why(origin));
        }
    }

    fn place(&self, place: &Value) -> String {
        if let Some(relation) = place.get("relacion") {
            format!("{} {}", told(relation), self.name(&place["objeto"]))
        } else if let Some(from) = place.get("de") {
            format!("de {} a {}", self.name(from), self.name(&place["a"]))
        } else {
            fields(place, &["lado", "punto"]).concat()
        }
    }

    /// A side that no line of the clip gives.
    fn side(&self, beat: &Value, piece: &Value) -> String {
        let (locale, axis, name) = (self.locale, &beat["eje"], &piece["nombre"]);
        if [&axis["izquierda"], &axis["derecha"]].contains(&name) {
            let who = self.who(&axis["origen"]);
            return say!(locale, "{who}: es su lado del `EJE`.", "{who}: it is their end of the `EJE`.");
        }
        let member = self.script().cast.iter().find(|member| *name == member.name);
        let line = member.and_then(|member| self.writer.line(member.range));
        let who = self.who(&serde_json::json!({ "autoridad": "declarado", "linea": line }));
        say!(locale, "{who}: es su lado en el `REPARTO`.", "{who}: it is their side in the `REPARTO`.")
    }

    fn movement(&self, action: &Value, add: &mut impl FnMut(&str, &str, String, String)) {
        let (locale, origin, verb) = (self.locale, &action["origen"], told(&action["movimiento"]));
        if let Some(other) = action.get("liga") {
            let why = format!("{}.", self.on_line(locale.pick("Ligadura", "Binding"), origin));
            add("sitio", "place", format!("{verb} → {}", self.name(other)), why);
        }
        let manners = fields(action, &["trayecto", "manera", "granulado", "ademas"]);
        let why = if manners.is_empty() {
            let who = self.on_line(locale.pick("Gesto", "Gesture"), origin);
            say!(
                locale,
                "{who}: sin trayecto ni manera, decide el verbo.",
                "{who}: with no path or manner, the verb decides."
            )
        } else {
            format!("{}.", self.on_line(locale.pick("Manera", "Manner"), origin))
        };
        add("curva", "curve", [vec![verb], manners].concat().join(" · "), why);
    }

    /// Lines that simply follow one another have nothing to explain.
    fn moment(&self, action: &Value, add: &mut impl FnMut(&str, &str, String, String)) {
        let locale = self.locale;
        let quoted = |field: &str| Some(format!("{} «{}»", field.replace('_', " "), action[field].as_str()?));
        let meanwhile = (action["mientras"] == true).then(|| "mientras".to_owned());
        let parts: Vec<String> = [quoted("al_decir"), quoted("hasta_decir"), meanwhile].into_iter().flatten().collect();
        if !parts.is_empty() {
            // The authority `partitura` is the voice (§7.5), and has nothing to do with a `PARTITURA` line.
            let (authority, reason) = if action.get("al_decir").is_some() {
                (
                    locale.pick("Partitura", "Score"),
                    locale.pick(": la voz marca el instante", ": the voice gives the cue"),
                )
            } else {
                (locale.pick("Ventana", "Window"), "")
            };
            add(
                "momento",
                "moment",
                parts.join(" · "),
                format!("{}{reason}.", self.on_line(authority, &action["origen"])),
            );
        }
    }

    fn actor(&self, action: &Value) -> String {
        if let Some(piece) = ["pieza", "sujeto", "sobre"].into_iter().find_map(|field| action.get(field)) {
            self.name(piece)
        } else if let Some(event) = action.get("evento") {
            format!("> {}", told(event))
        } else {
            let name = action["sonido"].get("nombre").unwrap_or(&action["verbo"]);
            name.as_str().unwrap_or_default().replace('_', " ")
        }
    }

    /// What a writer calls the piece that the IR refers to.
    pub fn name(&self, reference: &Value) -> String {
        const LONGEST_NAME: usize = 16;
        match reference["identidad"].as_str().and_then(|identity| self.writer.piece_called(identity)) {
            Some(piece) => label(piece, LONGEST_NAME),
            None => shortened(reference["nombre"].as_str().unwrap_or_default(), LONGEST_NAME),
        }
    }
}

/// The place that a line gives with no prefix: a caption's, a backdrop's, a sign's or a territory's.
fn own_place(action: &Value) -> Option<String> {
    let piece = &action["pieza"];
    let is_place = |word: &&Value| word.as_str().is_some_and(|word| entry("SITIO_SIGNO", word).is_some());
    match piece["tipo"].as_str()? {
        caption @ ("arriba" | "pie" | "nota") => Some(caption.to_owned()),
        "clip" if piece["de_fondo"] == true => Some("de fondo".to_owned()),
        "letra" => each(&piece["palabras"]).find(is_place).map(told),
        _ => action["region"].as_str().map(|region| format!("en {region}")),
    }
}
