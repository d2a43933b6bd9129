//! Tokens, folds, selections, signatures, snippets, swatches and beat times.

use expect_test::expect;
use retablo_base::testing::{Project, split_cursor};
use retablo_base::{Db, File, Language, Locale, Move, Navigator, Reader, Subject, Symbol, TextRange, TextSize, offset};
use retablo_mesa::Mesa;
use unicode_normalization::UnicodeNormalization;

use crate::{FILM, diagnostics, project};

fn ask<T>(source: &str, query: impl Fn(&dyn Db, File, &str, TextSize) -> T) -> T {
    let (mut project, (text, cursor)) = (project(), split_cursor(source));
    project.set_locale(Locale::English);
    let file = project.write("main.mesa", &text);
    project.ask(|db| query(db, file, &text, cursor.unwrap_or(TextSize::of(&text))))
}

#[test]
fn tokens_follow_the_parser() {
    let source = "// nota\nREPARTO ANA: rosa\n-- CALLE --\n* giro\nANA: —cae\npon: tira «SOL»\nel sol cae al suelo · despacio\n> dura 2";
    let tokens = ask(source, |db, file, text, _| {
        let show = |token: &retablo_base::Token| {
            format!("{}:{:?}{}", &text[token.range], token.class, if token.is_declaration { "!" } else { "" })
        };
        Mesa.tokens(db, file).iter().map(show).collect::<Vec<_>>().join(" ")
    });
    expect!["// nota:Comment REPARTO:Keyword ANA:Name! rosa:Word CALLE:Heading! giro:Word ANA:Name —cae:String pon:Keyword tira:Word «SOL»:String! sol:Name cae:Function al:Keyword suelo:Word despacio:Word dura:Function 2:Number"].assert_eq(&tokens);
}

#[test]
fn folds_leave_out_the_comments_of_the_next_head() {
    let source = "// a\n// b\n#MANO\npulso firme\n#FIN\n\n== UNO ==\n-- A --\n*\ndentro:\n  pon: tira «X»\ndi: Ya.\n\n// dos\n== DOS ==\n";
    let folds = ask(source, |db, file, text, _| {
        let line = |at: TextSize| text[..at.into()].matches('\n').count() + 1;
        let show = |fold: &retablo_base::Fold| {
            format!("{:?} {}-{}", fold.kind, line(fold.range.start()), line(fold.range.end()))
        };
        Mesa.folds(db, file).iter().map(show).collect::<Vec<_>>()
    });
    assert_eq!(folds, ["Comment 1-2", "Block 3-5", "Block 7-12", "Block 8-12", "Block 9-12", "Block 10-11"]);
}

#[test]
fn a_selection_grows_by_the_grammar() {
    let grown = ask("-- A --\n*\nmientras: la gran ru$0eda gira · despacio\n", |db, file, text, cursor| {
        Mesa.enclosing(db, file, cursor).iter().map(|&range| text[range].to_owned()).collect::<Vec<_>>()
    });
    assert_eq!(
        grown[..5],
        ["rueda", "gran rueda", "la gran rueda", "la gran rueda gira", "la gran rueda gira · despacio"]
    );
    assert!(grown[6].starts_with('*') && grown[7].starts_with("--"));
}

#[test]
fn a_signature_shows_the_place_being_written() {
    let lines = [
        "pon: ",
        "pon: tira «SO",
        "pon: tira «SOL» · ",
        "* giro · ",
        "* ",
        "> ",
        "> dura ",
        "al decir «ya»: sonido: ",
        "al decir ",
        "ANA ",
        "ANA salta · desp",
        "di: ",
        "di: Era una ",
        "LETRA «A» · en ",
        "python: candado 2 ",
        "python: candado alto=",
        "ver: ",
        "REPARTO EVA: rosa, ",
        "mapa: ",
        "foto: a.jpg · ",
        "// pon: ",
    ];
    let show = |line: &&str| {
        let source =
            format!("REPARTO ANA: rosa\nPIEZAS dibujos.py\n{}{line}", if line.starts_with("REP") { "" } else { "*\n" });
        let all = ask(&source, |db, file, _, cursor| Mesa.signatures(db, file, cursor));
        let Some(first) = all.first() else { return format!("{line}|\n") };
        let active = first.active.map_or("", |active| &first.label[first.parameters[active].0]);
        format!("{line}| {active} of {}\n    {}\n", all.len(), first.label)
    };
    expect![[r#"
        pon: | ‹type of piece› of 1
            pon: ‹type of piece› «text» [· (‹drum› | ‹size› | ‹crop› | id ‹id› | ‹number›)]…
        pon: tira «SO| «text» of 1
            pon: ‹type of piece› «text» [· (‹drum› | ‹size› | ‹crop› | id ‹id› | ‹number›)]…
        pon: tira «SOL» · | ‹drum› of 1
            pon: ‹type of piece› «text» [· (‹drum› | ‹size› | ‹crop› | id ‹id› | ‹number›)]…
        * giro · | ‹affect› of 1
            * [‹id›] ‹function› [· ‹affect›]
        * | ‹function› of 1
            * [‹id›] (‹function› | [‹shot size› | ‹camera height› | ‹facing› | ‹shot mode›]… [de ‹who›]) [· ‹affect›]
        > | ‹event› of 1
            > ‹event› [«text» | ‹argument›]… [· > ‹event› [«text» | ‹argument›]…]…
        > dura | ‹number› of 1
            > ‹event› ‹number› [· > ‹event› [«text» | ‹argument›]…]…
        al decir «ya»: sonido: | ‹sound› of 1
            sonido: ‹sound› [‹side of the stereo field› | · ‹side of the stereo field›]
        al decir | «word» of 1
            al decir «word»:
        ANA | ‹movement verb› of 15
            ‹who› (‹relational verb› … | ‹movement verb› [‹preposition of destination› ‹piece› | fuera de campo [(por la | por) ‹side›] | ‹side› | ‹place›]) [· (‹manner› | [por] ‹path› | ‹grain› | en dos | ‹trail› | fuera de campo (por la | por) ‹side›)]… [[·] mientras]
        ANA salta · desp| ‹manner› of 1
            ‹who› ‹movement verb› [‹preposition of destination› ‹piece› | fuera de campo [(por la | por) ‹side›] | ‹side› | ‹place›] [· (‹manner› | [por] ‹path› | ‹grain› | en dos | ‹trail› | fuera de campo (por la | por) ‹side›)]… [[·] mientras]
        di: | ‹text› of 1
            di: ‹text›
        di: Era una |
        LETRA «A» · en | ‹sign's arrangement› of 1
            LETRA «text» [· (en ‹typeface› | ‹sign's arrangement› | ‹sign's place› | ‹size› | de ‹poster ink› | ‹crop› | sin leer)]…
        python: candado 2 | pose="abierto" of 2
            python: candado alto=1 pose="abierto"
        python: candado alto=| alto=1 of 2
            python: candado alto=1 pose="abierto"
        ver: | ‹visualization› of 1
            ver: ‹visualization› [—‹text›]
        REPARTO EVA: rosa, | ‹voice› of 1
            REPARTO ‹name›: (‹drum› | ‹poster ink›) [, (‹voice› | ‹voice colour› | ‹side of the stereo field› | filmada | alias: …)]…
        mapa: | territorio of 1
            mapa: (territorio «text» [· (grande | en ‹argument› | con ‹name› …)]… | línea desde «piece» [hacia «piece»] | la línea de «piece» (llega a otro igual | se hunde | vuelve) | conecta «piece» [· «piece»]… | el círculo se abre | mira a «piece» | en fila abajo | en columna izquierda | se va)
        foto: a.jpg · | sin fondo of 1
            (foto: | recorte: | prensada:) ‹path› [· (sin fondo | ‹edge› | ‹shadow› | ‹fastening› | ‹cadence› | a 24 | ‹size› | ‹crop›)]…
        // pon: |
    "#]].assert_eq(&lines.iter().map(show).collect::<String>());
}

#[test]
fn every_snippet_is_valid_where_it_is_offered() {
    let mut names = std::collections::BTreeSet::new();
    for opening in ["", "MESA «A»\n", "== A ==\n", "*\ndi: Ya.\n", "*\ndi: Ya.\n\n"] {
        let offers = ask(opening, |db, file, _, cursor| Mesa.completions(db, file, cursor));
        for offer in offers.iter().filter(|offer| offer.label.ends_with('…')) {
            let found = diagnostics(&mut project(), &format!("{opening}{}\n", offer.text));
            assert!(!found.iter().any(|one| one.is_error()), "{}: {found:?}", offer.text);
            assert!(offer.snippet.as_ref().is_some_and(|snippet| snippet.contains("${1") && !snippet.contains('@')));
            names.insert(offer.label.clone());
        }
    }
    assert_eq!(names.len(), include_str!("../../../../spec/mesa/snippets.toml").matches("[[snippet]]").count());
    let has_scene = |source| {
        ask(source, |db, file, _, cursor| Mesa.completions(db, file, cursor))
            .iter()
            .any(|offer| offer.label == "escena…")
    };
    assert_eq!(["*\ndi: Ya.\n\nesc", "*\ndi: Ya.\n\nsce", "*\ndi: Ya.\n\nEsc"].map(has_scene), [true, true, false]);
}

#[test]
fn a_picker_offers_the_nearest_words_that_the_place_takes() {
    let source = "REPARTO ANA: Ambar\nCOLOR monocromo azurita\n== A == tambor verde\n*\ndi: rosa\n> florece rosa";
    let found = ask(source, |db, file, text, _| {
        let show = |swatch: &retablo_base::Swatch| {
            let nearest = &Mesa.spell_color(db, file, swatch.range, [205, 40, 40, 255])[0];
            format!("{} {:08X} {nearest}", &text[swatch.range], u32::from_be_bytes(swatch.rgba))
        };
        Mesa.swatches(db, file).iter().map(show).collect::<Vec<_>>()
    });
    assert_eq!(
        found,
        ["Ambar F2C744FF rojo", "azurita 2B4C7EFF bermellón", "verde 00A95CFF bermellón", "rosa FF48B0FF bermellón"]
    );
}

#[test]
fn a_beat_tells_its_start_and_length() {
    let source = "-- A --\n* giro\n> dura 61.5\n-- B --\nREPITE «A»\n* e$0co\n> dura 2\n";
    let (inlays, picture, hover, off_head) = ask(source, |db, file, text, cursor| {
        let show = |inlay: &retablo_base::Inlay| {
            format!("{} {}", text[..inlay.at.into()].lines().last().unwrap(), inlay.label)
        };
        let inlays: Vec<String> =
            Mesa.inlays(db, file, TextRange::up_to(TextSize::of(text))).iter().map(show).collect();
        let hover = Mesa.hover(db, file, cursor).unwrap().explanations.pop().unwrap().to_plain();
        (inlays, Mesa.illustration(db, file, cursor), hover, Mesa.illustration(db, file, cursor + offset(6)))
    });
    assert_eq!(inlays, ["* giro 0:00.0 · 61.5 s", "* eco 2:03.0 · 2 s"]);
    assert!(matches!(picture.unwrap().subject, Subject::Frame(at) if (123.0..125.0).contains(&at)));
    assert!(hover.contains("starts: 2:03.0") && hover.contains(": 2 s"), "{hover}");
    assert_eq!(off_head, None);
}

#[test]
fn checking_and_colouring_build_neither_the_index_nor_the_timeline() {
    let mut project = project();
    let file = project.write("main.mesa", FILM);
    project.ask(|db| {
        (
            Mesa.diagnostics(db, file),
            Mesa.tokens(db, file),
            Mesa.folds(db, file),
            Mesa.symbols(db, file),
            Mesa.links(db, file),
        )
    });
    let executed = project.take_executions();
    assert!(
        executed.contains_key("findings")
            && !executed.contains_key("occurrences")
            && !executed.contains_key("timeline")
    );
    project.write("main.mesa", &FILM.replace("Nadie volvió", "Nadie llegó"));
    project.ask(|db| Mesa.definition(db, file, offset(0)));
    assert_eq!(project.take_executions()["skim"], 1);
}

/// Asks everything of a text, at each offset from `from` on, and checks what the traits promise.
fn hold_to_the_laws(project: &mut Project, text: &str, from: usize) {
    fn nests(symbol: &Symbol, holder: TextRange) -> bool {
        let is_sound = holder.contains_range(symbol.whole) && symbol.whole.contains_range(symbol.name);
        is_sound && !symbol.label.trim().is_empty() && symbol.children.iter().all(|child| nests(child, symbol.whole))
    }
    let (file, all) = (project.write("main.mesa", text), TextRange::up_to(TextSize::of(text)));
    project.ask(|db| {
        let tokens = Mesa.tokens(db, file);
        assert!(tokens.iter().all(|token| !text[token.range].is_empty()), "{text}");
        assert!(tokens.is_sorted_by(|a, b| a.range.end() <= b.range.start()), "{text}");
        assert!(Mesa.symbols(db, file).iter().all(|symbol| nests(symbol, all)), "{text}");
        let moves = [Move { from: file.path(db).to_owned(), to: "/project/a/main.mesa".into() }];
        retablo_base::apply_edits(text, &Mesa.follow_moves(db, file, &moves));
        _ = (Mesa.folds(db, file), Mesa.links(db, file), Mesa.swatches(db, file), Mesa.inlays(db, file, all));
        for cursor in (from..=text.len()).filter(|&at| text.is_char_boundary(at)).map(offset) {
            let grown = Mesa.enclosing(db, file, cursor);
            assert!(grown.is_sorted_by(|inner, outer| outer.contains_range(*inner)), "{text}");
            if let Some(found) = Mesa.definition(db, file, cursor) {
                assert!(Mesa.mentions(db, file, &found).iter().any(|mention| mention.range == found.origin), "{text}");
            }
            _ = (Mesa.renamable(db, file, cursor), Mesa.illustration(db, file, cursor));
        }
        for signature in Mesa.signatures(db, file, all.end()) {
            assert!(signature.parameters.iter().all(|(range, _)| !signature.label[*range].is_empty()), "{text}");
        }
    });
}

#[test]
fn every_line_is_answered_while_it_is_typed() {
    let (mut project, film) = (project(), FILM.nfd().collect::<String>());
    hold_to_the_laws(&mut project, &film, 0);
    let opening = "REPARTO INÉS: rosa\nPIEZAS dibujos.py\n*\npon: tira «MALETA»\nLETRA «ADIÓS»\n";
    for line in film.lines() {
        for (end, _) in line.char_indices().step_by(9) {
            hold_to_the_laws(&mut project, &format!("{opening}{}", &line[..end]), opening.len());
        }
    }
}
