//! Runs a prop, and tells what came of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use retablo_base::{
    Cancel, Cancelled, Controls, Diagnostic, FrameRequest, Inlay, Inspection, Picture, Run, RunError, RunOptions, Size,
    Still, Summary, Work,
};
use retablo_iprop::{self as iprop, Invocation, OutputValue, Trap, Uniform};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::Prop;
use crate::{inspection, trap};

impl Work for Prop {
    fn run(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Arc<dyn Run>, RunError> {
        let invocation = self.invocation(options)?;
        let rendering = iprop::run(&self.program, &invocation, cancel.flag()).map_err(|error| match error {
            iprop::RunError::Trap(trap) => RunError::Trap(Box::new(self.warning(&trap, invocation.seed))),
            other => super::refusal(other),
        })?;
        let size = Size { width: rendering.image.width, height: rendering.image.height };
        let picture = Picture { size, rgba: rendering.image.rgba };
        Ok(Arc::new(Drawn {
            prop: self,
            given: invocation.inputs,
            picture,
            outputs: rendering.outputs,
            fuel: rendering.fuel_used,
        }))
    }

    fn controls(&self) -> Option<Controls> {
        let module = self.program.module();
        let fuel = module.fuel.min(iprop::limits::DECLARED_FUEL);
        Some(Controls { inputs: self.input_controls(), size: self.units(), fuel })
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
        // Every answer of an inspection is a place in a source.
        if self.file.is_some() { Ok(None) } else { inspection::inspect(self, invocation, cancel) }
    }

    fn inlays(self: Arc<Self>, options: &RunOptions, cancel: &Cancel) -> Result<Vec<Inlay>, RunError> {
        let invocation = self.invocation(options)?;
        if self.file.is_some() { Ok(Vec::new()) } else { super::rolls::inlays(&self.program, &invocation, cancel) }
    }

    fn compiled(&self) -> Option<Vec<u8>> {
        let built = || iprop::write(&self.program, iprop::WriteOptions { debug: false, compress: true });
        Some(self.file.as_deref().map_or_else(built, <[u8]>::to_vec))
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

    /// A part's output goes by its path of import names, or by the part's number if the file has no such names.
    fn output_name(&self, output: &OutputValue) -> String {
        let Some(part) = output.part else { return output.name.clone() };
        match &self.program.module().parts[usize::from(part)].instance {
            Some(instance) => format!("{}.{}", instance.name, output.name),
            None => format!("{part}.{}", output.name),
        }
    }

    fn warning(&self, trap: &Trap, seed: u32) -> Diagnostic {
        let module = self.program.module();
        if self.file.is_some() {
            trap::without_source(module, trap, seed)
        } else {
            self.map.warning(module, trap, seed)
        }
    }
}

/// Each shape becomes JSON only as it is written. An output that was never assigned is null, and so
/// is a number that JSON cannot hold.
struct Shapes<'a>(&'a OutputValue);

impl Serialize for Shapes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Through its shortest spelling, so that 0.6 is not printed as 0.6000000238418579.
        let number = |value: &f32| serde_json::from_str(&value.to_string()).unwrap_or(Value::Null);
        let mut shapes = self.0.shapes.iter().map(|shape| shape.components().iter().map(number).collect::<Value>());
        if self.0.is_list { serializer.collect_seq(shapes) } else { shapes.next().serialize(serializer) }
    }
}

struct Drawn {
    prop: Arc<Prop>,
    given: Vec<(String, Uniform)>,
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

    fn inputs(&self) -> Map<String, Value> {
        self.prop.input_values(&self.given)
    }

    fn outputs(&self) -> Map<String, Value> {
        self.outputs.iter().map(|output| (self.prop.output_name(output), json!(Shapes(output)))).collect()
    }

    fn outputs_json(&self) -> String {
        let named: BTreeMap<_, _> =
            self.outputs.iter().map(|output| (self.prop.output_name(output), Shapes(output))).collect();
        serde_json::to_string(&named).expect("the keys are strings")
    }

    fn frame(&self, _: FrameRequest, _: &Cancel) -> Result<Picture, Cancelled> {
        Ok(self.picture.clone())
    }
}
