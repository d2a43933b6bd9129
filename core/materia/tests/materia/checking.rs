use std::fs;

use expect_test::expect_file;
use retablo_base::Language;
use retablo_base::testing::Project;
use retablo_materia::{Wgsl, builtins, is_materia};

use crate::PASS;

fn codes(text: &str) -> Vec<&'static str> {
    let mut project = Project::default();
    let file = project.write("a.wgsl", text);
    project.ask(|db| Wgsl.diagnostics(db, file)).iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn conformance() {
    retablo_conformance::run("wgsl", &Wgsl, Some(&Wgsl));
}

#[test]
fn a_half_typed_materia_is_answered() {
    let text =
        "enable f16;\n#import plano /* ñ */\n// param a = 1 in 0..2\n@group(1) @binding(0) var<uniform> ñ: f32;\n";
    retablo_conformance::check_half_typed(Project::default(), &Wgsl, &format!("{text}{PASS} {{ let a = ñ; }}"), 2);
}

#[test]
fn a_module_is_found_in_any_letter_case() {
    let mut project = Project::default();
    project.write("mio.wgsl", "const MEDIO = 0.5;");
    let file = project.write(
        "a.wgsl",
        &format!("#import plano\n#import Mio\n{PASS} {{ textureStore(salida, id.xy, vec4f(MEDIO)); }}"),
    );
    assert_eq!(project.ask(|db| Wgsl.diagnostics(db, file)), []);
}

#[test]
fn every_built_in_materia_passes_the_check() {
    for name in builtins() {
        let text = fs::read_to_string(format!("{}/materias/{name}.wgsl", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(is_materia(&text), "{name}");
        assert_eq!(codes(&text), [""; 0], "{name}");
    }
}

#[test]
fn the_examples_of_each_code_are_true() {
    let spec: toml::Table = include_str!("../../../../spec/wgsl/diagnostics.toml").parse().unwrap();
    for entry in spec["code"].as_array().unwrap() {
        let code = entry["code"].as_str().unwrap();
        let example = |key: &str| {
            let text = entry.get(key)?.as_str()?;
            Some(codes(&if text.contains("@compute") { text.to_owned() } else { format!("{text}\n{PASS} {{}}") }))
        };
        if let Some(found) = example("wrong") {
            assert_eq!((found, example("right")), (vec![code], Some(Vec::new())));
        }
    }
}

#[test]
fn only_a_shader_that_speaks_of_the_convention_is_taken_for_a_materia() {
    assert!(is_materia(&format!("#import plano\n{PASS} {{}}")));
    assert!(is_materia("struct Plano {}\nvar salida: f32;\n@fragment fn main() {}"));
    assert!(!is_materia("#import bevy_pbr::mesh_functions\n@fragment fn main() {}"));
    assert!(!is_materia(&format!("// #import plano\nvar entrada: f32; var salida: f32;\n{PASS} {{}}")));
    assert!(!is_materia("#import plano\nfn de_un_modulo() {}"));
}

#[test]
fn a_statement_too_deep_for_the_compiler_is_refused() {
    let with =
        |start: &str, more: &str, times| codes(&format!("#import plano\n{PASS} {{ {start}{}; }}", more.repeat(times)));
    assert_eq!(with("let a = id.x", " + min(1u, 2u)", 5000), ["WGSL-001"]);
    assert_eq!(with("let a = id", ".xyz", 5000), ["WGSL-001"]);
    assert_eq!(with("if true {}", " else if true { return; }", 5000), ["WGSL-001"]);
    assert_eq!(with(&format!("let a = array({})", "-1.0, ".repeat(600)), "", 0), [""; 0]);
    assert_eq!(with("", "if id.x > 1u { return; } ", 300), [""; 0]);
}

#[test]
fn the_canon_module_is_the_canon() {
    let canon: toml::Table = include_str!("../../../../spec/mesa/canon.toml").parse().unwrap();
    let mut module =
        "// Generated from spec/mesa/canon.toml: do not edit. Colours are sRGB, not linear light.\n".to_owned();
    for group in ["papel", "tinta", "escritorio", "tambores", "cartel"] {
        module += "\n";
        for (name, hex) in canon[group].as_table().unwrap() {
            let channel = |at: usize| u8::from_str_radix(&hex.as_str().unwrap()[at..at + 2], 16).unwrap();
            let channels = [1, 3, 5].map(|at| format!("{:.6}", f64::from(channel(at)) / 255.0)).join(", ");
            module += &format!("const {} = vec3f({channels});\n", format!("{group}_{name}").to_uppercase());
        }
    }
    module += "
// The canon's hash, in [0, 1).
fn hash32(n: u32) -> f32 {
    var x = (n * 0x9E3779B9u) ^ 0x85EBCA6Bu;
    x = (x ^ (x >> 13u)) * 0xC2B2AE35u;
    return f32((x ^ (x >> 16u)) & 0xFFFFFFu) / 16777216.0;
}
";
    expect_file!["../../modules/canon.wgsl"].assert_eq(&module);
}

#[test]
fn a_materia_too_long_to_check_quickly_is_refused() {
    let with = |count: usize| {
        let constants: String = (0..count).map(|index| format!("const C{index} = 1;\n")).collect();
        codes(&format!("#import plano\n{constants}{PASS} {{}}"))
    };
    assert_eq!([with(500), with(20_000)], [vec![], vec!["WGSL-001"]]);
}
