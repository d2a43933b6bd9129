//! An author's own materia: checked, drawn, and open in an editor.

use serde_json::json;

use crate::support::Folder;
use crate::support::client::Client;

const VEIL: &str = "#import plano
#import comun
// param tinte = #000000
@compute @workgroup_size(8, 8)
fn velo(@builtin(global_invocation_id) id: vec3u) {
    textureStore(salida, id.xy, vec4f(a_lineal(param_color(0u) + vec3f(0.0, 0.0, plano.tiempo / 255.0)), 1.0));
}
";
const FOREIGN: &str = "#import bevy_pbr::forward_io\n@fragment fn fragment() {}\n";

pub fn has_adapter() -> bool {
    let has_one = !Folder::new().run(&["materia"]).stdout.contains("Adapter: none");
    assert!(has_one || std::env::var_os("REQUIRE_ADAPTER").is_none_or(|value| value != "1"));
    has_one
}

#[test]
fn a_folder_is_checked_for_its_materias_alone() {
    let folder = Folder::new();
    folder.write("velo.wgsl", format!("\u{feff}{}", VEIL.replace('\n', "\r\n")));
    folder.write("game/water.wgsl", FOREIGN);
    folder.run(&["check", "."]).assert(0, "Checked 1 file: no problems");
    folder.run(&["fmt", "--check", "."]).assert(0, "");
    folder.run(&["check", "game/water.wgsl"]).assert(1, "WGSL-002");

    folder.write("velo.wgsl", VEIL.replace("plano.tiempo", "reloj()"));
    let found = folder.run(&["check", ".", "--json"]).json()["diagnostics"].clone();
    assert_eq!(
        (found.as_array().unwrap().len(), &found[0]["code"], &found[0]["start"]["line"]),
        (1, &json!("M006"), &json!(6))
    );
    folder.run(&["explain", "m003"]).assert(0, "96 bytes");
}

#[test]
fn an_editor_hears_of_a_materia_and_of_no_other_shader() {
    let mut client = Client::start();
    let uri = client.uri("velo.wgsl");
    client.open_uri(&uri, "plaintext", FOREIGN);
    assert!(client.diagnostics().is_empty());
    client.replace("velo.wgsl", &VEIL.replace(" @workgroup_size(8, 8)", ""));
    assert_eq!(client.diagnostics()[0]["code"], "M004");
}

#[test]
fn a_materia_is_drawn_with_its_inputs_and_in_a_chain() {
    if !has_adapter() {
        return;
    }
    let folder = Folder::new();
    folder.write("velo.wgsl", VEIL);
    let render = |more: &[&str]| folder.run(&[&["render", "velo.wgsl", "-o", "a.png", "--size", "8x4"], more].concat());
    render(&["--at", "30", "--input", "tinte=#804000"]).assert(0, "");
    assert_eq!(folder.picture("a.png").rgba, [0x80, 0x40, 30, 255].repeat(32));
    render(&["--input", "tinta=rosa"]).assert(2, "did you mean `tinte`?");

    folder
        .run(&["materia", "truca > velo.wgsl(tinte=verde)", "--over", "a.png", "--at", "0", "-o", "b.png"])
        .assert(0, "");
    assert_eq!(folder.picture("b.png").rgba, [0, 0xa9, 0x5c, 255].repeat(32));

    folder.write("velo.wgsl", VEIL.replace("    texture", "    while plano.tiempo > 2.0 {}\n    texture"));
    render(&["--at", "3"]).assert(1, "a loop does not end");
    assert_eq!(folder.picture("a.png").rgba[2], 30);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_the_frame_is_clean_and_one_notice_says_why() {
    let folder = Folder::new();
    folder.write("velo.wgsl", VEIL);
    let run = |arguments: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_retablo"));
        command.args(arguments).current_dir(&folder.root);
        let nowhere = folder.root.join("no-driver.json");
        let output = command.env("VK_DRIVER_FILES", &nowhere).env("VK_ICD_FILENAMES", &nowhere).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        // A diagnostic says its message again under the line that it quotes.
        let is_notice = |line: &&str| !line.starts_with(' ') && line.contains("there is no graphics adapter");
        String::from_utf8(output.stderr).unwrap().lines().filter(is_notice).count()
    };
    assert_eq!(run(&["check", "velo.wgsl"]), 0);
    assert_eq!(run(&["render", "velo.wgsl", "-o", "own.png", "--size", "64x36"]), 1);
    assert_eq!(run(&["materia", "papel > truca", "-o", "chain.png", "--size", "64x36"]), 1);
    assert_eq!(run(&["materia", "", "-o", "clean.png", "--size", "64x36"]), 1);
    assert!(folder.picture("own.png") == folder.picture("clean.png"));
    assert!(folder.picture("chain.png") == folder.picture("clean.png"));
}
