//! What Zed does with this folder when it installs it, short of WebAssembly: it reads the manifest,
//! fetches and compiles each grammar, and loads the queries.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libloading::Library;
use tempfile::TempDir;
use toml::{Table, Value};
use tree_sitter::{Language, Parser, Query, QueryCursor, StreamingIterator};
use tree_sitter_language::LanguageFn;
use zed_extension_api::serde_json;

const LANGUAGES: [&str; 3] = ["ips", "motion", "mesa"];

/// Each query, and the captures without which Zed passes it over.
const QUERIES: [(&str, &[&str]); 5] = [
    ("highlights", &["comment", "keyword", "string"]),
    ("outline", &["item", "name"]),
    ("indents", &["indent"]),
    ("brackets", &["open", "close"]),
    ("overrides", &["string"]),
];

struct Checkout {
    extension: PathBuf,
    _owner: TempDir,
}

impl Checkout {
    fn new() -> Self {
        let owner = tempfile::tempdir().unwrap();
        let root = owner.path().join("Mi película [v2] #1 100%25");
        run(Command::new("bash").arg("tests/checkout.sh").arg(&root));
        Self { extension: root.join("zed-extension"), _owner: owner }
    }

    fn prepare(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.extension.join("prepare.sh"));
        command.args(arguments);
        command
    }

    fn manifest(&self) -> Table {
        table(&self.extension.join("extension.toml"))
    }
}

#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn git(folder: &Path, arguments: &[&str]) -> String {
    run(Command::new("git").args(arguments).current_dir(folder))
}

fn table(path: &Path) -> Table {
    fs::read_to_string(path).unwrap().parse().unwrap()
}

fn fetch_and_compile(extension: &Path, name: &str, entry: &Value) -> Language {
    let [repository, rev, path] = ["repository", "rev", "path"].map(|key| entry[key].as_str().unwrap());
    let clone = extension.join("grammars").join(name);
    fs::create_dir_all(&clone).unwrap();
    git(&clone, &["init"]);
    git(&clone, &["remote", "add", "origin", repository]);
    git(&clone, &["fetch", "--depth", "1", "origin", rev]);
    git(&clone, &["checkout", rev]);

    let (sources, compiled) = (clone.join(path).join("src"), clone.with_extension("so"));
    let scanner = Some(sources.join("scanner.c")).filter(|scanner| scanner.exists());
    let mut compiler = Command::new("cc");
    compiler.args(["-fPIC", "-shared", "-o"]).arg(&compiled).arg("-I").arg(&sources);
    run(compiler.arg(sources.join("parser.c")).args(scanner));
    // SAFETY: it is a parser that tree-sitter generated, and it is never unloaded.
    unsafe {
        let library = Box::leak(Box::new(Library::new(&compiled).unwrap()));
        LanguageFn::from_raw(*library.get(format!("tree_sitter_{name}").as_bytes()).unwrap()).into()
    }
}

fn a_fixture(name: &str) -> String {
    let paths = fs::read_dir(Path::new("../fixtures").join(name)).unwrap().map(|entry| entry.unwrap().path());
    fs::read_to_string(paths.filter(|path| path.extension() == Some(name.as_ref())).max().unwrap()).unwrap()
}

#[test]
fn the_manifest_gives_grammars_that_load_their_queries() {
    let checkout = Checkout::new();
    run(&mut checkout.prepare(&[]));
    let manifest = checkout.manifest();
    let server = &manifest["language_servers"]["retablo"];
    assert_eq!(manifest["version"], table("../Cargo.toml".as_ref())["workspace"]["package"]["version"]);
    for name in LANGUAGES {
        let folder = checkout.extension.join("languages").join(name);
        let config = table(&folder.join("config.toml"));
        assert!(server["languages"].as_array().unwrap().contains(&config["name"]));
        assert_eq!(server["language_ids"][config["name"].as_str().unwrap()].as_str(), Some(name));

        let grammar = config["grammar"].as_str().unwrap();
        let language = fetch_and_compile(&checkout.extension, grammar, &manifest["grammars"][grammar]);
        let (mut parser, text) = (Parser::new(), a_fixture(name));
        parser.set_language(&language).unwrap();
        let tree = parser.parse(&text, None).unwrap();
        assert!(!tree.root_node().has_error(), "{name}");
        for (kind, needed) in QUERIES {
            let source = fs::read_to_string(folder.join(kind).with_extension("scm")).unwrap();
            let query = Query::new(&language, &source).unwrap_or_else(|error| panic!("{name}/{kind}: {error}"));
            for capture in needed {
                assert!(query.capture_names().contains(capture), "{name}/{kind} has no @{capture}");
            }
            let matches = QueryCursor::new().matches(&query, tree.root_node(), text.as_bytes()).count();
            assert!(matches > 0 || !["highlights", "outline"].contains(&kind), "{name}/{kind} finds nothing");
        }
    }
    assert_eq!(git(&checkout.extension, &["status", "--porcelain"]), "", "installing leaves the checkout clean");
}

#[test]
fn the_queries_are_those_of_the_commit_that_is_given() {
    let checkout = Checkout::new();
    let (extension, highlights) = (&checkout.extension, "../grammars/ips/queries/highlights.scm");
    let first = git(extension, &["rev-parse", "HEAD"]);
    fs::write(extension.join(highlights), "; A later version.\n").unwrap();
    git(extension, &["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-am", "Later"]);

    let repository = r#"ssh://example.invalid/a "b"\c"#;
    run(&mut checkout.prepare(&["--repository", repository, "--commit", "HEAD~1", "--grammars", "grammars/"]));
    let entry = &checkout.manifest()["grammars"]["ips"];
    let written = ["repository", "rev", "path"].map(|key| entry[key].as_str().unwrap());
    assert_eq!(written, [repository, &first, "grammars/ips"]);
    assert_eq!(fs::read(extension.join("languages/ips/highlights.scm")).unwrap(), fs::read(highlights).unwrap());

    for (arguments, says) in [
        (&["--commit", "nowhere"][..], "has no commit nowhere"),
        (&["--grammars", "docs"], "has no docs/ips/src/parser.c"),
        (&["--commit"], "needs a value"),
    ] {
        let refused = checkout.prepare(arguments).output().unwrap();
        assert!(refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains(says), "{says}");
        assert_eq!(&checkout.manifest()["grammars"]["ips"], entry);
    }
}

/// Zed pastes its own variables into the shell's line as they are, so a file's name could be run.
#[test]
fn a_task_gets_its_file_through_the_environment() {
    for name in LANGUAGES {
        let text = fs::read_to_string(format!("languages/{name}/tasks.json")).unwrap();
        let tasks: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
        let commands: Vec<&str> = tasks.iter().map(|task| task["command"].as_str().unwrap()).collect();
        for verb in ["preview", "render"] {
            let start = format!(r#"retablo {verb} "$RETABLO_FILE""#);
            assert!(commands.iter().any(|command| command.starts_with(&start)), "{name}: {verb}");
        }
        assert!(!commands.concat().contains("ZED_") && tasks.iter().all(|task| task["args"].is_null()), "{name}");
    }
}
