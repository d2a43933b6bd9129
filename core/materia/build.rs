//! Embeds every materia and module, so that adding one is adding a file.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    let tables = [("MATERIAS", "materias"), ("MODULES", "modules")].map(|(name, folder)| table(name, folder));
    let output = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("library.rs");
    fs::write(output, tables.concat()).unwrap();
}

fn table(name: &str, folder: &str) -> String {
    println!("cargo::rerun-if-changed={folder}");
    let folder = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join(folder);
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wgsl"));
    paths.sort();
    let row = |path: &PathBuf| format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap());
    format!("const {name}: &[(&str, &str)] = &[{}];\n", paths.iter().map(row).collect::<String>())
}
