//! The contents of an `.iprop` file, with names, scalars and types resolved from their tables.

use crate::{Color, Float, Instr, Pools, Type, Vec2};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Module {
    pub root: Asset,
    /// One for each import alias, parents before their children. A file imported twice is two
    /// parts, each with its own functions.
    pub parts: Vec<Part>,
    /// The first is the root's `draw`, and must be so named.
    pub functions: Vec<Function>,
    pub pools: Pools,
    /// The `output mask` and `output layer` slots of all assets, numbered apart from geometry.
    pub exports: Vec<Export>,
    /// The budget of a run that names none: [`crate::limits::DEFAULT_FUEL`] from a compiler.
    pub fuel: u64,
    /// No source declares this; it is kept for files that have it.
    pub emission: Option<Emission>,
    /// Debug data: the names of the source files that [`Span::file`] counts.
    pub files: Vec<String>,
    /// Debug data: for each of `files`, the byte offset at which each of its lines starts. It may be empty.
    pub lines: Vec<Vec<u32>>,
    /// Debug data: for each of `files`, a digest of its text, which this crate only carries. It may be empty.
    pub digests: Vec<u64>,
}

impl Module {
    /// Every geometry output in slot order, with the part that owns it: the root's first, then each part's.
    pub fn output_slots(&self) -> impl Iterator<Item = (Option<u16>, &Output)> {
        let parts = self.parts.iter().zip(0..=u16::MAX).map(|(part, index)| (Some(index), &part.asset));
        let assets = std::iter::once((None, &self.root)).chain(parts);
        assets.flat_map(|(owner, asset)| asset.outputs.iter().map(move |output| (owner, output)))
    }

    /// Where an instruction came from, if the debug data says.
    pub fn span(&self, location: Location) -> Option<Span> {
        *self.functions.get(location.function)?.spans.get(location.instruction)?
    }

    /// The line on which a span starts, counted from 1, if the debug data says.
    pub fn line(&self, span: Span) -> Option<u32> {
        let starts = self.lines.get(span.file as usize)?;
        u32::try_from(starts.partition_point(|&start| start <= span.start)).ok().filter(|&line| line > 0)
    }
}

/// The canvas and the signature of the root or of a part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Asset {
    pub width: u32,
    pub height: u32,
    pub origin: Vec2,
    /// In order, the parameters of the asset's `draw`.
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub name: String,
    pub default: Uniform,
}

/// The value of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uniform {
    Color(Color),
    F32(Float),
    /// The bits of a source `u32` or `i32`: the format does not tell them apart.
    U32(u32),
}

impl Uniform {
    /// The type of its parameter.
    pub fn ty(self) -> Type {
        match self {
            Uniform::Color(_) => Type::Color,
            Uniform::F32(_) => Type::F32,
            Uniform::U32(_) => Type::I32,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Output {
    pub name: String,
    pub kind: OutputKind,
    pub is_list: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutputKind {
    Point,
    Rect,
    Circle,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub asset: Asset,
    /// Its `draw`.
    pub function: u16,
    /// A compiler gives every part one. Without them, outputs are turned but not placed (§10.7).
    pub instance: Option<Instance>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    /// The path of import aliases from the root, such as `hilt.grip`.
    pub name: String,
    /// The part that imports it, or `None` for the root.
    pub parent: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Export {
    pub name: String,
    pub kind: Resource,
    /// A part, or `None` for the root.
    pub owner: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Resource {
    Layer,
    Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emission {
    pub color: Color,
    pub centre: Vec2,
    pub radius: Float,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Function {
    pub name: Option<String>,
    /// The part that it belongs to, or `None` for the root. It counts only in a module with exports.
    pub owner: Option<u16>,
    /// The first locals.
    pub params: Vec<Type>,
    pub results: Vec<Type>,
    /// The locals after the parameters. They start as zero, or unassigned.
    pub locals: Vec<Type>,
    /// Needs no closing `End` or `Return`: running off the end returns what is on the stack.
    pub code: Vec<Instr>,
    /// Debug data: the source of each instruction, or nothing at all.
    pub spans: Vec<Option<Span>>,
}

impl Function {
    /// The type of a parameter or a local.
    pub(crate) fn local(&self, index: u16) -> Option<Type> {
        self.params.iter().chain(&self.locals).nth(index.into()).copied()
    }

    /// Appends an instruction and its source.
    pub fn push(&mut self, instr: Instr, span: Option<Span>) {
        self.code.push(instr);
        self.spans.push(span);
    }
}

/// A range of bytes in one of [`Module::files`]. This crate only carries it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

/// One instruction of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub function: usize,
    /// One past the last for a fault at the end of the function.
    pub instruction: usize,
}
