//! Every `·`, `—` and `«»` of every example, typed as a keyboard without them would have it.

use std::collections::BTreeSet;

use retablo_base::testing::Project;
use retablo_base::{TextEdit, TextRange, apply_edits, offset};
use retablo_mesa::spec::vocabularies;
use retablo_mesa::syntax::{Kind, Line, Place, Role, outline, parse};

use crate::{FILM, diagnostics, format, project};

/// What is typed for ` · `, for ` —`, and for `«` and `»`.
const KEYBOARDS: [(&str, &str, &str, &str); 5] = [
    (" - ", " - ", "\"", "\""),
    (" . ", " . ", "“", "”"),
    (" | ", " | ", "<<", ">>"),
    (" -- ", " --", "”", "”"),
    (". ", " -", "'", "'"),
];

/// Free names and paths before a field, and more marks on a line than the examples have.
const HARDER: [&str; 14] = [
    "foto: portal · sin fondo · canto rasgado · sombra pegada · con celo · grande · en dos",
    "python: candado · grande",
    "pon: tira «SOL» · id cielo/sol · rosa",
    "sonido: timbre · a la derecha",
    "CANDADO cierra · despacio",
    "al decir «llave»: junto a «PUERTA»: LETRA «YA» · en anton · arriba · de rojo hasta decir «puerta»",
    "al decir «llave»: «¡YA!»",
    "juntos: llave · puerta · INÉS —en fila",
    "> capítulo «DOS» · > temblor",
    "> florece rosa · > temblor",
    "DELANTE farola · cada 3",
    "AMBIENTE viento · calle vacía · timbre",
    "MARIONETA bruno · de la foto fotos/bruno.jpg · mira a la izquierda · canto rasgado",
    "#TALLER\nancla washi · por defecto: celo · largo 2\n#FIN",
];

fn lines(project: &mut Project, text: &str) -> Vec<(u32, Line)> {
    let file = project.write("main.mesa", text);
    project.ask(|db| {
        let items = outline(db, file).items.iter();
        items
            .flat_map(|placed| parse(db, placed.item).lines.iter().map(|line| (placed.start.into(), line.clone())))
            .collect()
    })
}

/// A pliego with the example where it belongs, and where in it the example lies.
pub(crate) fn staged(project: &mut Project, example: &str) -> (String, TextRange) {
    let preamble = "EFECTOS audio/efectos\nBANDA audio/banda\nPIEZAS dibujos.py\nREPARTO INÉS: rosa\nREPARTO TEO: verde\n\
                    REPARTO CANDADO: negro, alias: candado\nformato silencio 2\n";
    let clip = "\n*\ndi: La llave no abre la puerta.\npon: tira «LLAVE»\npon: tira «PUERTA»\npython: candado\n";
    let pieces = [preamble, "\n-- LA CALLE --\n", clip, "\n"];
    let (before, after) = pieces.split_at(match lines(project, &format!("== A\n\n{example}"))[1].1.place {
        Place::Preamble => 1,
        Place::Unit | Place::Scene => 2,
        Place::Clip => 3,
        Place::Any => 4,
    });
    let before = before.concat();
    (format!("{before}{example}\n{}", after.concat()), TextRange::at(offset(before.len()), offset(example.len())))
}

/// The edits that take the marks out of a line, sparing its free text.
fn retyped(text: &str, start: u32, line: &Line, (dot, dash, open, close): (&str, &str, &str, &str)) -> Vec<TextEdit> {
    let edit = |part: &retablo_mesa::syntax::Part| {
        let at = part.range + offset(start as usize);
        let spaced = |after| TextRange::new(at.start() - offset(1), at.end() + offset(after));
        match (part.role, &text[at]) {
            (Role::Mark, "·") => Some(TextEdit::replace(spaced(1), dot)),
            (Role::Mark, "—") => Some(TextEdit::replace(spaced(0), dash)),
            // A chapter or a scene may be titled with any quotes.
            _ if part.quoted && !line.kind().is_head() => {
                Some(TextEdit::replace(at, format!("{open}{}{close}", part.value)))
            }
            _ => None,
        }
    };
    line.parts().filter_map(edit).collect()
}

#[test]
fn stand_ins_get_one_message_whose_fix_restores_the_line() {
    let table: toml::Table = toml::from_str(include_str!("../../../../spec/mesa/lines.toml")).unwrap();
    let mut examples: BTreeSet<String> =
        table.values().map(|entry| entry["example"].as_str().unwrap().into()).collect();
    examples.extend(vocabularies().iter().filter_map(|list| list.example_of(&list.words[0])));
    let events = retablo_mesa::spec::vocabulary("EVENTO");
    examples.extend(events.words.iter().filter_map(|word| events.example_of(word)));
    examples.extend(HARDER.map(String::from));
    let (mut project, mut wrong, mut tried) = (project(), Vec::new(), 0);
    for example in examples.iter().filter(|example| example.contains(['·', '—', '«'])) {
        let (text, at) = staged(&mut project, example);
        let text_lines = lines(&mut project, &text);
        let known: Vec<_> = diagnostics(&mut project, &text).into_iter().map(|found| found.message).collect();
        let inside = |(start, line): &&(u32, Line)| at.contains_range(line.range + offset(*start as usize));
        for ((start, line), keyboard) in
            text_lines.iter().filter(inside).flat_map(|line| KEYBOARDS.map(|keys| (line, keys)))
        {
            let typed = apply_edits(&text, &retyped(&text, *start, line, keyboard));
            if typed == text || line.kind() == Kind::Draft {
                continue;
            }
            tried += 1;
            let mut found = diagnostics(&mut project, &typed);
            found.retain(|found| !known.contains(&found.message));
            let mended = found.first().and_then(|found| found.fixes.first()).map(|fix| apply_edits(&typed, &fix.edits));
            if found.len() != 1 || mended.as_ref() != Some(&text) {
                let said: Vec<_> = found.iter().map(|found| &found.message).collect();
                wrong.push(format!("{example:?} with {keyboard:?}: {said:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(tried > 400, "only {tried} were tried");
}

#[test]
fn free_text_keeps_its_marks() {
    let (mut project, free) = (project(), "uno - dos. tres | \"cuatro\" -- <<cinco>> “seis” - grande");
    let openings =
        ["di: ", "INÉS: —", "letrero: ", "terminal: ", "pie: ", "canta: ", "fuera de campo: ", "ver: barras —", "// "];
    let film = |line: String| FILM.replacen("\ndi: ", &format!("\n{line}\ndi: "), 1);
    for line in openings.map(|opening| format!("{opening}{free}")).into_iter().chain([format!("pon: tira «{free}»")])
    {
        let text = film(line.clone());
        assert!(text.contains(&line));
        assert!(!diagnostics(&mut project, &text).iter().any(|found| found.is_error()), "{line}");
        assert_eq!(format(&mut project, &text), text);
    }
}

#[test]
fn a_file_may_have_a_hyphen_in_its_name() {
    let mut project = project();
    for name in ["audio/efectos/puerta - cierre.wav", "fotos/casa - grande.jpg"] {
        project.write(name, "");
    }
    for example in ["sonido: puerta - cierre", "AMBIENTE puerta - cierre", "foto: fotos/casa - grande.jpg · grande"] {
        let (text, _) = staged(&mut project, example);
        assert_eq!(diagnostics(&mut project, &text), [], "{example}");
    }
}
