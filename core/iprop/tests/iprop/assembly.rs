//! Modules as text.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use retablo_iprop::assembly::{Listing, Name};
use retablo_iprop::*;

use crate::support::*;

/// With each run of spaces before a comment made one.
fn listing(module: &Module, sources: Option<&[Option<&str>]>) -> String {
    let tight = |line: &str| match line.rsplit_once(" ; ").filter(|(code, _)| !code.trim().is_empty()) {
        Some((code, comment)) => format!("{} ; {comment}\n", code.trim_end()),
        None => format!("{line}\n"),
    };
    Listing { module, sources }.to_string().lines().map(tight).collect()
}

#[track_caller]
fn assert_has(text: &str, expected: &str) {
    assert!(text.contains(expected), "no\n{expected}\nin\n{text}");
}

#[test]
fn blocks_are_indented_and_branches_name_their_targets() {
    let code = "block loop 1 br_if:1 0 if layer.begin:2:2 br:2 end else br:0 end end end";
    let expected = "
     0  block
     1    loop
     2      const.i32 1
     3      br_if 1 ; to 13
     4      const.i32 0
     5      if
     6        layer.begin 2 2 ; source-over
     7          br 2 ; to 1
     8        end
     9      else
    10        br 0 ; to 11
    11      end
    12    end
    13  end
";
    assert_has(&listing(&module(1, 1, code), None), expected);
}

#[test]
fn assets_exports_and_owners_are_declared() {
    let mut module = module(8, 6, "part.draw:0:7 part.get.rect:2 part.get.mask:0 local.get:0 call:2");
    module.root.inputs.push(Input { name: "shift".into(), default: Uniform::U32(u32::MAX) });
    module.emission = Some(Emission { color: Color([1, 2, 3, 4]), centre: Vec2::new(1.0, -0.0), radius: Float(2.0) });
    add_part(&mut module, None, 3, 4, "");
    add_part(&mut module, Some(0), 1, 1, "");
    module.functions[2].name = None;
    module.exports.push(Export { name: "shape".into(), kind: Resource::Mask, owner: Some(0) });
    let text = listing(&module, None);
    for expected in [
        "fuel: 5000000\nemission: #01020304 1.0 -0.0 2.0\nsize: 8 6\norigin: 0.0 0.0\n",
        "input: u32 shift 4294967295 ; -1 as i32\noutput: list<point> points ; slot 0\n",
        "part part1 instance part0: ; part 1\n  function: 2\n  size: 1 1\n",
        "  output: rect box ; slot 4\n",
        "export: mask shape 0 ; export 0\nowner: draw root ; function 0\nowner: draw 0 ; function 1\nowner: 2 1 ;",
        "func 2: ; function 2, which draws part part1\n  locals: 0:i32 1:f32 2:layer 3:layer 4:mask 5:list<f32>\n",
        "part.draw 0 7 ; part0, rot 90, mirror_x\n",
        "part.get.rect 2 ; part0.box\n",
        "part.get.mask 0 ; part0.shape\n",
        "local.get 0 ; shift\n",
    ] {
        assert_has(&text, expected);
    }
}

#[test]
fn pools_are_spelt_out_and_refer_to_one_another_by_number() {
    let points = [0, 1].map(|key| Point { key: Number::I32(key), value: Number::F32(Float(0.5)) }).into();
    let density = Distribution::Points(Arc::new(Points { family: Family::Density, points }));
    let sampler = Value::Sampler(Arc::new(Description::With(Value::I32(0), Value::I32(1), density)));
    let bell = Value::Distribution(Distribution::Gaussian([0.0, 2.0].map(Float)));
    let mut pools = PoolBuilder::default();
    pools.load(&Value::List(Arc::new(List { element: Element::Sampler(Scalar::I32), items: vec![sampler; 2] })));
    pools.load(&Value::List(Arc::new(List { element: Element::Distribution, items: vec![bell] })));
    pools.load(&Value::Stepper(Arc::new(Description::Constant(Value::Vec2(Vec2::new(1.0, 2.5))))));
    let text = listing(&Module { pools: pools.finish(), ..module(1, 1, "") }, None);
    for expected in [
        "distribution: density { 0: 0.5, 1: 0.5 } ; distribution 0\n",
        "sampler: sampler<i32> 0 to 1 with distribution 0 ; sampler 0\n",
        "stepper: stepper<vec2> {1.0, 2.5} ; stepper 0\n",
        "collection: list<sampler<i32>> [sampler 0, sampler 0] ; collection 0\n",
        "collection: list<distribution> [gaussian(0.0, 2.0)] ; collection 1\n",
    ] {
        assert_has(&text, expected);
    }
}

#[test]
fn floats_that_no_decimal_carries_are_given_by_their_bits() {
    let mut module = module(1, 1, "0.1 -0.0 -inf");
    module.functions[0].code.extend([1, 0xFFC0_0001].map(|bits| Instr::ConstF32(Float(f32::from_bits(bits)))));
    let text = listing(&module, None);
    let operands: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("const.f32 ")?.1)).collect();
    assert_eq!(operands, ["0.1", "-0.0", "bits:0xFF800000", "bits:0x00000001", "bits:0xFFC00001"]);
}

#[test]
fn each_change_of_line_is_told_with_its_text_if_that_is_at_hand() {
    let mut module = module(1, 1, "nop nop nop nop");
    module.files = vec!["a.ips".into(), "b.ips".into()];
    module.lines = vec![vec![0, 4], vec![0]];
    let span = |file, start| Some(Span { file, start, end: start });
    module.functions[0].spans = vec![span(0, 5), span(0, 6), None, span(1, 0)];
    let expected = "
        ; a.ips:2: año\\u{1b}
     0  nop
     1  nop
     2  nop
        ; b.ips:1
     3  nop
";
    assert_has(&listing(&module, Some(&[Some("one\n\taño\x1b\n"), None])), expected);
    assert!(!listing(&module, None).contains("a.ips:2"));
}

#[test]
fn an_invalid_module_is_listed_in_a_size_that_follows_its_own() {
    let calls = "call:0 ".repeat(500);
    let code = format!("end else br:9 call:9 out.point:9 out.mask:9 part.draw:9 {} {calls}", "block ".repeat(500));
    let mut module = module(1, 1, &code);
    module.functions[0].name = Some("x".repeat(100_000));
    let text = listing(&module, Some(&[]));
    assert_has(&text, "     2  br 9\n     3  call 9 ; 9\n     4  out.point 9\n");
    assert!(text.len() < 300_000, "{}", text.len());
}

#[test]
fn a_name_cannot_steer_a_terminal_or_forge_a_line() {
    let shown =
        ["hilt.grip", "árbol", "", "a\nfunc b:", "\x1b[2J\u{9b}\u{202e}"].map(|name| Name::whole(name).to_string());
    assert_eq!(shown, ["hilt.grip", "\"árbol\"", "\"\"", r#""a\nfunc b:""#, r#""\u{1b}[2J\u{9b}\u{202e}""#]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn whatever_decodes_is_listed_as_plain_lines(edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4)) {
        let mut module = module(4, 4, "block 1 if 7 0.0 0.0 part.draw:0:1 else br:1 end end");
        add_part(&mut module, None, 2, 2, "layer.begin:2 1.0 2.0 out.point:1 end");
        (module.files, module.lines) = (vec!["a.ips".into()], vec![vec![0, 4]]);
        module.functions[1].spans = (0..5).map(|start| Some(Span { file: 0, start, end: 9 })).collect();
        let mut bytes = write(&validate(module).unwrap(), WriteOptions { debug: true, compress: false });
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(module) = read(&bytes) {
            let text = listing(&module, Some(&[Some("añ\nñandú\n")]));
            prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        }
    }
}
