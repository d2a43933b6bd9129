//! A materia compiled for a device: its steps, its passes, and what each must be given.

use naga::valid::{Capabilities, GlobalUse, ValidationFlags, Validator};
use naga::{
    AddressSpace, ArraySize, GlobalVariable, ImageClass, ImageDimension, Module, ResourceBinding, ScalarKind,
    StorageFormat, TypeInner,
};
use wgpu::TextureFormat;

use super::{Failure, guard};
use crate::Materia;

/// The sampled texture of group 1 that is the materia's own input, and none of its pictures.
const ORIGINAL: &str = "original";

/// A software adapter keeps each on a stack of this process.
const VARIABLE_BYTES: u32 = 64 << 10;

pub struct Program {
    /// The entry points that write the next state, in the order of the text. One that writes `salida` is a pass too.
    pub steps: Vec<Entry>,
    /// All the others.
    pub passes: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub pipeline: wgpu::ComputePipeline,
    pub workgroup: [u32; 2],
    /// Only what it uses, which is what its pipeline's layout holds. In the order of the groups.
    pub bindings: Vec<(ResourceBinding, Role)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Sampler,
    Plano,
    Output,
    Original,
    Picture(usize),
    ScratchTexture(TextureFormat),
    /// An array with no length has an element for each pixel.
    ScratchBuffer {
        bytes: u32,
        bytes_a_pixel: u32,
    },
    State,
    NextState,
    Alarm,
}

impl Program {
    pub fn new(device: &wgpu::Device, materia: &Materia) -> Result<Self, Failure> {
        let wgsl = if materia.is_untried { guard::guarded(&materia.wgsl) } else { materia.wgsl.clone() };
        let module = naga::front::wgsl::parse_str(&wgsl).map_err(|error| Failure::rejected(&error))?;
        let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
        let info = info.map_err(|error| Failure::rejected(&error))?;
        if largest_variable(&module) > VARIABLE_BYTES {
            return Err(Failure::Rejected(format!("a variable is over {} KiB; use a buffer", VARIABLE_BYTES >> 10)));
        }
        if materia.is_untried && guard::inlined_size(&module) > guard::MOST_EXPRESSIONS {
            let most = guard::MOST_EXPRESSIONS;
            return Err(Failure::Rejected(format!("with every call inlined, a pass has over {most} expressions")));
        }
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(materia.name()), source });
        let mut program = Self { steps: Vec::new(), passes: Vec::new() };
        for (index, entry) in in_text_order(&module, &materia.wgsl) {
            let (mut bindings, mut is_step) = (Vec::new(), false);
            for (handle, variable) in module.global_variables.iter() {
                let usage = info.get_entry_point(index)[handle];
                if let Some(binding) = variable.binding.filter(|_| !usage.is_empty()) {
                    let role = role(&module, variable, binding)?;
                    is_step |= role == Role::NextState && usage.contains(GlobalUse::WRITE);
                    bindings.push((binding, role));
                }
            }
            bindings.sort_by_key(|&(binding, _)| binding);
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(&entry.name),
                layout: None,
                module: &shader,
                entry_point: Some(&entry.name),
                compilation_options: wgpu::PipelineCompilationOptions::default(),
                cache: None,
            });
            let workgroup = [0, 1].map(|axis| entry.workgroup_size[axis].max(1));
            let entry = Entry { pipeline, workgroup, bindings };
            program.steps.extend(is_step.then(|| entry.clone()));
            program.passes.extend((!is_step || entry.uses(|role| role == Role::Output)).then_some(entry));
        }
        Ok(program)
    }
}

impl Entry {
    pub fn uses(&self, is_it: impl Fn(Role) -> bool) -> bool {
        self.bindings.iter().any(|&(_, role)| is_it(role))
    }
}

/// The bytes of the largest of those that each invocation has to itself.
fn largest_variable(module: &Module) -> u32 {
    let entries = module.entry_points.iter().map(|entry| &entry.function);
    let functions = module.functions.iter().map(|(_, function)| function).chain(entries);
    let locals = functions.flat_map(|function| function.local_variables.iter().map(|(_, local)| local.ty));
    let privates = module.global_variables.iter().filter(|(_, global)| global.space == AddressSpace::Private);
    let types = locals.chain(privates.map(|(_, global)| global.ty));
    types.map(|ty| module.types[ty].inner.size(module.to_ctx())).max().unwrap_or(0)
}

/// naga orders declarations by what they depend on.
fn in_text_order<'a>(module: &'a Module, wgsl: &str) -> Vec<(usize, &'a naga::EntryPoint)> {
    let tokens = crate::syntax::tokens(wgsl);
    let mut entries: Vec<_> = module.entry_points.iter().enumerate().collect();
    entries.sort_by_cached_key(|(_, entry)| {
        tokens.windows(2).position(|pair| pair[0].text == "fn" && pair[1].text == entry.name)
    });
    entries
}

fn role(module: &Module, variable: &GlobalVariable, at: ResourceBinding) -> Result<Role, Failure> {
    let inner = &module.types[variable.ty].inner;
    let unknown = || {
        let name = variable.name.as_deref().unwrap_or_default();
        Failure::Rejected(format!("retablo has nothing of the type of `{name}` to bind"))
    };
    Ok(match (at.group, at.binding, inner) {
        (0, 0, _) => Role::Input,
        (0, 2, _) => Role::Plano,
        (0, 3, _) => Role::Output,
        (2, 0, _) => Role::State,
        (2, 1, _) => Role::NextState,
        (guard::GROUP, ..) => Role::Alarm,
        (.., TypeInner::Sampler { .. }) => Role::Sampler,
        (.., TypeInner::Image { dim, arrayed, class }) if !is_plain(*dim, *arrayed, *class) => return Err(unknown()),
        _ if is_picture(module, variable) => {
            let all = module.global_variables.iter().map(|(_, other)| other);
            Role::Picture(all.filter(|other| is_picture(module, other) && other.binding < Some(at)).count())
        }
        (.., TypeInner::Image { class: ImageClass::Sampled { .. }, .. }) => Role::Original,
        (.., TypeInner::Image { class: ImageClass::Storage { format, .. }, .. }) => {
            Role::ScratchTexture(texture_format(*format).ok_or_else(unknown)?)
        }
        _ if variable.space == AddressSpace::Handle => return Err(unknown()),
        _ => Role::ScratchBuffer { bytes: inner.size(module.to_ctx()), bytes_a_pixel: open_stride(module, inner) },
    })
}

/// Whether one of the host's textures can stand for it.
fn is_plain(dimension: ImageDimension, is_arrayed: bool, class: ImageClass) -> bool {
    let is_light = class == ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
    dimension == ImageDimension::D2 && !is_arrayed && (is_light || matches!(class, ImageClass::Storage { .. }))
}

fn is_picture(module: &Module, variable: &GlobalVariable) -> bool {
    matches!(module.types[variable.ty].inner, TypeInner::Image { class: ImageClass::Sampled { .. }, .. })
        && variable.binding.is_some_and(|at| at.group == 1)
        && variable.name.as_deref() != Some(ORIGINAL)
}

/// The stride of the array with no length that a type ends in, or 0.
fn open_stride(module: &Module, inner: &TypeInner) -> u32 {
    match inner {
        TypeInner::Array { size: ArraySize::Dynamic, stride, .. } => *stride,
        TypeInner::Struct { members, .. } => {
            members.last().map_or(0, |last| open_stride(module, &module.types[last.ty].inner))
        }
        _ => 0,
    }
}

fn texture_format(format: StorageFormat) -> Option<TextureFormat> {
    Some(match format {
        StorageFormat::Rgba8Unorm => TextureFormat::Rgba8Unorm,
        StorageFormat::Rgba16Float => TextureFormat::Rgba16Float,
        StorageFormat::Rgba32Float => TextureFormat::Rgba32Float,
        StorageFormat::Rg32Float => TextureFormat::Rg32Float,
        StorageFormat::R32Float => TextureFormat::R32Float,
        StorageFormat::R32Uint => TextureFormat::R32Uint,
        StorageFormat::R32Sint => TextureFormat::R32Sint,
        _ => return None,
    })
}
