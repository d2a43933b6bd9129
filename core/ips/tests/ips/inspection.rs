//! From pixels to statements and back.

use std::sync::Arc;

use retablo_base::testing::Project;
use retablo_base::{Cancel, Inspection, Language, Place, Previewer, Reach, RunOptions, Size, TextSize};
use retablo_ips::Ips;

use crate::{SAMPLE, project};

const DOT: &str = "asset Dot {\n  size 2x1\n  draw {\n    pixel(0, 0, #0f0)\n    pixel(1, 0, #00f)\n  }\n}\n";
const PAIR: &str = "import dot from \"dot.ips\"\nasset Pair {\n  size 2x2\n  draw {\n    \
                    dot.draw(1, at = {0, 0}, mirror_x = true)\n  }\n}\n";

struct Inspected {
    text: String,
    record: Arc<dyn Inspection>,
    width: usize,
}

/// An asset of 4×2 with these members. It may draw `pair`, which draws `dot` mirrored.
fn inspect(members: &str) -> Inspected {
    inspect_with(members, &RunOptions::default())
}

fn inspect_with(members: &str, options: &RunOptions) -> Inspected {
    let mut project = Project::default();
    project.write("dot.ips", DOT);
    project.write("pair.ips", PAIR);
    let text = format!("import pair from \"pair.ips\"\nasset Main {{\nsize 4x2\n{members}\n}}\n");
    let file = project.write("main.ips", &text);
    let Some(work) = project.ask(|db| Ips.work(db, file)) else {
        panic!("{:?}", project.ask(|db| Ips.diagnostics(db, file)));
    };
    let record = work.inspect(options, &Cancel::default()).unwrap().unwrap();
    Inspected { text, record, width: options.size.map_or(4, |size| size.width as usize) }
}

impl Inspected {
    fn source(&self, place: &Place) -> &str {
        let text = match &place.path {
            None => &self.text,
            Some(path) if path.ends_with("dot.ips") => DOT,
            Some(_) => PAIR,
        };
        text[place.range].lines().next().unwrap()
    }

    /// Each painter's chain.
    fn click(&self, x: u32, y: u32) -> Vec<String> {
        let chain = |stroke| self.record.chain(stroke).iter().map(|place| self.source(place)).collect::<Vec<_>>();
        self.record.painters(x, y, &Cancel::default()).unwrap().into_iter().map(|s| chain(s).join(" < ")).collect()
    }

    fn rows(&self, symbols: impl Iterator<Item = char>) -> String {
        symbols.collect::<Vec<_>>().chunks(self.width).map(String::from_iter).collect::<Vec<_>>().join(" ")
    }

    /// With the cursor at the start of `needle`: `#` shows and `-` is covered.
    fn light(&self, needle: &str) -> Option<String> {
        let cursor = TextSize::new(self.text.find(needle).unwrap() as u32);
        let footprint = self.record.footprint(None, cursor, &Cancel::default()).unwrap()?;
        Some(self.rows(footprint.pixels.iter().map(|reach| match reach {
            Reach::Untouched => '.',
            Reach::Covered => '-',
            Reach::Shows => '#',
        })))
    }

    /// The picture after each stroke, by each pixel's strongest channel.
    fn steps(&self) -> Vec<String> {
        let symbol = |pixel: &[u8]| match pixel {
            [.., 0] => '.',
            _ => ['r', 'g', 'b'][(0..3).max_by_key(|&channel| pixel[channel]).unwrap()],
        };
        let picture = |stroke| self.record.after(stroke, &Cancel::default()).unwrap().rgba;
        (0..self.record.strokes()).map(|stroke| self.rows(picture(stroke).chunks(4).map(symbol))).collect()
    }

    fn spending(&self) -> Vec<(&str, u64)> {
        self.record.spending().iter().map(|(place, fuel)| (self.source(place), *fuel)).collect()
    }
}

#[test]
fn a_click_finds_the_statement_through_helpers_and_glazes() {
    let prop = inspect(
        "bar(y: i32) {\nrect(0, y, 3, 1, #f00)\n}\n\
         draw {\nbar(0)\nbar(1)\npixel(0, 0, #00f)\npixel(1, 0, #00ff0080)\npixel(3, 0, #ffffff80)\n}",
    );
    assert_eq!(prop.click(0, 0), ["pixel(0, 0, #00f)"]);
    assert_eq!(prop.click(1, 0), ["pixel(1, 0, #00ff0080)", "rect(0, y, 3, 1, #f00) < bar(0)"]);
    assert_eq!(prop.click(1, 1), ["rect(0, y, 3, 1, #f00) < bar(1)"]);
    // Translucent paint on nothing stays transparent, and the last two are off the picture.
    assert!([(3, 0), (4, 0), (0, 2)].iter().all(|&(x, y)| prop.click(x, y).is_empty()));

    assert_eq!(prop.light("bar(0)").unwrap(), "-##. ....");
    assert_eq!(prop.light("rect(").unwrap(), "-##. ###.");
    assert_eq!(prop.light("bar(y").unwrap(), "-##. ###.");
    assert_eq!(prop.light("pixel(3").unwrap(), "...- ....");
    assert_eq!(prop.light("size"), None);
}

#[test]
fn a_header_lights_its_whole_block_and_a_statement_that_never_paints_nothing() {
    let prop = inspect(
        "draw {\nfor x in 0..4 {\nodd = x % 2\nif (odd) {\npixel(x, 0, #f00)\n}\npixel(x, 1, #0f0)\n\
         if (x > 9) {\npixel(0, 0, #00f)\n}\n}\n}",
    );
    assert_eq!(prop.light("for x").unwrap(), ".#.# ####");
    assert_eq!(prop.light("if (odd").unwrap(), ".#.# ....");
    assert_eq!((prop.light("odd ="), prop.light("pixel(0, 0")), (None, None));
}

#[test]
fn paint_is_followed_through_turned_parts_in_other_files() {
    let prop = inspect("draw {\npair.draw(1, at = {2, 0}, rot = 90)\n}");
    let calls = "dot.draw(1, at = {0, 0}, mirror_x = true) < pair.draw(1, at = {2, 0}, rot = 90)";
    assert_eq!(prop.click(2, 0), [format!("pixel(0, 0, #0f0) < {calls}")]);
    assert_eq!(prop.click(2, 1), [format!("pixel(1, 0, #00f) < {calls}")]);
    assert_eq!(prop.light("pair.draw").unwrap(), "..#. ..#.");
    assert_eq!(prop.steps(), ["..g. ....", "..g. ..b."]);

    let Place { path, range } = prop.record.chain(1).remove(0);
    let footprint = prop.record.footprint(path.as_deref(), range.end(), &Cancel::default()).unwrap().unwrap();
    assert_eq!(footprint.place, Place { path, range });
    assert_eq!(footprint.pixels.iter().position(|&reach| reach == Reach::Shows), Some(6));
}

#[test]
fn a_layer_credits_the_strokes_inside_it_even_when_blurred() {
    let prop = inspect(
        "draw {\nlayer glow {\npixel(0, 0, #f00)\npixel(3, 0, #00f)\n}\n\
         surface.paint(glow.blur(0.45), blend = surface.source_over)\n}",
    );
    assert_eq!(prop.click(1, 0), ["pixel(0, 0, #f00)"]);
    assert_eq!(prop.click(2, 1), ["pixel(3, 0, #00f)"]);
    assert_eq!(prop.light("pixel(0").unwrap(), "##.. ##..");
    assert_eq!(prop.light("surface.paint").unwrap(), "#### ####");
    assert_eq!(prop.steps(), ["r... ....", "r..b ....", "rrbb rrbb"]);
}

#[test]
fn a_mask_credits_the_paint_and_its_shape_lights_what_it_let_through() {
    let prop = inspect(
        "draw {\nlayer shape {\npixel(0, 0, #f00)\n}\nmask hole = mask.from(shape)\n\
         surface.paint(mask.expand(hole, 1), #0f0)\nclip(mask.offset(hole, 3, 1)) {\nrect(0, 0, 4, 2, #00f)\n}\n}",
    );
    assert_eq!(prop.click(1, 0), ["surface.paint(mask.expand(hole, 1), #0f0)"]);
    assert_eq!(prop.click(3, 1), ["rect(0, 0, 4, 2, #00f)"]);
    assert_eq!(prop.light("rect(").unwrap(), ".... ...#");
    assert_eq!(prop.light("pixel(").unwrap(), "##.. #..#");
}

#[test]
fn a_stretched_picture_is_asked_in_its_own_pixels() {
    let options = RunOptions { size: Some(Size { width: 8, height: 2 }), ..RunOptions::default() };
    let prop = inspect_with("draw {\nrect(1, 0, 1, 1, #f00)\npixel(3, 1, #0f0)\n}", &options);
    assert_eq!(prop.light("rect(").unwrap(), "..##.... ........");
    assert_eq!(prop.click(6, 1), ["pixel(3, 1, #0f0)"]);
}

#[test]
fn weather_shares_only_the_pixels_that_it_changed() {
    let worn = (0..16).map(|seed| inspect(&format!("draw {{\nrect(0, 0, 4, 2, #688)\nweather({seed}, 40)\n}}")));
    let prop = worn.into_iter().find(|prop| prop.light("weather").unwrap() == "##.. ##..").unwrap();
    let picture = prop.record.after(1, &Cancel::default()).unwrap().rgba;
    assert!(picture[0] != 0x66 && picture[8] == 0x66);
    assert!(prop.click(0, 0)[0].starts_with("weather"));
    assert_eq!(prop.click(0, 0)[1..], prop.click(2, 0));
}

#[test]
fn stepping_stops_at_the_end_of_each_statements_strokes() {
    let prop = inspect("draw {\npixel(0, 1, #0f0)\nfor x in 0..4 {\npixel(x, 0, #f00)\n}\npixel(3, 1, #00f)\n}");
    let stops = |forwards| (0..6).map(|stroke| prop.record.next_statement(stroke, forwards)).collect::<Vec<_>>();
    assert_eq!(stops(true), [Some(4), Some(5), Some(5), Some(5), Some(5), None]);
    assert_eq!(stops(false), [None, Some(0), Some(0), Some(0), Some(0), Some(4)]);
    assert_eq!(prop.steps()[4], "rrrr g...");
}

#[test]
fn a_trapped_run_keeps_its_strokes_and_names_what_took_the_fuel() {
    let options = RunOptions { fuel: Some(1000), ..RunOptions::default() };
    let prop = inspect_with("draw {\nlayer open {\npixel(0, 0, #f00)\nrect(0, 0, 99, 99, #00f)\n}\n}", &options);
    assert_eq!(prop.click(0, 0), ["pixel(0, 0, #f00)"]);
    assert_eq!(prop.spending()[0].0, "rect(0, 0, 99, 99, #00f)");
    assert_eq!(prop.spending().iter().map(|(_, fuel)| fuel).sum::<u64>(), 1000);
}

#[test]
fn the_statements_fuel_sums_to_that_of_the_run() {
    let mut project = project();
    let file = project.write("main.ips", SAMPLE);
    let work = project.ask(|db| Ips.work(db, file)).unwrap();
    for seed in 0..8 {
        let options = RunOptions { seed: Some(seed), ..RunOptions::default() };
        let spending = work.clone().inspect(&options, &Cancel::default()).unwrap().unwrap().spending();
        assert!(spending.is_sorted_by(|a, b| a.1 >= b.1));
        let (report, _) = crate::run(SAMPLE, &options).unwrap();
        assert_eq!(spending.iter().map(|(_, fuel)| fuel).sum::<u64>(), report.fuel);
    }
}
