use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{Cancel, FrameRequest, Picture, Previewer, RunOptions, Size};
use retablo_materia::{Chain, Failure, Host, Link, Moment, Wgsl, test_frame};

use crate::{PASS, host, own};

const COPY: &str = "PASS { textureStore(salida, id.xy, lee(uv_de(id))); }";
/// Shows three whole numbers as the bytes of the output.
const SHOW: &str = "#import comun
    fn show(id: vec3u, bytes: vec3f) { textureStore(salida, id.xy, vec4f(a_lineal(bytes / 255.0), 1.0)); }\n";
const STATE: &str = "@group(2) @binding(0) var estado: texture_2d<f32>;
    @group(2) @binding(1) var siguiente: texture_storage_2d<rgba16float, write>;\n";

fn flat(pixel: [u8; 4]) -> Picture {
    Picture { size: Size { width: 3, height: 2 }, rgba: pixel.repeat(6) }
}

fn apply(host: &Host, links: &[Link], picture: &Picture, time: f64) -> Result<Picture, Failure> {
    host.apply(&Chain { links: links.to_vec() }, picture, Moment::at(time, 7), &Cancel::default())
}

fn pixel(host: &Host, links: &[Link], input: [u8; 4], time: f64) -> [u8; 4] {
    *apply(host, links, &flat(input), time).unwrap().rgba.last_chunk().unwrap()
}

#[test]
fn a_pass_that_copies_changes_no_byte() {
    let Some(host) = host() else { return };
    let rgba = (0..=255).flat_map(|level| [level, 255 - level, level / 2, 255, level, 0, 200, 128]).collect();
    let picture = Picture { size: Size { width: 32, height: 16 }, rgba };
    assert_eq!(apply(&host, &[own(COPY)], &picture, 0.0), Ok(picture));
}

#[test]
fn a_pass_sees_linear_premultiplied_light() {
    let Some(host) = host() else { return };
    let link = own(&format!("{SHOW}PASS {{ show(id, lee(uv_de(id)).rga * 255.0); }}"));
    // sRGB 188 is half the light, and the alpha is 0.4.
    assert_eq!(pixel(&host, &[link], [188, 255, 0, 102], 0.0), [51, 102, 102, 255]);
}

#[test]
fn the_uniform_holds_the_moment_and_the_parameters() {
    let Some(host) = host() else { return };
    let shown = |what: &str| own(&format!("// param tambor = #FF48B0\n{SHOW}PASS {{ show(id, {what}); }}"));
    let moment = shown("vec3f(plano.tiempo * 10.0, f32(plano.fotograma), f32(plano.semilla))");
    assert_eq!(pixel(&host, std::slice::from_ref(&moment), [0; 4], 2.5), [25, 60, 7, 255]);
    let mut on_its_own_clock = moment;
    on_its_own_clock.time = Some(1.0);
    assert_eq!(pixel(&host, &[on_its_own_clock], [0; 4], 2.5)[0], 10);
    let last = shown("vec3f(plano.resolucion, plano.params[3].w)").with("p15", "99").unwrap();
    assert_eq!(pixel(&host, &[last], [0; 4], 0.0), [3, 2, 99, 255]);
    assert_eq!(pixel(&host, &[shown("param_color(0u) * 255.0")], [0; 4], 0.0), [0xff, 0x48, 0xb0, 255]);
}

#[test]
fn the_canons_hash_is_computed_bit_for_bit() {
    let Some(host) = host() else { return };
    let bytes = "vec3f((vec3u(u32(hash32(plano.semilla) * 16777216.0)) >> vec3u(16u, 8u, 0u)) & vec3u(255u))";
    let link = own(&format!("#import canon\n{SHOW}PASS {{ show(id, {bytes}); }}"));
    let mut x = 7u32.wrapping_mul(0x9e37_79b9) ^ 0x85eb_ca6b;
    x = (x ^ (x >> 13)).wrapping_mul(0xc2b2_ae35);
    assert_eq!(pixel(&host, &[link], [0; 4], 0.0)[..3], (x ^ (x >> 16)).to_be_bytes()[1..]);
}

#[test]
fn passes_and_links_run_in_order_and_group_one_is_bound() {
    let Some(host) = host() else { return };
    let mut link = own("
        @group(1) @binding(2) var segunda: texture_2d<f32>;
        @group(1) @binding(0) var original: texture_2d<f32>;
        @group(1) @binding(1) var primera: texture_2d<f32>;
        @group(1) @binding(3) var<storage, read_write> notas: array<f32>;
        @compute @workgroup_size(1) fn zeta(@builtin(global_invocation_id) id: vec3u) {
            notas[id.y * 3u + id.x] += 1.0;
            textureStore(salida, id.xy, textureLoad(segunda, id.xy, 0));
        }
        PASS {
            if fuera(id) { return; }
            let alpha = notas[id.y * 3u + id.x] * f32(plano.paso);
            let red = textureLoad(original, id.xy, 0).r;
            textureStore(salida, id.xy, vec4f(red, textureLoad(primera, id.xy, 0).g, lee(uv_de(id)).b, alpha));
        }");
    link.pictures = [[1, 20, 1, 255], [2, 2, 30, 255]].map(|pixel| Arc::new(flat(pixel))).into();
    let swap = own("PASS { textureStore(salida, id.xy, lee(uv_de(id)).bgra); }");
    assert_eq!(pixel(&host, &[link, swap], [10, 3, 3, 255], 0.0), [30, 20, 10, 255]);
}

#[test]
fn state_takes_fixed_steps_and_follows_its_input() {
    let Some(host) = host() else { return };
    let link = [own(&format!(
        "// state 2x2\n// steps 2\n{SHOW}{STATE}
        @compute @workgroup_size(2, 2) fn step(@builtin(global_invocation_id) id: vec3u) {{
            let count = textureLoad(estado, id.xy, 0).x + lee(uv_de(id)).r;
            textureStore(siguiente, id.xy, vec4f(count, f32(plano.paso), plano.resolucion.x, 0.0));
        }}
        PASS {{ show(id, textureSampleLevel(estado, muestreo, uv_de(id), 0.0).xyz); }}"
    ))];
    for (time, steps) in [(1.5, 180), (0.1, 12), (0.11, 12), (1.25, 150)] {
        assert_eq!(pixel(&host, &link, [255; 4], time), [steps, steps - 1, 2, 255], "at {time}");
    }
    assert_eq!(pixel(&host, &link, [255; 4], 0.0), [0, 0, 0, 255]);
    assert_eq!(pixel(&host, &link, [0; 4], 0.1), [0, 11, 2, 255]);
}

#[test]
fn seeking_equals_playing_on_any_device() {
    let Some(host) = host() else { return };
    let wash = Chain::parse("acuarela(moja=0, florece=0.1)").unwrap().links;
    let frame = test_frame(Size { width: 64, height: 36 });
    let at = |host: &Host, number: u32| apply(host, &wash, &frame, f64::from(number) / 8.0).unwrap();
    let played: Vec<Picture> = (0..=9).map(|number| at(&host, number)).collect();
    assert!(played[9] != played[3]);
    let other = Host::start().unwrap();
    for number in [9, 3] {
        assert!(at(&other, number) == played[number as usize], "frame {number}");
    }
}

#[test]
fn an_endless_loop_is_stopped_and_the_host_goes_on() {
    let Some(host) = host() else { return };
    let frame = test_frame(Size { width: 320, height: 180 });
    for endless in ["loop { n += 1.0; }", "while n >= 0.0 { for (var i = 0; n < 1.0; i++) { continue; } }"] {
        let link = own(&format!("PASS {{ var n = 0.0; {endless} textureStore(salida, id.xy, vec4f(n)); }}"));
        assert_eq!(apply(&host, &[link], &frame, 0.0).err(), Some(Failure::Endless));
    }
    let long =
        own(&format!("{SHOW}PASS {{ var n = 0.0; while n < 10000.0 {{ n += 1.0; }} show(id, vec3f(n / 100.0)); }}"));
    assert_eq!(pixel(&host, &[long], [0; 4], 0.0), [100, 100, 100, 255]);
}

#[test]
fn what_cannot_be_drawn_is_a_value() {
    let Some(host) = host() else { return };
    let copy = [own(COPY)];
    let wide = Picture { size: Size { width: 70_000, height: 1 }, rgba: vec![0; 280_000] };
    assert!(matches!(apply(&host, &copy, &wide, 0.0), Err(Failure::TooLarge { .. })));
    let crowded = own("@compute @workgroup_size(1024, 1024) fn main() {}");
    assert!(matches!(apply(&host, &[crowded], &flat([0; 4]), 0.0), Err(Failure::Rejected(_))));
    let greedy = own("PASS { var all: array<f32, 1000000>; all[id.x] = 1.0; }");
    assert!(matches!(apply(&host, &[greedy], &flat([0; 4]), 0.0), Err(Failure::Rejected(_))));
    let cancel = Cancel::default();
    cancel.cancel();
    let wash = Chain::parse("acuarela(moja=0)").unwrap();
    assert_eq!(host.apply(&wash, &flat([0; 4]), Moment::at(3600.0, 0), &cancel), Err(Failure::Cancelled));
    assert_eq!(pixel(&host, &copy, [9; 4], 0.0), [9; 4]);
}

#[test]
fn a_lost_device_is_a_value() {
    let Some(host) = host().map(|_| Host::start().unwrap()) else { return };
    let copy = [own(COPY)];
    assert_eq!(pixel(&host, &copy, [255; 4], 0.0), [255; 4]);
    host.lose_device();
    for _ in 0..2 {
        let failure = apply(&host, &copy, &flat([255; 4]), 0.0);
        assert!(matches!(failure, Err(Failure::Lost(_))), "{failure:?}");
    }
}

#[test]
fn the_last_good_text_keeps_its_materia_while_a_newer_one_is_broken() {
    let Some(_) = host() else { return };
    let mut project = Project::default();
    let file =
        project.write("a.wgsl", &format!("#import plano\n{PASS} {{ textureStore(salida, id.xy, vec4f(1.0)); }}"));
    let superseded = Cancel::default();
    let run = project.ask(|db| Wgsl.work(db, file)).unwrap().run(&RunOptions::default(), &superseded).unwrap();
    superseded.cancel();
    let white = flat([255; 4]);
    assert_eq!(run.frame(FrameRequest { at: 0.0, size: white.size }, &Cancel::default()), Ok(white));
}

#[test]
fn an_entry_point_may_be_both_the_step_and_the_pass() {
    let Some(host) = host() else { return };
    let link = own(&format!(
        "{SHOW}{STATE}PASS {{
            let ticks = textureLoad(estado, id.xy, 0);
            textureStore(siguiente, id.xy, ticks + 1.0);
            show(id, ticks.rgb);
        }}"
    ));
    assert_eq!(pixel(&host, &[link], [0; 4], 0.5), [30, 30, 30, 255]);
}

#[test]
fn what_a_driver_could_never_compile_or_bind_is_refused_by_name() {
    let Some(host) = host() else { return };
    let refusal = |text: &str| apply(&host, &[own(text)], &flat([0; 4]), 0.0).unwrap_err().to_string();
    let doubling: String = (0..70).map(|n| format!("fn g{n}() {{ g{0}(); if true {{ g{0}(); }} }}\n", n + 1)).collect();
    assert!(refusal(&format!("{doubling}fn g70() {{}}\nPASS {{ g0(); }}")).contains("inlined"));
    for ty in ["texture_3d<f32>", "texture_2d<u32>", "texture_2d_array<f32>"] {
        let text = format!("@group(1) @binding(0) var cubo: {ty};\nPASS {{ let size = textureDimensions(cubo); }}");
        assert!(refusal(&text).contains("`cubo`"), "{ty}");
    }
}
