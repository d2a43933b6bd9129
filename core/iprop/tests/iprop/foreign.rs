//! Files as another compiler might write them: all that the format allows is read, and the rest is refused.

use retablo_iprop::*;

use crate::support::*;
use crate::wire::*;

const ROOT: u32 = u32::MAX;
const DESCRIBED: u8 = 0x80;

/// 0 `list<vec2>`, 1 `sampler<i32>`, 2 `list<sampler<i32>>`, 3 `layer`, 4 `mask`, 5 `stepper<f32>`,
/// 6 `list<f32>`, 7 `list<distribution>`, 8 `list<stepper<f32>>`, 9 `list<i32>`.
fn descriptors() -> Vec<u8> {
    let records: [[u8; 4]; 10] = [
        [5, 3, 0, 0],
        [10, 0, 0, 0],
        [5, DESCRIBED, 1, 0],
        [12, 8, 0, 0],
        [13, 8, 0, 0],
        [14, 1, 0, 0],
        [5, 1, 0, 0],
        [5, 4, 0, 0],
        [5, DESCRIBED, 5, 0],
        [5, 0, 0, 0],
    ];
    fields![10, records]
}

/// The root's locals are `tint`, `gain` and `count`, then 3 `vec2`, 4 `distribution`, 5 `layer` and 6 `mask`.
/// Its outputs are a point, a rect and a circle, then lists of each; slot 6 is the part's circle.
/// A number's index in its pool is its value, up to 4.
fn every_section(draw: &str) -> Sections {
    let output = |kind: u8, is_list: u8, name: u32| fields![kind, is_list, 0u16, name];
    let meta = fields![
        fields![4, 2, 1.5, -2.0, 1000u64, 1u16, [0u8; 6]],
        fields![[1u8, 2, 3, 4], 5.0, 6.0, 7.0],
        fields![3u16, 0u8, 1, [0x10u8, 0x20, 0x30, 0x80], 1u8, 2, 0.25, 2u8, 3, 1],
        fields![6u16, [0, 1, 2, 3, 4, 5].map(|slot| output(slot % 3, slot / 3, slot.into()))],
    ];
    let constants = fields![
        fields![7, ["draw", "tint", "gain", "count", "layer", "año", "tip"]],
        fields![5, [0, 1, 2, 3, 4], 5, [0.0, 1.0, 2.0, 3.0, 4.0], 1, [255u8; 4]],
    ];
    let part = "C6.2:1 13:0 10:0 12:0 80 05 13:1 C8 D2:0 11:2 11:0 11:3 92:6";
    let streams = [draw, part, "13:0 10:1 B9:6"].map(stream);
    let [first, second, third] = streams.each_ref().map(|stream| stream.len() as u32);
    let code = fields![
        3,
        fields![0, 0, first, 3u16, [2u8, 1, 0], 0u16, 4u16, [3u8, 4], DESCRIBED, 3u16, DESCRIBED, 4u16],
        fields![0, first, second, 1u16, 0u8, 0u16, 1u16, DESCRIBED, 3u16],
        fields![u32::MAX, first + second, third, 1u16, DESCRIBED, 6u16, 1u16, 1u8, 0u16],
        streams,
        fields![1, 1, 2, 1, 0.0, 0.0, 1u16, 2u8, 3, 0, 1u16, output(2, 0, 6)],
    ];
    let lists = fields![
        4,
        fields![0u16, 3u16, [0.0, 0.0, 2.0, 0.0, 0.0, 2.0]],
        fields![2u16, 2u16, 1u16, 0u16],
        fields![7u16, 3u16, 1u8, [1.0, 2.0, 0.0, 0.0], 4u8, 0u16, 3u8, [2.0, 2.0, 0.0, 4.0]],
        fields![8u16, 1u16, 1u16],
    ];
    let samplers = fields![
        3,
        fields![1u16, 2u8, 0u8, 0, 9, 4u8, 0u16],
        fields![1u16, 0u8, 0u8, -4],
        fields![1u16, 1u8, 0u8, 3, 3],
    ];
    let distributions = fields![
        2,
        fields![4u8, 0u8, 2u16, [0u8, 1, 0, 0], 7, 0.5, [1u8, 0, 0, 0], 9.0, 0],
        fields![5u8, 0u8, 2u16, [0u8; 4], 0, 1, [0u8; 4], 4, 1],
    ];
    let steppers = fields![
        2,
        fields![5u16, 2u8, 0u8, 0.0, 2.0, 5u8, 1u16],
        fields![5u16, 2u8, 0u8, -9.0, 9.0, 2u8, [0.0, 3.0, 6.0, 0.0]],
    ];
    let (instances, exports) = (fields![1, 5, ROOT], fields![1, 0, 4, 4u16, 0u16, 3, [ROOT, 0, ROOT]]);
    let debug = fields![3, "lines of another shape"];
    let sections = [meta, constants, code, debug, instances, descriptors(), lists, samplers, distributions, exports];
    (1..).zip(sections).chain([(11, steppers)]).collect()
}

fn load(file: &[u8]) -> Result<Module, String> {
    let module = read(file).map_err(|error| error.to_string())?;
    validate(module.clone()).map(|_| module).map_err(|error| error.to_string())
}

fn drawing(draw: &str) -> Rendering {
    render(load(&plain(&every_section(draw))).unwrap())
}

#[track_caller]
fn check_refused(file: &[u8], expected: &str) {
    let message = load(file).map(|_| ()).expect_err(expected);
    assert!(message.contains(expected), "`{message}` does not say `{expected}`");
}

const DRAW_PART: &str = "13:2 10:0 11:2 11:0 A0.1:0";

#[test]
fn declarations_are_read_from_their_fields() {
    let module = load(&plain(&every_section(""))).unwrap();
    let Module { root, parts, .. } = &module;
    assert_eq!((root.width, root.height, root.origin, module.fuel), (4, 2, Vec2::new(1.5, -2.0), 1000));
    let emission = Emission { color: Color([1, 2, 3, 4]), centre: Vec2::new(5.0, 6.0), radius: Float(7.0) };
    assert_eq!(module.emission, Some(emission));
    let inputs: Vec<_> = root.inputs.iter().map(|input| (input.name.as_str(), input.default)).collect();
    let tint = Uniform::Color(Color([0x10, 0x20, 0x30, 0x80]));
    assert_eq!(inputs, [("tint", tint), ("gain", Uniform::F32(Float(0.25))), ("count", Uniform::U32(1))]);
    assert_eq!(root.outputs[4], output("layer", OutputKind::Rect, true));
    assert_eq!(parts[0].instance, Some(Instance { name: "año".into(), parent: None }));
    assert_eq!(module.exports, [Export { name: "layer".into(), kind: Resource::Mask, owner: Some(0) }]);
    assert!(module.files.is_empty() && module.functions[2].name.is_none());
}

#[test]
fn pools_parts_and_exports_run() {
    let rendering = drawing(&format!("{DRAW_PART} D4:0 13:0 D0:2 B5:0 12:0 BB 98:6 92:2"));
    assert_eq!(pixels(&rendering), [0xffffffff, 0, 0x10203080, 0, 0, 0, 0, 0]);
    assert_eq!(rendering.outputs[2].shapes, [Shape::Circle([2.0, 0.0, 3.0])]);

    for (draw, expected) in [
        ("B5:1 10:1 B9:2 BF:1 4D", 7.0),
        ("C1:1 BF:1 4D", -4.0),
        ("C1:2 10:2 C0:1 BA:9 4D", 2.0),
        ("DC:0 10:3 DB:5 08:2", 1.0),
        ("B5:3 10:0 B9:8 10:3 DB:5 08:2", 3.0),
        ("11:0 11:2 B5:2 10:0 B9:7 DA:5 10:3 DB:5 08:2", 1.0),
        ("11:0 11:4 B5:2 10:2 B9:7 DA:5 10:3 DB:5 08:2", 2.0),
        ("11:0 11:4 C2:1 DA:5 10:3 DB:5 08:2", 2.0),
        ("11:2 11:4 D9:5 10:3 DB:5 08:2", 3.0),
        ("11:4 D8:5 10:2 DB:5 08:2", 4.0),
        ("10:2 BC:1 BF:1 10:1 10:1 BD:1 BF:1 20 4D", 3.0),
        ("10:0 10:4 10:2 C3:4 10:1 11:0 C4:2 11:3 10:1 C4:1 C5 BE:1 BF:1 4D", 3.0),
        ("10:3 B6:6 11:4 B7:6 11:4 B7:6 11:2 B7:6 B8:6 D6:6 D7:6 08:2", 4.0),
        ("01 02 10:1 07:1 06:0 05 05 10:0 03 09 04 11:1 17 40 15:1 16 05 13:1", 2.0),
    ] {
        let rendering = drawing(&format!("{draw} 11:0 90:0"));
        assert_eq!(rendering.outputs[0].shapes, [Shape::Point([expected, 0.0])], "{draw}");
    }
}

#[test]
fn each_kind_of_output_has_its_opcode() {
    let writes = "11:1 11:2 90:0 11:1 11:2 11:3 11:4 91:1 11:1 11:2 11:3 92:2";
    let appends = "11:1 11:2 93:3 11:1 11:2 11:3 11:4 94:4 11:1 11:2 11:3 95:5";
    let rendering = drawing(&format!("{writes} {appends} ").repeat(2));
    let shapes = [Shape::Point([1.0, 2.0]), Shape::Rect([1.0, 2.0, 3.0, 4.0]), Shape::Circle([1.0, 2.0, 3.0])];
    for (slot, output) in rendering.outputs[..6].iter().enumerate() {
        assert_eq!(output.shapes, vec![shapes[slot % 3]; 1 + slot / 3]);
    }
}

#[test]
fn every_plain_opcode_has_its_number_and_its_types_and_runs() {
    let push = |(position, ty): (usize, char)| match ty {
        'i' => format!("10:{} ", position.min(3) + 1),
        'f' => format!("11:{} ", position.min(3) + 1),
        'c' => "12:0 ".into(),
        'v' => "11:1 11:2 5B ".into(),
        'd' => "C2:1 ".into(),
        'l' => "13:5 ".into(),
        _ => "13:5 C8 ".into(),
    };
    let store = |ty| format!("14:{} ", "cfivdlm".find(ty).unwrap());
    for Opcode { number, mnemonic, pops, pushes } in plain_opcodes() {
        let before = format!("10:0 60 C6:5 05 {}", pops.char_indices().map(push).collect::<String>());
        let after: String = pushes.chars().map(store).collect();
        let module = load(&plain(&every_section(&format!("{before} {number} {after}")))).expect(mnemonic);
        assert_eq!(module.functions[0].code[stream(&before).len() / 4].mnemonic(), mnemonic);
        attempt(module, &Invocation::default()).expect(mnemonic);
    }
}

#[test]
fn opcodes_that_source_has_no_word_for_compute_what_they_say() {
    for (text, expected) in [
        ("-7 2 i32.div_u", 2_147_483_644),
        ("-7 2 i32.rem_u", 1),
        ("-8 33 i32.shr_s", -4),
        ("-1 1 i32.lt_u", 0),
        ("-1 1 i32.gt_u", 1),
        ("-1 1 i32.le_u", 0),
        ("-1 -1 i32.ge_u", 1),
    ] {
        assert_eq!(evaluate(text), Ok(Value::I32(expected)), "{text}");
        let rendering = draw(1, 1, &format!("{text} {expected} i32.eq i32.to.f32 0.0 out.list.point:0"));
        assert_eq!(points(&rendering), [[1.0, 0.0]], "{text}");
    }
}

#[test]
fn order_padding_debug_data_and_compression_change_nothing() {
    let mut sections = every_section(DRAW_PART);
    let expected = load(&plain(&sections));
    assert!(expected.is_ok());
    sections.reverse();
    for _ in 0..sections.len() {
        sections.rotate_left(1);
        let mut file = plain(&sections);
        assert_eq!(load(&file), expected);
        assert_eq!(load(&compressed(&file)), expected);
        file.resize(file.len().next_multiple_of(4), 0);
        assert_eq!(load(&file), expected);
    }
    for debug in [vec![], b"retablo\0".to_vec(), fields![*b"retablo\0", 2, [0; 6]]] {
        sections.retain(|(id, _)| *id != 4);
        assert_eq!(load(&plain(&sections)), expected);
        sections.insert(0, (4, debug));
        assert_eq!(load(&plain(&sections)), expected);
    }
}

#[test]
fn version_1_of_our_debug_section_is_read_for_ever() {
    let mut sections = every_section("00 00");
    let (files, lines, digests) = (fields![1, "a.ips"], fields![1, 3, [0, 10, 25]], fields![1, 7u64]);
    let spans = fields![fields![2, [0, 10, 12], [u32::MAX, 0, 0]], 0, 0];
    sections[3].1 = fields![*b"retablo\0", 1, files, lines, digests, spans];
    let module = load(&plain(&sections)).unwrap();
    let span = Span { file: 0, start: 10, end: 12 };
    assert_eq!((&module.files[..], &module.digests[..]), (&["a.ips".to_owned()][..], &[7][..]));
    assert_eq!(module.functions[0].spans, [Some(span), None]);
    let line = |start| module.line(Span { start, ..span });
    assert_eq!([0, 9, 10, 24, 25, 99].map(line), [1, 1, 2, 2, 3, 3].map(Some));
    assert_eq!(module.line(Span { file: 1, ..span }), None);

    let written = write(&validate(module).unwrap(), WriteOptions { debug: true, compress: false });
    assert_eq!(sections_of(&written)[3], sections[3]);
}

/// One pixel and no code, with one more section.
fn smallest_with(id: u32, contents: Vec<u8>) -> Vec<u8> {
    let mut sections = vec![
        (1, fields![1, 1, 0.0, 0.0, 1u64, [0u8; 8], 0u16, 0u16]),
        (2, fields![1, "draw", 0, 0, 0]),
        (3, fields![1, 0, 0, 0, [0u16; 3], 0]),
        (6, descriptors()),
    ];
    sections.retain(|(other, _)| *other != id);
    sections.push((id, contents));
    plain(&sections)
}

#[test]
fn optional_sections_may_be_empty_and_pools_may_repeat_themselves() {
    for id in [5, 6, 7, 8, 9, 11] {
        assert_eq!(render(load(&smallest_with(id, fields![0])).unwrap()).fuel_used, 0);
    }
    let twice = |entry: Vec<u8>| fields![2, entry.clone(), entry];
    assert_eq!(load(&smallest_with(8, twice(fields![1u16, 0u16, 5]))).unwrap().pools.samplers.len(), 2);
    assert_eq!(load(&smallest_with(7, twice(fields![2u16, 0u16]))).unwrap().pools.lists.len(), 2);
    assert!(load(&smallest_with(2, fields![2, "draw", "draw", twice(fields![1]), 0, 0])).is_ok());
}

#[test]
fn an_unused_operand_is_ignored_only_by_the_older_instructions() {
    assert_eq!(drawing("00:9 10:1 2D:9 16:9 B5:0 12:0 BB:9").image, drawing("B5:0 12:0 BB").image);
    for opcode in ["C5", "C8", "C9", "CA", "CB", "CC", "CD", "CE", "CF", "D1", "DD", "DE"] {
        check_refused(&plain(&every_section(&format!("09 {opcode}:1"))), "an operand does not fit");
    }
}

#[test]
fn a_bad_instruction_is_refused_even_where_it_cannot_run() {
    for (instruction, expected) in [
        ("0A", "an opcode is unknown (in the code section"),
        ("DF", "an opcode is newer than 0.7.1"),
        ("00.1", "an aux byte is not zero"),
        ("C7.1", "an aux byte is not zero"),
        ("10:5", "past the end of its table"),
        ("11:5", "past the end of its table"),
        ("12:1", "past the end of its table"),
        ("A0.8:0", "transform is not from 0 to 7"),
        ("C6.3:5 05", "blend mode is not from 0 to 2"),
        ("C7:3", "blend mode is not from 0 to 2"),
        ("D0:257", "blend mode is not from 0 to 2"),
        ("B6:1", "an operand does not fit"),
        ("BF:5", "an operand does not fit"),
        ("DB:1", "an operand does not fit"),
        ("C3:3", "an operand does not fit"),
        ("C3:260", "an operand does not fit"),
        ("C4:4", "an operand does not fit"),
        ("D7:7", "`list.sort` orders only scalars"),
        ("08:3", "`call` names something that does not exist"),
        ("A0:1", "`part.draw` names something that does not exist"),
        ("B5:4", "`const.list` names something"),
        ("C1:3", "`const.sampler` names something"),
        ("C2:2", "`const.distribution` names something"),
        ("DC:2", "`const.stepper` names something"),
        ("90:7", "`out.point` names something"),
        ("96:6", "`part.get.point` names an output of another kind"),
        ("97:1", "`part.get.rect` names an output of the root"),
        ("D3:0", "`out.layer` names an output of another kind"),
        ("D5:0", "`part.get.layer` names an output of another kind"),
        ("D2:0", "`out.mask` reaches into another asset"),
        ("08:1", "`call` reaches into another asset"),
    ] {
        check_refused(&plain(&every_section(&format!("09 {instruction}"))), expected);
    }
}

#[test]
fn a_bad_table_is_refused_even_if_nothing_uses_it() {
    let meta = |size: u32, fuel: u64, flags: u16, rest| fields![size, 1, 0.0, 0.0, fuel, flags, [0u8; 6], rest];
    let point = |key: i32, value: f32| fields![[0u8, 1, 0, 0], key, value];
    for (id, contents, expected) in [
        (1, meta(0, 1, 0, fields![0]), "at least 1x1"),
        (1, meta(16_385, 1, 0, fields![0]), "the limit is 16384"),
        (1, meta(1, 0, 0, fields![0]), "the fuel budget is zero"),
        (1, meta(1, 1, 2, fields![0]), "unknown flags (in the meta section"),
        (1, meta(1, 1, 256, fields![0]), "a reserved field is not zero"),
        (1, meta(1, 1, 0, fields![1u16, 3u8, 0, 0, 0u16]), "an input is of an unknown type"),
        (1, meta(1, 1, 0, fields![1u16, 2u8, 0, 0, 0u16]), "a `draw` must take its asset's inputs"),
        (1, meta(1, 1, 0, fields![0u16, 1u16, [3u8, 0, 0, 0], 0]), "no point, rect or circle"),
        (1, meta(1, 1, 0, fields![0u16, 1u16, [0u8, 2, 0, 0], 0]), "list flag is neither 0 nor 1"),
        (1, meta(1, 1, 0, fields![0u16, 1u16, [0u8; 4], 1]), "past the end of its table"),
        (2, fields![2, "draw", 1, 0xffu8, 0, 0, 0], "a name is not UTF-8"),
        (2, fields![1, "main", 0, 0, 0], "the first function must be `draw`"),
        (3, fields![0, 0], "the first function must be `draw`"),
        (3, fields![1, 0, 4, 0, [0u16; 3], 0], "not laid end to end"),
        (3, fields![1, 0, 0, 2, [0u16; 3], 0u16, 0], "not laid end to end"),
        (3, fields![1, 0, 0, 0, [0u16, 0, 1], 5u8, 0], "a variable is of an unknown type"),
        (3, fields![1, 0, 0, 0, [0u16; 3], 1, 1, 1, 1, 0.0, 0.0, 0], "a function that does not exist"),
        (5, fields![1, 0, ROOT], "two sections disagree on a count (in the parts section"),
        (6, fields![2, [5u8, 0, 0, 0, 5, 0, 0, 0]], "a type is described twice"),
        (6, fields![2, [5u8, DESCRIBED, 1, 0, 10, 0, 0, 0]], "past the end of its table"),
        (6, fields![2, [5u8, 0, 0, 0, 5, DESCRIBED, 0, 0]], "a type descriptor has no meaning"),
        (6, fields![2, [12u8, 8, 0, 0, 5, DESCRIBED, 0, 0]], "a type descriptor has no meaning"),
        (6, fields![1, [10u8, 4, 0, 0]], "a type descriptor has no meaning"),
        (6, fields![1, [13u8, 8, 1, 0]], "a type descriptor has no meaning"),
        (6, fields![1, [11u8, 0, 0, 0]], "a type descriptor has no meaning"),
        (7, fields![1, 1u16, 0u16], "a constant list has another type"),
        (7, fields![1, 9u16, 257u16, [0; 257]], "more entries than its limit"),
        (7, fields![1, 7u16, 1u16, 0u8, [0.0; 4]], "an unknown family"),
        (7, fields![1, 7u16, 1u16, 1u8, [0.0; 4]], "a finite sigma > 0"),
        (7, fields![1, 2u16, 1u16, 0u16], "past the end of its table (in the collections section"),
        (8, fields![1, 5u16, 0u16, 0], "a constant sampler has another type"),
        (8, fields![1, 1u16, 3u16, 0], "an unknown mode"),
        (8, fields![1, 1u16, 1u16, 2, 1], "lower bound exceeds the upper bound"),
        (9, fields![1, 3u16, 1u16, point(0, 1.0)], "an unknown family"),
        (9, fields![1, 4u16, 0u16], "weighted needs between 1 and 256 points"),
        (9, fields![1, 5u16, 1u16, point(0, 1.0)], "density needs between 2 and 256 points"),
        (9, fields![1, 4u16, 2u16, point(0, 1.0), point(0, 1.0)], "strictly increasing"),
        (9, fields![1, 4u16, 1u16, point(0, 0.0)], "a positive total mass"),
        (9, fields![1, 4u16, 1u16, [2u8, 0, 0, 0], 0, 1], "neither i32 nor f32"),
        (10, fields![0, 1, ROOT], "the section of exports has none"),
        (10, fields![1, ROOT, 0, 0u16, 0u16, 1, ROOT], "neither a layer nor a mask"),
        (10, fields![1, 0, 0, 3u16, 0u16, 1, ROOT], "an owner is not a part"),
        (10, fields![1, ROOT, 0, 3u16, 0u16, 0], "two sections disagree on a count"),
        (11, fields![1, 5u16, 0u16, f32::NAN], "bounds must be finite"),
        (12, fields![0], "a section is of an unknown kind"),
        (0, fields![0], "a section is of an unknown kind"),
    ] {
        check_refused(&smallest_with(id, contents), expected);
    }
}

#[test]
fn a_section_is_whole_and_has_nothing_left_over() {
    let whole = every_section(DRAW_PART);
    for (index, (_, contents)) in whole.iter().enumerate().filter(|(_, (id, _))| *id != 4) {
        for length in (0..contents.len()).chain([contents.len() + 1]) {
            let mut sections = whole.clone();
            sections[index].1.resize(length, 0);
            check_refused(&plain(&sections), if length < contents.len() { "cut short" } else { "bytes left over" });
        }
    }
    for (index, name) in ["meta", "const", "code"].into_iter().enumerate() {
        let mut sections = whole.clone();
        sections.remove(index);
        check_refused(&plain(&sections), &format!("the {name} section is missing"));
    }
    check_refused(&fields![plain(&whole), 0], "bytes after the last section");
    check_refused(&fields![plain(&whole), b'\n'], "bytes after the last section");
}

#[test]
fn an_envelope_holds_exactly_one_plain_file() {
    let file = plain(&every_section(""));
    let packed = compressed(&file);
    for length in 0..packed.len() {
        assert!(read(&packed[..length]).is_err());
    }
    check_refused(&compressed(&packed), "the two headers disagree");
    check_refused(&fields![packed.clone(), packed[24..].to_vec()], "the compressed data is damaged");
    let with_dictionary = fields![packed[..24].to_vec(), [0x78u8, 0x20], 1, packed[26..].to_vec()];
    check_refused(&with_dictionary, "the compressed data is damaged");
    let with_size = |size: usize| fields![packed[..20].to_vec(), size as u32, packed[24..].to_vec()];
    check_refused(&with_size(file.len() - 1), "the compressed data is damaged");
    check_refused(&with_size(file.len() + 1), "the compressed data is damaged");
    check_refused(&with_size(20), "too small for the sections");
}

#[test]
fn another_version_is_told_from_damage() {
    let patched = |offset: usize, byte| {
        let mut file = plain(&every_section(""));
        file[offset] = byte;
        read(&file).unwrap_err().other_version
    };
    assert_eq!([(6, 6), (8, 5), (20, 12)].map(|(offset, byte)| patched(offset, byte)), [true; 3]);
    assert_eq!([(0, 0), (12, 0), (16, 1)].map(|(offset, byte)| patched(offset, byte)), [false; 3]);
    assert_eq!(["DF", "0A"].map(|draw| read(&plain(&every_section(draw))).unwrap_err().other_version), [true, false]);
}
