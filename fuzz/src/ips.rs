//! The `.ips` parser, checker, formatters and compiler.

use retablo_base::testing::Project;
use retablo_base::{File, Language};
use retablo_iprop::{Program, WriteOptions, write};
use retablo_ips::{Ips, Optimization, compile};

use crate::{iprop, text};

const LEAF: &str =
    "asset Leaf { size 4x4 input color tint = #4a4 output point tip draw { rect(0, 0, 3, 2, tint) tip = {3, 1} } }";

pub fn check(bytes: &[u8]) {
    let project = &mut Project::default();
    project.write("leaf.ips", LEAF);
    let (text, formatted) = text::check(&Ips, project, &text::decode(bytes), built);
    assert_eq!(text::ink(&formatted), text::ink(&text), "formatting changes more than white space");

    let file = project.write("main.ips", &text);
    let programs = [Optimization::On, Optimization::Off].map(|optimization| program(project, file, optimization));
    if let [Some(optimized), Some(plain)] = &programs
        && let (Ok(one), Ok(other)) = (iprop::run_briefly(optimized), iprop::run_briefly(plain))
    {
        assert!((one.image, one.stream) == (other.image, other.stream), "optimizing changes the picture");
    }
    if let Some(canonical) = project.ask(|db| Ips.rewrites(db, file)).pop().map(|rewrite| rewrite.text) {
        let before = built(project, file);
        project.write("main.ips", &canonical);
        assert!(built(project, file) == before, "the canonical form is another program:\n{canonical}");
        assert_eq!(project.ask(|db| Ips.rewrites(db, file)), [], "the canonical form is not final");
        assert_eq!(project.ask(|db| Ips.format(db, file)), canonical, "the canonical form is not formatted");
    }
}

/// `None` if the source has errors or passes a limit.
fn program(project: &mut Project, file: File, optimization: Optimization) -> Option<Program> {
    let compiled = project.ask(|db| compile(db, file, optimization))?;
    let refused = |refusal: &retablo_base::Diagnostic| {
        assert_eq!(refusal.code, "IPS-LIMIT-001", "the validator refuses what the checker accepts: {refusal:?}");
    };
    compiled.inspect_err(|refusal| refused(refusal)).ok().map(|prop| prop.program)
}

fn built(project: &mut Project, file: File) -> Option<Vec<u8>> {
    Some(write(&program(project, file, Optimization::On)?, WriteOptions { debug: false, compress: false }))
}
