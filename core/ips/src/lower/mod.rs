//! From checked files to one module of bytecode.

mod expression;
mod function;
mod optimize;

use std::path::Path;

use retablo_base::{Db, File, TextRange};
use retablo_iprop::{
    Asset, Export, Input, Instance, Module, Output, OutputKind, Part, PoolBuilder, Resource, Span, Vec2, limits,
};
use rustc_hash::FxHashMap;

use self::function::Emitter;
use crate::check::{Meaning, check};
use crate::imports::{imports, shown};
use crate::items::{Declares, Placed, items, parse, summaries, summary};
use crate::syntax::ast::Declaration;
use crate::types::{OutputType, Type};

pub struct Lowered {
    pub module: Module,
    /// The file of each of [`Module::files`]; the first is the root's.
    pub files: Vec<File>,
    /// For each function, its loops: their instructions and the span of their head.
    pub loops: Vec<Vec<Loop>>,
    /// Every statement, blocks and all, and every helper and `draw`, by file and then by start.
    pub statements: Vec<Span>,
}

pub struct Loop {
    pub instructions: std::ops::Range<usize>,
    pub head: Span,
    pub is_counted: bool,
}

/// Neither choice changes a pixel, an output or a random draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Optimization {
    /// Folds constants, and leaves out what cannot run or is never used.
    On,
    /// Keeps every helper, statement and operation as it is written.
    Off,
}

/// Lowers a file that has no errors, nor any behind its imports. `None` if it is too large.
pub fn lower(db: &dyn Db, file: File, optimization: Optimization) -> Option<Lowered> {
    let mut linker = Linker {
        db,
        optimization,
        units: Vec::new(),
        files: Vec::new(),
        exports: Vec::new(),
        slots: 0,
        pools: PoolBuilder::default(),
        queue: Vec::new(),
        room: limits::INSTRUCTIONS,
    };
    linker.add_unit(file, None);
    let entries: Vec<u16> = (0..linker.units.len()).map(|unit| linker.function(unit, DRAW)).collect();
    if optimization == Optimization::Off {
        (0..linker.units.len()).for_each(|unit| linker.keep_helpers(unit));
    }
    let (mut functions, mut loops) = (Vec::new(), Vec::new());
    while let Some(&(unit, name)) = linker.queue.get(functions.len()) {
        db.unwind_if_revision_cancelled();
        let (function, own_loops) = Emitter::emit(&mut linker, unit, name);
        linker.room = linker.room.checked_sub(function.code.len())?;
        functions.push(function);
        loops.push(own_loops);
    }
    let Linker { units, files, exports, pools, .. } = linker;
    let mut assets = units.into_iter().zip(entries).map(|(unit, function)| Part {
        asset: unit.asset,
        function,
        instance: unit.instance,
    });
    let root = assets.next()?.asset;
    let names = files.iter().map(|other| shipped_name(other.path(db), file.path(db))).collect();
    let module = Module {
        root,
        parts: assets.collect(),
        functions,
        pools: pools.finish(),
        exports,
        fuel: limits::DEFAULT_FUEL,
        emission: None,
        files: names,
        lines: files.iter().map(|file| line_starts(file.text(db))).collect(),
        digests: Vec::new(),
    };
    let statements = files.iter().zip(0..).flat_map(|(&file, index)| statements(db, file, index)).collect();
    Some(Lowered { module, files, loops, statements })
}

/// A compiled file must not tell where it was built, even if a part is on another drive.
fn shipped_name(path: &Path, root: &Path) -> String {
    let name = shown(path, root);
    if Path::new(&name).is_absolute() { shown(path, path) } else { name }
}

fn line_starts(text: &str) -> Vec<u32> {
    std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect()
}

fn statements(db: &dyn Db, file: File, index: u32) -> Vec<Span> {
    let mut ranges = Vec::new();
    for placed in &items(db, file).placed {
        let parsed = parse(db, placed.item);
        if let Declaration::Function(function) = &parsed.declaration {
            ranges.push(TextRange::new(placed.range.start() + function.name.start(), placed.range.end()));
            ranges.extend(parsed.statements.iter().map(|range| range + placed.range.start()));
        }
    }
    ranges.sort_by_key(|range| range.start());
    ranges.into_iter().map(|range| Span { file: index, start: range.start().into(), end: range.end().into() }).collect()
}

/// The key of `draw` among a unit's functions, which is no helper's name.
const DRAW: &str = "";

struct Linker<'db> {
    db: &'db dyn Db,
    optimization: Optimization,
    /// The root, then the parts in the order of the module.
    units: Vec<Unit<'db>>,
    files: Vec<File>,
    exports: Vec<Export>,
    /// The geometry outputs numbered so far.
    slots: usize,
    pools: PoolBuilder,
    /// The functions that something calls, in the order of the module.
    queue: Vec<(usize, &'db str)>,
    /// How many more instructions may be emitted.
    room: usize,
}

/// One instance of an asset. A file that is imported twice is two.
struct Unit<'db> {
    file: File,
    file_index: u32,
    asset: Asset,
    instance: Option<Instance>,
    /// Each output's slot, or its export if it is a mask or a layer.
    outputs: FxHashMap<&'db str, (u16, OutputType)>,
    parts: FxHashMap<&'db str, usize>,
    bodies: FxHashMap<&'db str, Placed<'db>>,
    indices: FxHashMap<&'db str, u16>,
}

impl<'db> Linker<'db> {
    fn add_unit(&mut self, file: File, instance: Option<Instance>) -> usize {
        let position = self.units.len();
        let file_index = self.files.iter().position(|&other| other == file).unwrap_or_else(|| {
            self.files.push(file);
            self.files.len() - 1
        });
        let prefix = instance.as_ref().map_or(String::new(), |instance| format!("{}.", instance.name));
        let asset = Asset { width: 1, height: 1, origin: Vec2::default(), inputs: Vec::new(), outputs: Vec::new() };
        let (outputs, parts, bodies, indices) = Default::default();
        self.units.push(Unit { file, file_index: file_index as u32, asset, instance, outputs, parts, bodies, indices });
        for &placed in &items(self.db, file).placed {
            self.declare(position, placed);
        }
        for import in imports(self.db, file) {
            let part = self.add_unit(
                import.file,
                Some(Instance { name: format!("{prefix}{}", import.alias), parent: part_index(position) }),
            );
            self.units[position].parts.insert(import.alias, part);
        }
        position
    }

    fn declare(&mut self, position: usize, placed: Placed<'db>) {
        let unit = &mut self.units[position];
        let summary = summary(self.db, placed.item);
        let name = summary.name.as_str();
        match (&summary.declares, &check(self.db, unit.file, placed.item).meaning) {
            (_, &Meaning::Size(width, height)) => (unit.asset.width, unit.asset.height) = (width, height),
            (_, &Meaning::Origin(origin)) => unit.asset.origin = origin,
            (_, &Meaning::Default(default)) => unit.asset.inputs.push(Input { name: name.to_owned(), default }),
            (declares, Meaning::Body(_)) => {
                unit.bodies.insert(if *declares == Declares::Draw { DRAW } else { name }, placed);
            }
            (&Declares::Output(ty), _) => self.declare_output(position, name, ty),
            _ => {}
        }
    }

    fn declare_output(&mut self, position: usize, name: &'db str, ty: OutputType) {
        let unit = &mut self.units[position];
        let kind = match ty.value {
            Type::Vec2 => OutputKind::Point,
            Type::Rect => OutputKind::Rect,
            Type::Circle => OutputKind::Circle,
            resource => {
                let kind = if resource == Type::Mask { Resource::Mask } else { Resource::Layer };
                unit.outputs.insert(name, (operand(self.exports.len()), ty));
                return self.exports.push(Export { name: name.to_owned(), kind, owner: part_index(position) });
            }
        };
        unit.outputs.insert(name, (operand(self.slots), ty));
        unit.asset.outputs.push(Output { name: name.to_owned(), kind, is_list: ty.is_list });
        self.slots += 1;
    }

    /// Puts every helper in the queue, called or not.
    fn keep_helpers(&mut self, unit: usize) {
        for summary in summaries(self.db, self.units[unit].file) {
            if matches!(summary.declares, Declares::Helper(_)) {
                self.function(unit, &summary.name);
            }
        }
    }

    /// A function's index in the module. The first call of it puts it in the queue.
    fn function(&mut self, unit: usize, name: &'db str) -> u16 {
        *self.units[unit].indices.entry(name).or_insert_with(|| {
            self.queue.push((unit, name));
            operand(self.queue.len() - 1)
        })
    }
}

/// `None` for the root.
fn part_index(unit: usize) -> Option<u16> {
    unit.checked_sub(1).map(operand)
}

/// An index too large for an operand is also past a limit, which the validator reports.
fn operand(index: usize) -> u16 {
    u16::try_from(index).unwrap_or(u16::MAX)
}

pub fn range_of(span: Span) -> TextRange {
    TextRange::new(span.start.into(), span.end.into())
}
