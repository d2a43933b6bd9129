//! Compiles a file for the preview, and runs it.

use std::sync::Arc;

use retablo_base::{
    Cancel, Cancelled, Db, Diagnostic, File, FrameRequest, Picture, Run, RunError, RunOptions, Size, Still, Summary,
    Work, suggest,
};
use retablo_iprop::{self as iprop, Color, Float, Invalid, Invocation, OutputValue, Program, Shape, Uniform};
use serde_json::{Map, Value};

use crate::items::{Declares, items, summaries, summary};
use crate::lower::{self, range_of};
use crate::trap::SourceMap;
use crate::types::InputType;
use crate::{code, diagnostics, nearest, syntax};

/// A validated program, with what the format does not keep about its source.
pub struct Prop {
    pub program: Program,
    inputs: Vec<(String, InputType)>,
    map: SourceMap,
}

/// A file with no error of its own that still passes a limit once it is linked. Finding that out
/// takes lowering, which is kept off the path of every keystroke, so it is told when this runs.
struct Refused(Diagnostic);

pub fn work(db: &dyn Db, file: File) -> Option<Arc<dyn Work>> {
    Some(match compile(db, file)? {
        Ok(prop) => Arc::new(prop),
        Err(refusal) => Arc::new(Refused(*refusal)),
    })
}

/// `None` if the file has errors.
pub fn compile(db: &dyn Db, file: File) -> Option<Result<Prop, Box<Diagnostic>>> {
    if diagnostics::all(db, file).iter().any(Diagnostic::is_error) {
        return None;
    }
    let placed = &items(db, file).placed;
    let header = placed.iter().find(|placed| summary(db, placed.item).declares == Declares::Asset)?.name_range(db);
    let Some(lowered) = lower::lower(db, file) else {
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
        let inputs = options.inputs.iter().map(|(name, text)| Ok((name.clone(), self.input(name, text)?)));
        let invocation = Invocation {
            seed: options.seed.unwrap_or(0),
            inputs: inputs.collect::<Result<_, _>>().map_err(RunError::Usage)?,
            size: options.size.map(|size| (size.width, size.height)),
            ..Invocation::default()
        };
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
}

impl Prop {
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
        Summary::Still(Still { size: self.picture.size, fuel: self.fuel })
    }

    fn outputs(&self) -> Map<String, Value> {
        self.outputs.iter().map(|output| (self.prop.output_name(output), output_json(output))).collect()
    }

    fn frame(&self, _: FrameRequest, _: &Cancel) -> Result<Picture, Cancelled> {
        Ok(self.picture.clone())
    }
}
