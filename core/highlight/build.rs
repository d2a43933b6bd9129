//! Compiles the committed parsers, so that a build needs a C compiler but not tree-sitter's generator.

use std::path::Path;

fn main() {
    for name in ["ips", "motion", "mesa"] {
        let folder = Path::new("../../grammars").join(name).join("src");
        println!("cargo::rerun-if-changed={}", folder.display());
        let files = ["parser.c", "scanner.c"].map(|file| folder.join(file));
        cc::Build::new()
            .std("c11")
            .flag_if_supported("-utf-8")
            .warnings(false)
            .include(&folder)
            .files(files.iter().filter(|file| file.exists()))
            .compile(&format!("tree-sitter-{name}"));
    }
}
