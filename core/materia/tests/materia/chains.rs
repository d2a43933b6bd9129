use expect_test::expect;
use retablo_materia::{Chain, Link, builtins};

use crate::own;

fn parse(text: &str) -> String {
    let tinte =
        own("// param fuerza = 0.5 in 0..1\n// param tipo = liso | *grano fino\n// param tambor = #000000\nPASS {}");
    let find = |name: &str| if name == "own" { Ok(tinte.clone()) } else { Link::builtin(name) };
    Chain::parse_with(text, find).map_or_else(|error| format!("error: {error}"), |chain| chain.to_string())
}

#[test]
fn a_chain_is_read_as_people_write_it() {
    assert_eq!(
        parse(" own ( Tipo = LISO, tambor=Bermellón, ) >Risografía() "),
        "own(tipo=liso, tambor=#D93325) > risografia"
    );
    assert_eq!(parse("own(tipo=grano_fino, tambor=azurita, p15=-2)"), "own(tambor=#2B4C7E, p15=-2)");
    assert_eq!(parse("own(tambor=#ff48b0)"), parse("own(tambor=rosa)"));
    assert_eq!(parse("  "), "");
    for name in builtins() {
        assert_eq!(parse(name), name);
    }
}

#[test]
fn a_faulty_chain_says_what_would_do() {
    let faulty = [
        "papl",
        "own >",
        "own(fuerza=1",
        "own() truca",
        "own(fuerza=0,5)",
        "own(fuersa=1)",
        "own(color=1)",
        "own(fuerza=2)",
        "own(fuerza=NaN)",
        "own(fuerza=1, FUERZA=0)",
        "own(tipo=khadi)",
        "own(tambor=#fff)",
    ];
    expect![[r#"
        error: there is no materia `papl`; did you mean `papel`?
        error: a materia's name is missing: write one on each side of every `>`
        error: the `(` after `own` is never closed
        error: write `>` before `truca`
        error: `5` is not KEY=VALUE; commas part the values, and decimals take a point
        error: `own` has no parameter `fuersa`; did you mean `fuerza`?
        error: `own` has no parameter `color`; it has fuerza, tipo, tambor
        error: `fuerza` of `own` cannot be `2`; it is a number from 0 to 1
        error: `fuerza` of `own` cannot be `NaN`; it is a number from 0 to 1
        error: `FUERZA` of `own` is given twice
        error: `tipo` of `own` cannot be `khadi`; it is one of liso, grano fino
        error: `tambor` of `own` cannot be `#fff`; it is #RRGGBB or a colour of the canon: ultramar, bermellon, naranja, ambar, verde, rosa, violeta, humo…"#]].assert_eq(&faulty.map(parse).join("\n"));
}
