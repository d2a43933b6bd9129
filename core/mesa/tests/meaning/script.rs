//! What the IR decides, and on whose authority.

use retablo_mesa::ir::{Authority, PieceKind, Place, Side, random};

use crate::film::{LONG, film, name};

#[test]
fn the_dramaturge_directs_a_servilleta() {
    let text = "El tren salió de noche. Llevaba 40 vagones vacíos. ¿Quién lo conducía? Pero nadie quiso saberlo. \
        ¡Qué ruido! «Era mi abuelo», dijo una niña. Y no volvió nunca más.";
    let script = &film(text).script;
    let directed = script.beats.iter().zip(&script.pieces).map(|(beat, piece)| {
        let (PieceKind::Card { kind, .. } | PieceKind::Sign { register: kind, .. }) = piece.kind else { panic!() };
        assert!(piece.by_house && beat.function.authority == Authority::Composer);
        format!("{} {} {} {kind}", beat.function.value, beat.affect.value, beat.template.value)
    });
    assert_eq!(
        directed.collect::<Vec<_>>(),
        [
            "apertura sereno orla apunte",
            "prueba seco documento apunte",
            "contrapunto nervioso contraplano mano",
            "giro seco primerisimo apunte",
            "ilustracion euforico contraplano rescate",
            "ilustracion sereno contraplano cita",
            "remate solemne primerisimo apunte",
        ]
    );
}

#[test]
fn each_decision_has_its_authority_and_its_text() {
    let text = "LUZ cenital\n== A == plano fijo mapa\nESPACIO patio\n-- B · atardece --\n* eco · seco\nESPACIO radio\n\n\
        * giro (máquina)\ndi: Ya.";
    let script = &film(text).script;
    let [first, second] = &script.beats[..] else { panic!() };
    assert_eq!((first.affect.authority, &text[first.affect.range]), (Authority::Hand, "seco"));
    assert_eq!((first.template.value, first.template.authority), ("mapa", Authority::Chapter));
    assert_eq!((second.function.value, second.function.authority), ("giro", Authority::Composer));
    assert_eq!(second.look.light.as_ref().unwrap().authority, Authority::Declared);
    assert_eq!(second.look.hour.as_ref().unwrap().authority, Authority::Scene);
    assert_eq!([first.look.words("espacio"), second.look.words("espacio")], [["radio"], ["patio"]]);
}

#[test]
fn sections_override_one_line_each() {
    let text = "#TALLER\nsombra · opacidad 0.1\n#FIN\nTALLER casa.taller\n== A ==\n#MANO\ntoca la truca: sí\n#FIN\n\n*\ndi: Ya.";
    let script = &film(text).script;
    let look = &script.beats[0].look;
    assert_eq!([&look.workshop["papel"], &look.workshop["sombra"]], ["grano: 0.2", "opacidad: 0.1"]);
    assert_eq!((look.hand["toca la truca"].as_str(), script.look.hand.len()), ("si", 0));
}

#[test]
fn a_lower_unit_replaces_the_set_and_the_world_runs_on() {
    let text = "FONDO cielo · en el cielo\nFONDO sierra · lejos\n== A ==\nMUNDO avanza\n*\nel mundo acelera a 3\n\n\
        == B ==\n*\ndi: Sigue.\n\n-- C --\nFONDO cuarto · cerca\n*\ndi: Quieto.";
    let script = &film(text).script;
    let worlds: Vec<_> = script.beats.iter().map(|beat| (beat.look.world.speed, beat.look.backdrop.len())).collect();
    assert_eq!((worlds, script.units[1].entry.world.speed), (vec![(1.0, 2), (3.0, 2), (0.0, 1)], 3.0));
}

#[test]
fn the_world_does_not_run_across_a_frozen_cut() {
    let script = &film("== A ==\nMUNDO avanza\n*\n> congela\n\n*\ndi: Quieto.\n\n== B ==\n*\ndi: Aún.").script;
    let speeds: Vec<f64> = script.beats.iter().map(|beat| beat.look.world.speed).collect();
    assert_eq!((speeds, script.units[1].entry.world.speed), (vec![1.0, 0.0, 0.0], 0.0));
}

#[test]
fn the_axis_gives_each_its_side() {
    let text =
        "REPARTO ANA: rosa, a la izquierda\nREPARTO LEO: verde\n-- A --\nEJE de leo a ana\n*\nANA: —Sí.\nLEO: —No.";
    let timeline = film(text);
    let places: Vec<_> =
        timeline.beats[0].pieces[..2].iter().map(|presence| presence.placement.place.clone()).collect();
    assert_eq!(places, [Some(Place::Side(Side::Right)), Some(Place::Side(Side::Left))]);
}

#[test]
fn a_repeated_scene_has_the_same_beats() {
    let script = &film(LONG).script;
    let of = |title: &str| {
        let scene = script.scenes.iter().find(|scene| scene.title.as_deref() == Some(title)).unwrap();
        script.beats[scene.beats.clone()]
            .iter()
            .map(|beat| (&beat.id, &beat.identity, &beat.actions))
            .collect::<Vec<_>>()
    };
    assert_eq!((of("EL ANDÉN").len(), of("EL ANDÉN")), (4, of("DE NUEVO EL ANDÉN")));
}

#[test]
fn a_seed_comes_from_the_identity() {
    let script =
        &film("== La Ida ==\n-- Andén --\n*\npon: tira «VÍA»\npon: tira «VÍA»\npon: tira «X» · id portada/x").script;
    let identities: Vec<&str> = script.pieces.iter().map(|piece| piece.identity.as_str()).collect();
    assert_eq!(identities, ["la ida/anden/via", "la ida/anden/via#2", "portada/x"]);
    assert_eq!(script.pieces[2].seed, random::seed("portada/x"));
}

#[test]
fn inserting_a_clip_changes_no_other_pieces_seed() {
    let seeds = |text: &str| film(text).script.pieces.iter().map(|piece| (name(piece), piece.seed)).collect::<Vec<_>>();
    let before = seeds(LONG);
    // The new clip's piece is the twin of one in the film.
    for (at, _) in LONG.match_indices("\n\n* ") {
        let after = seeds(&format!("{}\n\n*\npon: cartulina «PERRO»{}", &LONG[..at], &LONG[at..]));
        assert!(after.len() == before.len() + 1 && before.iter().all(|piece| after.contains(piece)), "at {at}");
    }
}

#[test]
fn the_size_of_a_territory_is_not_one_of_its_places() {
    let timeline = film("*\nmapa: territorio «VEGA» · con río · puente · grande");
    let presence = &timeline.beats[0].pieces[0];
    assert!(matches!(&presence.piece.kind, PieceKind::Map { places, .. } if places == &["río", "puente"]));
    assert_eq!(presence.placement.size, Some("grande"));
}
