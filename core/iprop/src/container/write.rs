//! From a program to bytes.

use std::hash::Hash;

use indexmap::IndexSet;

use super::bytes::Writer;
use super::operand::{Operand, operand};
use super::{NONE, SECTIONS, Section, debug, envelope, tag, write_pools};
use crate::{Asset, Color, Element, Float, Function, Instr, Module, Program, Resource, Type, Uniform};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WriteOptions {
    /// Keep the source spans and the names of their files.
    pub debug: bool,
    /// Compress the file, if that makes it smaller.
    pub compress: bool,
}

/// The same program and options always give the same bytes.
pub fn write(program: &Program, options: WriteOptions) -> Vec<u8> {
    let module = program.module();
    let mut sections: [Writer; SECTIONS] = Default::default();
    let mut tables = Tables::default();
    tables.meta(module, &mut sections[Section::Meta as usize]);
    tables.code(module, &mut sections[Section::Code as usize]);
    tables.instances(module, &mut sections[Section::Instances as usize]);
    tables.exports(module, &mut sections[Section::Exports as usize]);
    write_pools::write(&module.pools, &mut tables, &mut sections);
    tables.constants(&mut sections[Section::Constants as usize]);
    tables.descriptors(&mut sections[Section::Types as usize]);
    if options.debug {
        debug::write(module, &mut sections[Section::Debug as usize]);
    }
    envelope::join(&sections, options.compress)
}

/// What the sections refer to by index, gathered as they are written.
#[derive(Default)]
pub struct Tables<'a> {
    strings: IndexSet<&'a str>,
    ints: IndexSet<i32>,
    floats: IndexSet<Float>,
    colors: IndexSet<Color>,
    types: IndexSet<Type>,
}

fn intern<T: Eq + Hash>(table: &mut IndexSet<T>, entry: T) -> usize {
    table.insert_full(entry).0
}

fn owner(part: Option<u16>) -> u32 {
    part.map_or(NONE, u32::from)
}

/// The tag of a type that needs no descriptor.
fn plain_tag(ty: Type) -> Option<u8> {
    if ty == Type::Distribution { Some(tag::DISTRIBUTION) } else { ty.scalar().map(|scalar| scalar as u8) }
}

impl<'a> Tables<'a> {
    fn name(&mut self, name: &'a str) -> usize {
        intern(&mut self.strings, name)
    }

    pub fn descriptor(&mut self, ty: Type) -> usize {
        if let Type::List(element @ (Element::Sampler(_) | Element::Stepper(_))) = ty {
            self.descriptor(element.into());
        }
        intern(&mut self.types, ty)
    }

    fn meta(&mut self, module: &'a Module, writer: &mut Writer) {
        writer.put(module.root.width).put(module.root.height).put(module.root.origin).put(module.fuel);
        writer.put(u16::from(module.emission.is_some())).reserved(6);
        if let Some(emission) = module.emission {
            writer.put(emission.color).put(emission.centre).put(emission.radius);
        }
        self.signature(&module.root, writer);
    }

    fn signature(&mut self, asset: &'a Asset, writer: &mut Writer) {
        writer.short(asset.inputs.len());
        for input in &asset.inputs {
            let name = self.name(&input.name);
            match input.default {
                Uniform::Color(value) => writer.put(0u8).long(name).put(value),
                Uniform::F32(value) => writer.put(1u8).long(name).put(value),
                Uniform::U32(value) => writer.put(2u8).long(name).put(value),
            };
        }
        writer.short(asset.outputs.len());
        for output in &asset.outputs {
            writer.put(output.kind as u8).put(u8::from(output.is_list)).reserved(2).long(self.name(&output.name));
        }
    }

    fn code(&mut self, module: &'a Module, writer: &mut Writer) {
        let mut offset = 0;
        writer.table(module.functions.iter(), |writer, function| {
            self.function(function, offset, writer);
            offset += 4 * function.code.len();
        });
        for &instr in module.functions.iter().flat_map(|function| &function.code) {
            self.instruction(instr, writer);
        }
        writer.table(module.parts.iter(), |writer, part| {
            writer.long(part.function.into()).put(part.asset.width).put(part.asset.height).put(part.asset.origin);
            self.signature(&part.asset, writer);
        });
    }

    fn function(&mut self, function: &'a Function, offset: usize, writer: &mut Writer) {
        let name = function.name.as_ref().map_or(NONE, |name| self.name(name) as u32);
        writer.put(name).long(offset).long(4 * function.code.len());
        for types in [&function.params, &function.results, &function.locals] {
            writer.short(types.len());
            for &ty in types {
                match plain_tag(ty) {
                    Some(tag) => writer.put(tag),
                    None => writer.put(tag::DESCRIBED).short(self.descriptor(ty)),
                };
            }
        }
    }

    fn instruction(&mut self, mut instr: Instr, writer: &mut Writer) {
        writer.put(instr.opcode());
        let (aux, operand) = match operand(&mut instr) {
            Operand::Unused | Operand::Zero => (0, 0),
            Operand::Index(index) => (0, usize::from(*index)),
            Operand::I32(value) => (0, intern(&mut self.ints, *value)),
            Operand::F32(value) => (0, intern(&mut self.floats, *value)),
            Operand::Color(value) => (0, intern(&mut self.colors, *value)),
            Operand::List(element) => (0, self.descriptor(Type::List(*element))),
            Operand::Sampler(scalar) => (0, self.descriptor(Type::Sampler(*scalar))),
            Operand::Stepper(scalar) => (0, self.descriptor(Type::Stepper(*scalar))),
            Operand::Family(family) => (0, family.tag().into()),
            Operand::PointTypes(float_key, float_value) => (0, usize::from(*float_key) + 2 * usize::from(*float_value)),
            Operand::Blend(blend) => (0, *blend as usize),
            Operand::Layer(local, blend) => (*blend as u8, usize::from(*local)),
            Operand::Part(part, transform) => (*transform as u8, usize::from(*part)),
        };
        writer.put(aux).short(operand);
    }

    fn instances(&mut self, module: &'a Module, writer: &mut Writer) {
        let instances: Vec<_> = module.parts.iter().flat_map(|part| &part.instance).collect();
        if !instances.is_empty() {
            writer.table(instances.into_iter(), |writer, instance| {
                writer.long(self.name(&instance.name)).put(owner(instance.parent));
            });
        }
    }

    fn exports(&mut self, module: &'a Module, writer: &mut Writer) {
        if module.exports.is_empty() {
            return;
        }
        writer.table(module.exports.iter(), |writer, export| {
            let descriptor = self.descriptor(if export.kind == Resource::Layer { Type::Layer } else { Type::Mask });
            writer.put(owner(export.owner)).long(self.name(&export.name)).short(descriptor).reserved(2);
        });
        writer.table(module.functions.iter(), |writer, function| _ = writer.put(owner(function.owner)));
    }

    fn constants(&self, writer: &mut Writer) {
        writer.table(self.strings.iter(), |writer, text| writer.string(text));
        writer.table(self.ints.iter(), |writer, &value| _ = writer.put(value));
        writer.table(self.floats.iter(), |writer, &value| _ = writer.put(value));
        writer.table(self.colors.iter(), |writer, &value| _ = writer.put(value));
    }

    fn descriptors(&mut self, writer: &mut Writer) {
        if self.types.is_empty() {
            return;
        }
        writer.table(self.types.clone().into_iter(), |writer, ty| {
            let (kind, element, reference) = match ty {
                Type::List(element) => match plain_tag(element.into()) {
                    Some(plain) => (tag::LIST, plain, 0),
                    None => (tag::LIST, tag::DESCRIBED, self.descriptor(element.into())),
                },
                Type::Sampler(scalar) => (tag::SAMPLER, scalar as u8, 0),
                Type::Stepper(scalar) => (tag::STEPPER, scalar as u8, 0),
                Type::Layer => (tag::LAYER, tag::VOID, 0),
                _ => (tag::MASK, tag::VOID, 0),
            };
            writer.put(kind).put(element).short(reference);
        });
    }
}
