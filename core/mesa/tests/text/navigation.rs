//! Definitions, mentions, renames, moves, links and the outline.

use std::path::Path;

use expect_test::expect;
use retablo_base::testing::{Project, split_cursor};
use retablo_base::{
    Access, Change, File, Home, Language, Locale, Move, Navigator, Symbol, TextEdit, TextSize, apply_edits,
};
use retablo_mesa::Mesa;

use crate::{FILM, diagnostics, project};

const SOUND: &str = "EFECTOS audio/efectos\nBANDA audio/banda\n";

fn open(source: &str) -> (Project, File, String, TextSize) {
    let (mut project, (text, cursor)) = (project(), split_cursor(source));
    project.set_locale(Locale::English);
    project.write("casa.reparto", "// la casa\nANA: rosa, alias: tía\n");
    project.write("pura.personaje.toml", "[poses.recuerda]\n");
    let file = project.write("main.mesa", &text);
    (project, file, text, cursor.unwrap_or_default())
}

fn relative(path: &Path) -> String {
    path.strip_prefix("/project").unwrap().to_string_lossy().replace('\\', "/")
}

/// The home, then the text with `⟨…⟩` around a declaration, `{…}` around a later placing and `[…]` around a use.
fn mentions(source: &str) -> String {
    let (mut project, file, text, cursor) = open(source);
    project.ask(|db| {
        let Some(found) = Mesa.definition(db, file, cursor) else { return "nothing".to_owned() };
        let Home::File(home) = &found.home else { unreachable!() };
        let mark = |mention: retablo_base::Mention| {
            let [open, close] = match mention.access {
                Access::Declaration => ['⟨', '⟩'],
                Access::Write => ['{', '}'],
                Access::Read => ['[', ']'],
            };
            TextEdit::replace(mention.range, format!("{open}{}{close}", &text[mention.range]))
        };
        let marked = apply_edits(&text, &Mesa.mentions(db, file, &found).into_iter().map(mark).collect::<Vec<_>>());
        format!("{}#{} {marked}", relative(home), &db.file(home).text(db)[found.name])
    })
}

#[test]
fn a_name_leads_to_its_definition_and_its_mentions() {
    let cases = [
        (
            "REPARTO ⟨INÉS⟩: rosa\nPERSONAJE {Inés} —alta\n* medio de [INÉS]\n[INES]: —Inés.\n[in$0és] salta",
            "main.mesa#INÉS",
        ),
        ("REPARTO ANA: rosa, alias: ⟨hija⟩\n*\nla [hi$0ja] salta\nANA salta", "main.mesa#hija"),
        ("REPARTO ⟨EL CURA⟩: rosa\n*\n[EL CURA]: —Sí.\nel [cu$0ra] salta", "main.mesa#EL CURA"),
        ("*\npon: tira «⟨LA GRAN RUEDA⟩»\nla [rueda$0] gira\nmarca: rodea «[GRAN]»", "main.mesa#LA GRAN RUEDA"),
        (
            "-- A --\n*\npon: tira «⟨SOL⟩»\n*\npon: tira «{SOL}»\nel [s$0ol] sube\n-- B --\n*\npon: tira «SOL»\nel sol cae",
            "main.mesa#SOL",
        ),
        ("*\npon: tira «SOL» · id ⟨uno⟩\n[u$0no] sube\nel sol cae", "main.mesa#uno"),
        ("ECO [so$0l] → b01\n*\npon: tira «⟨SOL⟩»", "main.mesa#SOL"),
        ("ECO [a$01] → b02\n* ⟨a1⟩ giro\n> dura 1", "main.mesa#a1"),
        ("-- ⟨EL ANDÉN⟩ --\n*\n> asoma «[EL ANDÉN]» en el hueco\n-- B --\nREPITE «[el an$0den]»", "main.mesa#EL ANDÉN"),
        ("*\ndi: La ⟨gran puerta⟩.\nal decir «[GRAN $0puerta]»: > temblor", "main.mesa#gran puerta"),
        ("*\npon: tira «⟨SOL⟩»\nel [so$0l] sube · lent\nel [sol] su", "main.mesa#SOL"),
        ("REPARTO casa.reparto\n*\n[A$0NA]: —Sí.", "casa.reparto#ANA"),
        ("PIEZAS dibujos.py\nREPARTO C: rosa, alias: [candado]\n*\npython: {can$0dado}", "dibujos.py#candado"),
        ("PIEZAS dibujos.py\nREPARTO CANDADO: rosa\n*\npython: candado\nCANDADO [cie$0rra]", "dibujos.py#cierra"),
        ("PIEZAS dibujos.py\n*\npython: candado [al$0to]=2", "dibujos.py#alto"),
        (
            "PIEZAS pura.personaje.toml\nREPARTO PURA: rosa\n*\npython: pura\nPURA [recu$0erda]",
            "pura.personaje.toml#recuerda",
        ),
        (
            "EFECTOS audio/efectos\nAMBIENTE viento · [calle $0vacía]\n*\nsonido: [Calle_vacia]",
            "audio/efectos/calle vacía.wav#",
        ),
        ("*\nfoto: [fotos/br$0uno.jpg]", "fotos/bruno.jpg#"),
    ];
    for (marked, home) in cases {
        let source = marked.replace(['⟨', '⟩', '{', '}', '[', ']'], "");
        assert_eq!(mentions(&source), format!("{home} {}", marked.replace("$0", "")));
    }
    assert_eq!(mentions("*\ndi: Na$0da."), "nothing");
}

fn applied(text: &str, change: &Change, name: &str) -> String {
    let edits = change.edits.iter().find(|(path, _)| relative(path) == name);
    apply_edits(text, edits.map_or(&[], |(_, edits)| edits))
}

fn rename(source: &str, name: &str) -> Result<String, String> {
    let (mut project, file, text, cursor) = open(source);
    project.ask(|db| Mesa.rename(db, file, cursor, name, &[file])).map(|change| applied(&text, &change, "main.mesa"))
}

#[test]
fn a_rename_keeps_each_mentions_manner() {
    let cases = [
        (
            "REPARTO IN$0ÉS: rosa\n*\nInés: —Soy Inés.\nines salta",
            "MARTA",
            "REPARTO MARTA: rosa\n*\nMarta: —Soy Inés.\nmarta salta",
        ),
        ("REPARTO INE\u{301}S: rosa\n*\nIN$0ÉS salta", "JOSE\u{301}", "REPARTO JOSÉ: rosa\n*\nJOSÉ salta"),
        (
            "*\npon: tira «LLAVE»\nla lla$0ve cae\nmarca: rodea «LLAVE»",
            "carta",
            "*\npon: tira «CARTA»\nla carta cae\nmarca: rodea «CARTA»",
        ),
        (
            "*\npon: tira «LUNA»\npon: tira «MAR»\nla lu$0na cae\nel mar va a la luna",
            "el sol",
            "*\npon: tira «SOL»\npon: tira «MAR»\nel sol cae\nel mar va al sol",
        ),
        (
            "*\npon: tira «LA GRAN $0RUEDA»\nla rueda gira\nla gran rueda cae\nmarca: rodea «GRAN»",
            "LA GRAN NORIA",
            "*\npon: tira «LA GRAN NORIA»\nla noria gira\nla gran noria cae\nmarca: rodea «GRAN»",
        ),
        (
            "*\nterminal: túneles: 3\nmarca: rodea «tú$0neles»",
            "puentes",
            "*\nterminal: puentes: 3\nmarca: rodea «puentes»",
        ),
        ("*\npon: tira «S$0OL»\nel sol sube", "SÍ, YA", "*\npon: tira «SÍ, YA»\nel «SÍ, YA» sube"),
        (
            "REPARTO EL CU$0RA: rosa\n*\nEL CURA: —Sí.\nel cura salta",
            "LA MONJA",
            "REPARTO LA MONJA: rosa\n*\nLA MONJA: —Sí.\nla monja salta",
        ),
        (
            "MARIONETA bru$0no\nREPARTO B: rosa, alias: bruno\n*\npython: bruno\nbruno saluda",
            "pepe",
            "MARIONETA pepe\nREPARTO B: rosa, alias: pepe\n*\npython: pepe\npepe saluda",
        ),
        ("== U$0NO ==\n*\n> dura 1\n== B ==\nREPITE «uno»", "DOS", "== DOS ==\n*\n> dura 1\n== B ==\nREPITE «dos»"),
        ("REPARTO A$0NA: rosa\n*\nANA salta · lent\nANA sal", "EVA", "REPARTO EVA: rosa\n*\nEVA salta · lent\nEVA sal"),
    ];
    for (source, name, expected) in cases {
        assert_eq!(rename(source, name).as_deref(), Ok(expected));
    }
}

#[test]
fn a_rename_that_would_change_the_film_is_refused() {
    let cases = [
        ("REPARTO A$0NA: rosa\nREPARTO EVA: verde", "eva", "«EVA» already exists, at main.mesa:2"),
        ("REPARTO A$0NA: rosa\n*\nANA: —Sí.", "NOTA", "instruction"),
        ("REPARTO A$0NA: rosa", "con", "reserved"),
        ("REPARTO A$0NA: rosa", " ", "empty"),
        ("REPARTO A$0NA: rosa", "A\nB", "cannot hold `\\n`"),
        ("REPARTO A$0NA: rosa", "EVA: verde, alias", "cannot be called"),
        (
            "REPARTO A$0NA: rosa\n*\npon: tira «SOL»\nel sol sube",
            "SOL",
            "main.mesa:4 would no longer name the same thing",
        ),
        ("*\npon: tira «SOL»\n*\npon: sello «M$0AR»\nel sol sube", "SOL", "main.mesa:5 would no longer"),
        ("*\npon: tira «S$0OL»\npon: tira «MAR»\nel mar va hasta el borde", "BORDE", "main.mesa:4 would no longer"),
        ("REPARTO ANA: rosa\n*\nLETRA «S$0OL»\nla O de «SOL» es ANA", "MAR", "needs «O»"),
        ("-- U$0NO --\n-- DOS --", "dos", "already exists"),
        ("-- U$0NO --", "DOS · nocturna", "cannot be called"),
        ("PIEZAS dibujos.py\n*\npython: can$0dado", "cerrojo", "does not edit a bestiary"),
        ("PIEZAS dibujos.py\nREPARTO CAN$0DADO: rosa", "CERROJO", "add `, alias: candado`"),
        ("*\ndi: Ya.\nal decir «y$0a»: > temblor", "no", "what the voice says"),
        ("EFECTOS audio/efectos\nAMBIENTE vi$0ento", "Timbre", "already has a file «timbre.wav»"),
        ("EFECTOS audio/efectos\nAMBIENTE vi$0ento", "../x", "cannot hold `/`"),
        (&format!("{SOUND}AMBIENTE vi$0ento\n*\nsonido: vals"), "vals", "would no longer"),
    ];
    for (source, name, reason) in cases {
        let answer = rename(source, name);
        assert!(answer.as_ref().is_err_and(|why| why.contains(reason)), "{source} → {name}: {answer:?}");
    }
}

#[test]
fn a_recorded_clip_keeps_its_id() {
    let (mut project, file, _, cursor) = open("* a$01 giro\ndi: Ya.");
    assert!(project.ask(|db| Mesa.rename(db, file, cursor, "a2", &[file])).is_ok());
    project.write("main.tiempos.json", r#"{"beats": {"a1": {"dur": 2}}}"#);
    project.set_locale(Locale::Spanish);
    assert!(project.ask(|db| Mesa.rename(db, file, cursor, "a2", &[file])).unwrap_err().contains("voz grabada"));
}

#[test]
fn a_shared_cast_is_renamed_in_every_pliego_from_either_side() {
    let (mut project, main, text, cursor) = open("REPARTO casa.reparto\n*\nA$0NA: —Sí.\nla tía salta");
    let (second, own) = ("REPARTO ../casa.reparto\n*\nana salta", "REPARTO ANA: verde\n*\nANA salta");
    let section = "// la casa\nANA: rosa, alias: tía\n";
    let all = [main, project.write("dos/b.mesa", second), project.write("c.mesa", own)];
    for (file, cursor) in [(main, cursor), (project.write("casa.reparto", section), TextSize::new(12))] {
        let change = project.ask(|db| Mesa.rename(db, file, cursor, "EVA", &all)).unwrap();
        assert_eq!(applied(&text, &change, "main.mesa"), text.replace("ANA", "EVA"));
        assert_eq!(applied(second, &change, "dos/b.mesa"), second.replace("ana", "eva"));
        assert_eq!(applied(section, &change, "casa.reparto"), section.replace("ANA", "EVA"));
        assert_eq!(change.edits.len(), 3);
    }
    project.write("dos/b.mesa", "REPARTO ../casa.reparto\n*\npon: tira «EVA»\neva salta");
    assert!(project.ask(|db| Mesa.rename(db, main, cursor, "EVA", &all)).unwrap_err().contains("in «b.mesa»"));
}

#[test]
fn renaming_a_sound_moves_its_files() {
    let (mut project, file, text, cursor) = open("EFECTOS audio/efectos\nAMBIENTE vie$0nto\n*\nsonido: VIENTO");
    project.write("audio/efectos/viento.mp3", "");
    let change = project.ask(|db| Mesa.rename(db, file, cursor, "brisa suave", &[file])).unwrap();
    assert_eq!(
        applied(&text, &change, "main.mesa"),
        "EFECTOS audio/efectos\nAMBIENTE brisa suave\n*\nsonido: BRISA SUAVE"
    );
    let moved: Vec<String> = change.moves.iter().map(|one| relative(&one.to)).collect();
    assert_eq!(moved, ["audio/efectos/brisa suave.mp3", "audio/efectos/brisa suave.wav"]);
}

/// Renames each thing at its first mention, and returns how many renames were made and the reasons for the rest.
fn rename_everything(project: impl Fn() -> Project, text: &str) -> (usize, Vec<String>) {
    let mut original = project();
    original.set_locale(Locale::English);
    let file = original.write("main.mesa", text);
    let codes = |found: Vec<retablo_base::Diagnostic>| found.iter().map(|one| one.code).collect::<Vec<_>>();
    let before = codes(original.ask(|db| Mesa.diagnostics(db, file)));
    let starts = text.char_indices().map(|(at, _)| retablo_base::offset(at));
    let mut things = original.ask(|db| {
        let renamable =
            starts.clone().filter(|&at| matches!(Mesa.renamable(db, file, at), Some(Ok(range)) if range.start() == at));
        renamable.filter_map(|at| Mesa.definition(db, file, at)).collect::<Vec<_>>()
    });
    let mut seen = Vec::new();
    things.retain(|thing| {
        !seen.contains(&(thing.home.clone(), thing.name)) && {
            seen.push((thing.home.clone(), thing.name));
            true
        }
    });
    let (mut made, mut refusals, mut after) = (0, Vec::new(), project());
    for origin in things.iter().map(|thing| thing.origin) {
        let name = format!("{}z9", text[origin].trim_end_matches(|c: char| !c.is_alphanumeric()));
        match original.ask(|db| Mesa.rename(db, file, origin.start(), &name, &[file])) {
            Ok(change) => {
                change.moves.iter().for_each(|one| _ = after.write(&relative(&one.to), ""));
                let renamed = applied(text, &change, "main.mesa");
                assert!(renamed.contains(&name), "{name}");
                assert_eq!(codes(diagnostics(&mut after, &renamed)), before, "{name}");
                made += 1;
            }
            Err(why) => refusals.push(why),
        }
    }
    (made, refusals)
}

#[test]
fn every_name_of_the_film_can_be_renamed() {
    let (made, refusals) = rename_everything(project, FILM);
    assert!(made > 25, "{made}");
    assert_eq!(refusals, [""; 0]);
}

#[test]
fn every_name_of_the_showcase_can_be_renamed() {
    fn copy(project: &mut Project, root: &Path, folder: &Path) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match path.is_dir() {
                true => copy(project, root, &path),
                false => {
                    _ = project.write(
                        path.strip_prefix(root).unwrap().to_str().unwrap(),
                        &std::fs::read_to_string(&path).unwrap_or_default(),
                    )
                }
            }
        }
    }
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/mesa");
    let showcase = || {
        let mut project = Project::default();
        copy(&mut project, &root, &root);
        project
    };
    for name in ["pan.mesa", "siete-minutos.mesa"] {
        let (made, refusals) = rename_everything(showcase, &std::fs::read_to_string(root.join(name)).unwrap());
        assert!(made > 5, "{name}: {made}");
        assert_eq!(refusals, [""; 0], "{name}");
    }
}

#[test]
fn paths_and_the_names_that_files_give_follow_a_move() {
    let cases = [
        (
            "PIEZAS dibujos.py\nTALLER oficio.taller",
            "dibujos.py",
            "arte/d.py",
            "PIEZAS arte/d.py\nTALLER oficio.taller",
        ),
        ("BANDA ./Audio/banda/\nMÚSICA vals", "audio", "son", "BANDA ./son/banda/\nMÚSICA vals"),
        (
            "PIEZAS dibujos.py\n*\nfoto: galton\nclip: fotos/calle.mp4",
            "main.mesa",
            "a/b.mesa",
            "PIEZAS ../dibujos.py\n*\nfoto: galton\nclip: ../fotos/calle.mp4",
        ),
        ("PIEZAS ./dibujos.py", "", "../otro", "PIEZAS ./dibujos.py"),
        ("*\nfoto: fotos/bruno.jpg\nBRUNO cae", "fotos/bruno.jpg", "fotos/teo.jpg", "*\nfoto: fotos/teo.jpg\nTEO cae"),
        (
            "BANDA audio/banda\nMÚSICA vals",
            "audio/banda/vals.wav",
            "audio/banda/polca.wav",
            "BANDA audio/banda\nMÚSICA polca",
        ),
        (
            "PIEZAS pura.personaje.toml\nREPARTO PURA: rosa\n*\npython: pura\nPURA salta",
            "pura.personaje.toml",
            "paz.personaje.toml",
            "PIEZAS paz.personaje.toml\nREPARTO PAZ: rosa\n*\npython: paz\nPAZ salta",
        ),
    ];
    for (source, from, to, expected) in cases {
        let (mut project, file, text, _) = open(source);
        let [from, to] = [from, to].map(|name| retablo_base::paths::normalize(&Path::new("/project").join(name)));
        let moves = [Move { from, to }];
        assert_eq!(apply_edits(&text, &project.ask(|db| Mesa.follow_moves(db, file, &moves))), expected);
    }
}

#[test]
fn what_exists_is_a_link() {
    let (mut project, file, text, _) =
        open("BANDA audio/banda\nTALLER no.taller\n*\nfoto: Fotos/bruno.jpg · grande\n> entra la música «vals»");
    let links = project.ask(|db| Mesa.links(db, file));
    let links: Vec<String> =
        links.iter().map(|link| format!("{} {}", &text[link.range], relative(&link.target))).collect();
    assert_eq!(links, ["audio/banda audio/banda", "Fotos/bruno.jpg fotos/bruno.jpg", "vals audio/banda/vals.wav"]);
}

#[test]
fn the_outline_nests_chapters_scenes_clips_and_pieces() {
    fn show(symbol: &Symbol, depth: usize) -> String {
        let own = format!(
            "{}{:?} {} | {}",
            "  ".repeat(depth),
            symbol.kind,
            symbol.label,
            symbol.detail.as_deref().unwrap_or("")
        );
        symbol.children.iter().fold(own.trim_end().to_owned() + "\n", |all, child| all + &show(child, depth + 1))
    }
    let source = "REPARTO ANA: rosa, alias: tía\n== UNO ==== tensión sube\n* giro · seco\ndi: Ya.\npon: tira «SOL»\n\
                  -- CALLE · nocturna --\n* a1 eco\nfoto: fotos/bruno.jpg\n\nANA: —Sí.\n== FIN ===";
    let (mut project, file, ..) = open(source);
    let outline: String = project.ask(|db| Mesa.symbols(db, file)).iter().map(|symbol| show(symbol, 0)).collect();
    expect![[r#"
        Character ANA | rosa, alias: tía
          Character tía | alias
        Section UNO | tensión sube
          Block b01 giro · seco | Ya.
            Piece SOL | tira
          Scene CALLE | nocturna
            Block a1 eco |
              Piece bruno | foto
            Block b03 —Sí. |
        Section FIN |
    "#]]
    .assert_eq(&outline);
}
