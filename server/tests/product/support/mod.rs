pub mod client;
pub mod http;
#[cfg(target_os = "linux")]
mod procfs;
pub mod samples;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

/// Only a hang ever reaches this.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A scratch project, in a folder whose name is as awkward as real ones are.
pub struct Folder {
    pub root: PathBuf,
    /// Set for each program that runs in it.
    pub environment: Vec<(&'static str, &'static str)>,
    _owner: TempDir,
}

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let owner = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(owner.path()).unwrap().join("Mi película [v2] #1 100%");
        fs::create_dir(&root).unwrap();
        Self { root, environment: Vec::new(), _owner: owner }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Copies in the showcase, with a folder for each language.
    pub fn add_fixtures(&self) {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fixtures");
        files_under(&fixtures).iter().for_each(|name| self.write(name, fs::read(fixtures.join(name)).unwrap()));
    }

    /// Writes the conformance cases of a portable format, and gives the codes that each must raise.
    pub fn add_cases(&self, format: &str) -> BTreeMap<String, Vec<String>> {
        let script = format!("{}/../conformance/{format}/cases.py", env!("CARGO_MANIFEST_DIR"));
        let ran = Command::new("python3").arg(script).arg(&self.root).output().expect("these tests need python3");
        serde_json::from_slice(&ran.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&ran.stderr)))
    }

    /// Those of its files, at any depth and in order.
    pub fn names(&self) -> Vec<String> {
        files_under(&self.root)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.root.join(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        Picture::decode(&self.bytes(name))
    }

    pub fn spawn(&self, arguments: &[&str], stderr: Stdio) -> Child {
        // `RETABLO` names another build to try, such as an optimized one for the soak.
        let mut command = Command::new(std::env::var_os("RETABLO").unwrap_or(env!("CARGO_BIN_EXE_retablo").into()));
        command.args(arguments).current_dir(&self.root).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        command.envs(self.environment.iter().copied()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, "")
    }

    /// Its arguments are parted at spaces.
    pub fn run_line(&self, line: &str) -> Ran {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    pub fn mesa(&self, line: &str) -> Ran {
        self.run_line(&format!("mesa {line}"))
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Ran {
        let mut child = self.spawn(arguments, Stdio::piped());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

fn files_under(root: &Path) -> Vec<String> {
    let files = WalkDir::new(root).sort_by_file_name().into_iter().flatten().filter(|entry| entry.path().is_file());
    files.map(|file| file.path().strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/")).collect()
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("no JSON in {:?}; {}", self.stdout, self.stderr))
    }

    #[track_caller]
    pub fn assert(&self, status: i32, says: &str) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(self.status == status && said.contains(says), "exit {}, saying:\n{said}", self.status);
    }
}

/// A process that ends with its test.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(PartialEq, Eq)]
pub struct Picture {
    pub size: (u32, u32),
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn decode(png: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut rgba).unwrap();
        assert_eq!(frame.color_type, png::ColorType::Rgba);
        Self { size: (frame.width, frame.height), rgba }
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(20));
    }
}
