//! `retablo build`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{self, Component, Path, PathBuf};

use retablo_analysis::ipc::{Finding, Settings};
use retablo_analysis::{Document, LanguageId};

use super::ipc::{Compiler, destination};
use super::targets::{self, Target, cannot_write};
use super::{Exit, Failure, counted, lookalike, note};
use crate::disk;
use crate::live::{INTERNAL_ERROR, guarded};

const EXTENSION: &str = "iprop";
/// More than a person reads. `check --json` has them all.
const MOST_PER_PROP: usize = 100;

#[derive(clap::Args)]
pub struct Options {
    /// .ips files, or folders to search
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The .iprop of one file, or a folder that mirrors the sources' [default: beside each source]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Keep the map from instructions to the source, so that a trap names its line
    #[arg(long)]
    debug: bool,
    /// Do not optimize
    #[arg(long)]
    no_opt: bool,
    /// Do not compress
    #[arg(long)]
    no_compress: bool,
}

#[derive(Clone, Copy)]
enum Layout<'a> {
    Beside,
    File(&'a Path),
    Mirror(&'a Path),
}

struct Prop {
    /// As the user would write it.
    source: PathBuf,
    /// From the folder that was named, or just its name.
    inside: PathBuf,
}

struct Builder<'a> {
    compiler: Compiler,
    settings: Settings,
    layout: Layout<'a>,
    /// The source of each output so far.
    claimed: HashMap<PathBuf, PathBuf>,
    /// A part's error is told once, however many props import it.
    told: HashSet<Finding>,
    written: usize,
    unchanged: usize,
    failed: usize,
}

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let mut builder = Builder {
        compiler: Compiler::default(),
        settings: Settings { optimize: !options.no_opt, debug: options.debug, compress: !options.no_compress },
        layout: layout(options)?,
        claimed: HashMap::new(),
        told: HashSet::new(),
        written: 0,
        unchanged: 0,
        failed: 0,
    };
    let mut worst = Exit::Fine;
    for prop in options.paths.iter().flat_map(|path| props(path)) {
        let built = prop.and_then(|prop| {
            let failed = || Err(Failure(format!("{}: {INTERNAL_ERROR}", prop.source.display())));
            guarded(|| builder.build(&prop)).unwrap_or_else(failed)
        });
        let exit = built.unwrap_or_else(Failure::report);
        builder.failed += usize::from(exit != Exit::Fine);
        worst = worst.max(exit);
    }
    note(builder.summary());
    Ok(worst)
}

fn layout(options: &Options) -> Result<Layout<'_>, Failure> {
    let Some(output) = options.output.as_deref() else { return Ok(Layout::Beside) };
    let is_one_file = matches!(&options.paths[..], [only] if !only.is_dir());
    if output.is_dir() || output.to_string_lossy().ends_with(path::is_separator) {
        Ok(Layout::Mirror(output))
    } else if targets::has_extension(output, "png") {
        Err(cannot_write(output, "`build` writes a .iprop, and `render` a picture"))
    } else if is_one_file {
        Ok(Layout::File(output))
    } else if output.exists() || Document::from_path(output).is_some() {
        Err(Failure(format!("-o {} names one file, but several props need a folder", output.display())))
    } else {
        Ok(Layout::Mirror(output))
    }
}

fn is_prop(document: &Document) -> bool {
    document.language() == LanguageId::Ips && !document.is_binary()
}

fn props(path: &Path) -> Vec<Result<Prop, Failure>> {
    if !path.is_dir() {
        return vec![named(path)];
    }
    let root = match targets::absolute(path) {
        Ok(root) => root,
        Err(failure) => return vec![Err(failure)],
    };
    let contents = disk::search(&root);
    let found = contents.documents.iter().filter(|document| is_prop(document)).map(|document| {
        let inside = document.path().strip_prefix(&root).unwrap_or(document.path()).to_owned();
        Ok(Prop { source: path.strip_prefix(Component::CurDir).unwrap_or(path).join(&inside), inside })
    });
    let found: Vec<_> =
        found.chain(contents.failures.iter().map(|failure| Err(Failure(failure.to_string())))).collect();
    if found.is_empty() {
        note(format_args!("note: {} has no .ips files", path.display()));
    }
    found
}

fn named(path: &Path) -> Result<Prop, Failure> {
    let target = Target::named(path).ok().filter(|target| target.document.language() == LanguageId::Ips);
    match (target, path.file_name()) {
        (Some(target), Some(name)) => {
            target.source_only("build").map(|()| Prop { source: path.to_owned(), inside: name.into() })
        }
        _ if path.exists() => Err(Failure(format!("cannot build {}: it is not a .ips file", path.display()))),
        _ => Err(Failure(format!("cannot read {}: it does not exist", path.display()))),
    }
}

impl Builder<'_> {
    fn build(&mut self, Prop { source, inside }: &Prop) -> Result<Exit, Failure> {
        let output = match self.layout {
            Layout::Beside => source.with_extension(EXTENSION),
            Layout::File(file) => file.to_owned(),
            Layout::Mirror(folder) => folder.join(inside).with_extension(EXTENSION),
        };

        if let Some(earlier) = self.claimed.get(&destination::physical(&output)) {
            if destination::physical(earlier) == destination::physical(source) {
                return Ok(Exit::Fine);
            }
            let (earlier, source) = (earlier.display(), source.display());
            return Err(cannot_write(&output, format_args!("both {earlier} and {source} would go there")));
        }
        self.claimed.insert(destination::physical(&output), source.clone());
        let build = self.compiler.build(source, self.settings);
        if let Some(reason) = destination::binary_refusal(&output, &build.sources) {
            return Err(cannot_write(&output, reason));
        }
        let entry = &build.sources[0];
        if !self.compiler.has_read(entry) {
            self.compiler.tell(&build.findings[0]);
            lookalike::annotate(&source.to_string_lossy());
            return Ok(Exit::UsageOrIo);
        }
        let news = build.findings.iter().take(MOST_PER_PROP).filter(|&finding| self.told.insert(finding.clone()));
        news.for_each(|finding| self.compiler.tell(finding));
        let Some(bytes) = build.bytes else {
            if let Some(first) = build.findings.first().filter(|first| first.path != *entry) {
                let (name, part) = (source.display(), self.compiler.name(&first.path));
                note(format_args!("{name} is not built, since {part} has an error."));
            }
            return Ok(Exit::SourceErrors);
        };
        // An untouched file keeps its time, so a game's own build has nothing to redo.
        let has_length = fs::metadata(&output).is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
        if has_length && fs::read(&output).is_ok_and(|found| found == bytes) {
            self.unchanged += 1;
            return Ok(Exit::Fine);
        }
        if let (Layout::Mirror(_), Some(folder)) = (self.layout, output.parent()) {
            disk::create_folder(folder).map_err(|error| cannot_write(&output, error))?;
        }
        targets::write(&output, &bytes)?;
        self.written += 1;
        Ok(Exit::Fine)
    }

    fn summary(&self) -> String {
        let mut summary = format!("Built {}", counted(self.written + self.unchanged, "prop"));
        if self.unchanged > 0 {
            summary += &format!(" ({} unchanged)", self.unchanged);
        }
        if self.failed > 0 {
            summary += &format!("; {} failed", self.failed);
        }
        summary + "."
    }
}
