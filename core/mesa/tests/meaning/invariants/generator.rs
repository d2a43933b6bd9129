//! Seeded pliegos, dealt from the example of every line and every closed word in `spec/mesa/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use retablo_base::Language;
use retablo_base::testing::Project;
use retablo_mesa::Mesa;
use retablo_mesa::ir::random::Series;
use retablo_mesa::spec::{vocabularies, vocabulary};
use retablo_mesa::syntax::{Kind, Place, outline, parse};

const RESOURCES: &str = "EFECTOS efectos\nBANDA banda\nPIEZAS piezas/\nREPARTO INÉS: rosa\nREPARTO TEO: verde";
const TABLE: &str = "pon: cartulina «LLAVE»\npon: cartulina «PUERTA»";
const SENTENCES: [&str; 10] = [
    "La llave no abre la puerta.",
    "¿Quién dejó la luz encendida?",
    "¡Nadie!",
    "«Volveré», dijo la Dra. Ruiz.",
    "Eran 3 las vueltas…",
    "Pero el invierno fue largo. Llovió cada día.",
    "—Ya voy.",
    "Nota: esto también se dice.",
    "Lo decidió ella (máquina)",
    "Una frase que sigue\nen la línea de abajo.",
];
const ASIDES: [&str; 4] = ["// falta grabar esto", "  // con sangría", "( una idea )", "~ deriva: más humo"];

/// Lines that refer to no piece. A servilleta that names a sentence which it hides cannot be revealed,
/// so it gets no `ECO` either.
const NAMELESS: [Kind; 8] =
    [Kind::Piece, Kind::Photo, Kind::Chart, Kind::Terminal, Kind::Placard, Kind::Caption, Kind::Shout, Kind::Sign];

/// The one-line examples of each kind of line.
static EXAMPLES: LazyLock<BTreeMap<Kind, (Place, Vec<String>)>> = LazyLock::new(|| {
    let lines: toml::Table = toml::from_str(include_str!("../../../../../spec/mesa/lines.toml")).unwrap();
    let of_lines = lines.values().filter_map(|line| line.get("example")?.as_str()).map(str::to_owned);
    let of_words = vocabularies().iter().flat_map(|list| list.words.iter().filter_map(|word| list.example_of(word)));
    let rows: Vec<String> = of_lines.chain(of_words).filter(|example| !example.contains('\n')).collect();
    let rows = rows.iter().filter(|row| !row.starts_with("== FIN")).map(String::as_str).collect::<Vec<_>>();
    let text = format!("{RESOURCES}\n\n*\n{TABLE}\n\n{}", rows.join("\n\n"));
    let mut project = project();
    let file = project.write("main.mesa", &text);
    project.ask(|db| {
        let mut examples: BTreeMap<Kind, (Place, Vec<String>)> = BTreeMap::new();
        for placed in &outline(db, file).items[2..] {
            let line = &parse(db, placed.item).lines[0];
            let kind = line.prefixes.first().map_or(line.kind(), |prefix| prefix.kind);
            examples.entry(kind).or_insert((line.place, Vec::new())).1.push(placed.item.text(db).to_owned());
        }
        examples
    })
});

/// The files that a generated pliego may name.
pub fn project() -> Project {
    let mut project = crate::film::project();
    project.write("firme.mano", "// de la casa\npulso firme\n\ntoca la truca: sí\n");
    project.write("envuelto.taller", "// antes\n#TALLER noche\nsombra · opacidad 0.9\n#FIN\n// después\n");
    project.write("gente.reparto", "OLGA: violeta, cita_f2\n");
    project.write("cosas.bestiario", "piezas/cosas.py\n");
    project
}

/// It has no error: a line that clashes with the others is struck out.
pub fn pliego(project: &mut Project, seed: u32) -> String {
    let mut dealer = Dealer { dice: Series::new(seed), rows: Vec::new(), only_speaks: false };
    let is_servilleta = seed.is_multiple_of(3);
    dealer.preamble(is_servilleta);
    if is_servilleta {
        dealer.servilleta()
    } else {
        dealer.film()
    }
    let mut rows: Vec<String> = dealer.rows.join("\n").lines().map(str::to_owned).collect();
    loop {
        let text = rows.join("\n") + "\n";
        let file = project.write("main.mesa", &text);
        let errors = project.ask(|db| Mesa.diagnostics(db, file)).into_iter().filter(|found| found.is_error());
        let faulty: Vec<usize> = errors.map(|error| text[..error.range.start().into()].matches('\n').count()).collect();
        if faulty.is_empty() {
            return text;
        }
        rows = rows.into_iter().enumerate().filter(|(at, _)| !faulty.contains(at)).map(|(_, row)| row).collect();
    }
}

struct Dealer {
    dice: Series,
    rows: Vec<String>,
    /// The chapter at hand places nothing, so the house layer fills it.
    only_speaks: bool,
}

impl Dealer {
    fn below(&mut self, count: usize) -> usize {
        (self.dice.next_unit() * count as f64) as usize
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    fn push(&mut self, row: &str) {
        self.rows.push(row.to_owned());
    }

    fn one_of(&mut self, rows: &[&str]) {
        let row = self.pick(rows);
        self.push(row);
    }

    /// Does something from none to `most` times.
    fn up_to(&mut self, most: usize, deal: impl Fn(&mut Self)) {
        (0..self.below(most + 1)).for_each(|_| deal(self));
    }

    fn word(&mut self, list: &str) -> &'static str {
        self.pick(&vocabulary(list).spellings().collect::<Vec<_>>())
    }

    /// Every kind of line is as likely, however many words it takes. One in ten is in the revealed dialect.
    fn example(&mut self, fits: impl Fn(Kind, Place) -> bool) {
        let kinds: Vec<_> = EXAMPLES.iter().filter(|(kind, (place, _))| fits(**kind, *place)).collect();
        let (_, (_, examples)) = self.pick(&kinds);
        let (row, mark) = (self.pick(examples), if self.below(10) == 0 { " (máquina)" } else { "" });
        self.push(&format!("{row}{mark}"));
    }

    fn preamble(&mut self, is_servilleta: bool) {
        self.up_to(1, |dealer| dealer.one_of(&ASIDES));
        self.push(RESOURCES);
        self.up_to(4, |dealer| {
            dealer.example(|kind, place| place == Place::Preamble && !(is_servilleta && kind == Kind::Echo))
        });
        self.up_to(1, |dealer| {
            dealer.one_of(&["REPARTO gente.reparto", "#REPARTO\nUGO: ámbar\n#FIN", "formato silencio 1"])
        });
        self.up_to(1, |dealer| dealer.one_of(&["BESTIARIO cosas.bestiario", "#BESTIARIO\npiezas/cosas.py\n#FIN"]));
        self.unit_lines();
    }

    fn unit_lines(&mut self) {
        self.up_to(4, |dealer| match dealer.below(6) {
            0 | 1 => dealer.example(|_, place| matches!(place, Place::Unit | Place::Scene)),
            2 => dealer.one_of(&[
                "TALLER casa.taller",
                "TALLER envuelto.taller",
                "MANO firme.mano",
                "HERVOR suave  TALLER casa.taller  MANO firme.mano",
            ]),
            3 => dealer.one_of(&["", ASIDES[0], ASIDES[2]]),
            _ => dealer.block(),
        });
    }

    fn block(&mut self) {
        let head = self.pick(&["#TALLER", "#TALLER noche", "#taller Noche", "#MANO", "#MANO", "#CASCADA"]);
        self.push(head);
        self.up_to(3, |dealer| {
            let (family, value) = (dealer.pick(&["sombra", "papel", "tinta"]), dealer.below(100));
            let setting = match head {
                "#MANO" => format!("{}: {value}", dealer.word("CLAVE_MANO")),
                _ => format!("{family} · opacidad 0.{value}"),
            };
            dealer.one_of(&[&setting, &setting, &format!("  {setting}"), "", ASIDES[0], ASIDES[2]]);
        });
        self.push("#FIN");
    }

    fn film(&mut self) {
        for chapter in 0..=self.below(3) {
            self.only_speaks = self.below(3) == 0;
            if chapter > 0 || self.below(4) > 0 {
                let ends =
                    ["", " ====", " · nº 7 ===", " === tensión sube ===", " =", " === tambor rosa", " == (máquina)"];
                let end = self.pick(&ends);
                self.push(&format!("\n== PARTE {chapter}{end}"));
                self.unit_lines();
            }
            for scene in 0..=self.below(2) {
                if self.below(2) == 0 {
                    self.push(&format!("\n-- LUGAR {chapter} {scene} --"));
                    self.up_to(1, |dealer| dealer.push("REPITE «LUGAR 0 0»"));
                    self.unit_lines();
                }
                (0..=self.below(3)).for_each(|_| self.clip());
            }
        }
        self.one_of(&["", "\n== FIN ===", "== FIN\nHecho en casa.\n\n// adiós", "\n== FIN ===\n> silencio 2"]);
    }

    fn clip(&mut self) {
        self.one_of(&["", "", "", "\n// el plano bueno", "// pegado"]);
        let (function, affect, id) = (self.word("FUNCION"), self.word("AFECTO"), self.rows.len());
        match self.below(9) {
            0 => self.push(""),
            1 => self.example(|kind, _| kind == Kind::ClipHead),
            2 => self.push(&format!("* {function}")),
            3 => self.push(&format!("* · {affect}")),
            4 => self.push(&format!("* r_{id}")),
            5 => self.push(&format!("*{function}·{affect} (máquina)")),
            _ => self.one_of(&["*", "* (máquina)", "* medio de INÉS", "* r01 general"]),
        }
        self.up_to(2, Self::speech);
        if self.only_speaks {
            self.up_to(2, |dealer| dealer.example(|kind, _| kind == Kind::Event));
        } else {
            self.actions();
        }
        self.up_to(1, |dealer| {
            dealer.one_of(&["dentro:\n  di: Dentro.\n  > temblor", "mientras: > respira", ASIDES[1]])
        });
        if self.below(8) == 0 {
            self.block();
        }
    }

    fn speech(&mut self) {
        let voice =
            self.pick(&["di: ", "di: ", "di (cita_f): ", "INÉS: —", "INÉS / TEO: —", "canta: ", "fuera de campo: "]);
        let sentence = self.pick(&SENTENCES).replace('\n', " ");
        self.push(&format!("{voice}{sentence}"));
    }

    fn actions(&mut self) {
        self.up_to(1, |dealer| dealer.push(TABLE));
        self.up_to(5, |dealer| dealer.example(|_, place| place == Place::Clip));
        self.up_to(1, |dealer| dealer.example(|_, place| place == Place::Unit));
    }

    fn servilleta(&mut self) {
        for _ in 0..2 + self.below(6) {
            self.up_to(1, |dealer| dealer.one_of(&["", "", ASIDES[0], ASIDES[1]]));
            if self.below(4) == 0 {
                self.speech()
            } else {
                self.one_of(&SENTENCES)
            }
            match self.below(8) {
                0 => self.up_to(3, |dealer| dealer.example(|kind, _| NAMELESS.contains(&kind))),
                1 => self.one_of(&["\n> deja posar", "sonido: silbato", "MÚSICA 1M2", "\nMÚSICA 1M1\n"]),
                2 => self.block(),
                _ => {}
            }
        }
    }
}
