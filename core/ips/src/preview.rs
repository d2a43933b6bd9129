//! Compiles a file for the preview, and runs it.

use std::sync::Arc;

use retablo_base::{
    Cancel, Cancelled, Control, ControlKind, Controls, Db, Diagnostic, File, FrameRequest, Inspection, Picture, Run,
    RunError, RunOptions, Size, Still, Summary, Work, suggest,
};
use retablo_iprop::{self as iprop, Color, Float, Invalid, Invocation, OutputValue, Program, Shape, Uniform};
use serde_json::{Map, Value};

use crate::items::{Declares, items, summaries, summary};
use crate::lower::{self, Optimization, range_of};
use crate::trap::SourceMap;
use crate::types::InputType;
use crate::{code, diagnostics, inspection, nearest, syntax};

/// A validated program, with what the format does not keep about its source.
pub struct Prop {
    pub program: Program,
    inputs: Vec<(String, InputType)>,
    pub(crate) map: SourceMap,
}

/// A file with no error of its own that still passes a limit once it is linked. Finding that out
/// takes lowering, which is kept off the path of every keystroke, so it is told when this runs.
struct Refused(Diagnostic);

pub fn work(db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
    Some(match compile(db, file, Optimization::On)? {
        Ok(prop) => Arc::new(prop),
        Err(refusal) => Arc::new(Refused(*refusal)),
    })
}

/// `None` if the file has errors.
pub fn compile(db: &dyn Db, file: File, optimization: Optimization) -> Option<Result<Prop, Box<Diagnostic>>> {
    if diagnostics::all(db, file).iter().any(Diagnostic::is_error) {
        return None;
    }
    let placed = &items(db, file).placed;
    let header = placed.iter().find(|placed| summary(db, placed.item).declares == Declares::Asset)?.name_range(db);
    let Some(lowered) = lower::lower(db, file, optimization) else {
        let message = format!("the program needs more than {} instructions", iprop::limits::INSTRUCTIONS);
        return Some(Err(Box::new(Diagnostic::error(code::LIMIT, header, message))));
    };
    let inputs = summaries(db, file).iter().filter_map(|summary| match summary.declares {
        Declares::Input(ty) => Some((summary.name.clone(), ty?)),
        _ => None,
    });
    let map =
        SourceMap { paths: lowered.files.iter().map(|file| file.path(db).to_owned()).collect(), loops: lowered.loops };
    Some(match iprop::validate(lowered.module) {
        Ok(program) => Ok(Prop { program, inputs: inputs.collect(), map }),
        Err(Invalid { message, span, exceeds_limit, .. }) => {
            let range = span.filter(|span| span.file == 0).map_or(header, range_of);
            Err(Box::new(Diagnostic::error(if exceeds_limit { code::LIMIT } else { code::INVALID }, range, message)))
        }
    })
}

impl Work for Refused {
    fn run(self: Arc<Self>, _: &RunOptions, _: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        Err(RunError::Trap(Box::new(self.0.clone())))
    }
}

impl Work for Prop {
    fn run(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        let invocation = self.invocation(options)?;
        let module = self.program.module();
        let rendering = iprop::run(&self.program, &invocation, cancel.flag()).map_err(|error| match error {
            iprop::RunError::Invocation(reason) => RunError::Usage(reason),
            iprop::RunError::Trap(trap) => RunError::Trap(Box::new(self.map.warning(module, &trap, invocation.seed))),
            iprop::RunError::Cancelled => RunError::Cancelled,
        })?;
        let size = Size { width: rendering.image.width, height: rendering.image.height };
        let picture = Picture { size, rgba: rendering.image.rgba };
        Ok(Arc::new(Drawn { prop: self, picture, outputs: rendering.outputs, fuel: rendering.fuel_used }))
    }

    fn controls(&self) -> Option<Controls> {
        let module = self.program.module();
        let inputs = self.inputs.iter().zip(&module.root.inputs).map(|((name, ty), input)| {
            let (kind, default) = match input.default {
                Uniform::U32(bits) if *ty == InputType::I32 => (ControlKind::Signed, (bits as i32).to_string()),
                Uniform::U32(bits) => (ControlKind::Unsigned, bits.to_string()),
                Uniform::F32(Float(value)) => (ControlKind::Number, value.to_string()),
                Uniform::Color(Color(rgba)) => (ControlKind::Color, format!("#{:08x}", u32::from_be_bytes(rgba))),
            };
            Control { name: name.clone(), kind, default }
        });
        let fuel = module.fuel.min(iprop::limits::DECLARED_FUEL);
        Some(Controls { inputs: inputs.collect(), size: self.units(), fuel })
    }

    fn memory_bound(&self, options: &RunOptions) -> u64 {
        let Size { width, height } = options.size.unwrap_or(self.units());
        4 * u64::from(width) * u64::from(height) + iprop::limits::DATA_BYTES
    }

    fn inspect(
        self: Arc<Self>,
        options: &RunOptions,
        cancel: &Cancel,
    ) -> Result<Option<Arc<dyn Inspection>>, RunError> {
        let invocation = self.invocation(options)?;
        inspection::inspect(self, invocation, cancel)
    }

    fn compiled(&self) -> Option<Vec<u8>> {
        Some(iprop::write(&self.program, iprop::WriteOptions { debug: false, compress: true }))
    }
}

impl Prop {
    fn invocation(&self, options: &RunOptions) -> Result<Invocation, RunError> {
        let inputs = options.inputs.iter().map(|(name, text)| Ok((name.clone(), self.input(name, text)?)));
        Ok(Invocation {
            seed: options.seed.unwrap_or(0),
            inputs: inputs.collect::<Result<_, _>>().map_err(RunError::Usage)?,
            size: options.size.map(|size| (size.width, size.height)),
            fuel: options.fuel,
        })
    }

    fn units(&self) -> Size {
        let root = &self.program.module().root;
        Size { width: root.width, height: root.height }
    }

    /// A part's output goes by its path of import names.
    fn output_name(&self, output: &OutputValue) -> String {
        match output.part.and_then(|part| self.program.module().parts[usize::from(part)].instance.as_ref()) {
            Some(instance) => format!("{}.{}", instance.name, output.name),
            None => output.name.clone(),
        }
    }

    fn input(&self, name: &str, text: &str) -> Result<Uniform, String> {
        let names = || self.inputs.iter().map(|(name, _)| name.as_str());
        let Some(&(_, ty)) = self.inputs.iter().find(|(declared, _)| declared == name) else {
            let advice = match suggest::nearest(name, names(), 2).first() {
                Some(near) => format!("did you mean `{}`?", near.word),
                None if self.inputs.is_empty() => "the asset declares none".to_owned(),
                None => format!("choose {}", nearest::one_of(names())),
            };
            return Err(format!("there is no input `{name}`; {advice}"));
        };
        parse_input(ty, text.trim()).ok_or_else(|| {
            let form = match ty {
                InputType::I32 => "a whole number from -2147483648 to 2147483647",
                InputType::U32 => "a whole number from 0 to 4294967295",
                InputType::F32 => "a finite number, such as 0.5",
                InputType::Color => "a color, such as #9dc or #99ddcc80",
            };
            format!("input `{name}` takes {form}, not `{text}`")
        })
    }
}

fn parse_input(ty: InputType, text: &str) -> Option<Uniform> {
    let whole =
        || text.strip_prefix("0x").map_or_else(|| text.parse::<i64>(), |digits| i64::from_str_radix(digits, 16)).ok();
    Some(match ty {
        InputType::U32 => Uniform::U32(whole()?.try_into().ok()?),
        // The original's tools spell a negative value as its unsigned bits, so both are taken.
        InputType::I32 => {
            Uniform::U32(whole().filter(|value| (i32::MIN.into()..=u32::MAX.into()).contains(value))? as u32)
        }
        InputType::F32 => Uniform::F32(Float(text.parse().ok().filter(|value: &f32| value.is_finite())?)),
        // A shell reads `#` as a comment, so it may be left out.
        InputType::Color => {
            Uniform::Color(Color(syntax::parse_color(&format!("#{}", text.strip_prefix('#').unwrap_or(text)))?))
        }
    })
}

/// An output that was never assigned is null, and so is a number that JSON cannot hold.
fn output_json(output: &OutputValue) -> Value {
    // Through its shortest spelling, so that 0.6 is not printed as 0.6000000238418579.
    let number = |value: &f32| serde_json::from_str(&value.to_string()).unwrap_or(Value::Null);
    let mut shapes = output.shapes.iter().map(|shape: &Shape| shape.components().iter().map(number).collect::<Value>());
    if output.is_list { shapes.collect() } else { shapes.next().unwrap_or(Value::Null) }
}

struct Drawn {
    prop: Arc<Prop>,
    picture: Picture,
    /// Not kept as JSON, which is ten times the size: a loop can write a million of them.
    outputs: Vec<OutputValue>,
    fuel: u64,
}

impl Run for Drawn {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn summary(&self) -> Summary {
        let origin = self.prop.program.module().root.origin;
        Summary::Still(Still {
            size: self.picture.size,
            fuel: self.fuel,
            units: self.prop.units(),
            origin: [origin.x, origin.y],
        })
    }

    fn outputs(&self) -> Map<String, Value> {
        self.outputs.iter().map(|output| (self.prop.output_name(output), output_json(output))).collect()
    }

    fn frame(&self, _: FrameRequest, _: &Cancel) -> Result<Picture, Cancelled> {
        Ok(self.picture.clone())
    }
}
