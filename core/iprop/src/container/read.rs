//! From bytes to a module. Nothing is allocated on the word of a count alone.

use std::cell::Cell;

use super::bytes::{Parsed, Reader};
use super::operand::{BLENDS, Operand, operand};
use super::read_pools::{self, look_up, plain_type, reference};
use super::{Malformed, NONE, Section, debug, envelope, tag};
use crate::{
    Asset, Color, Emission, Export, Family, Float, Function, Input, Instance, Instr, Module, Output, Part, Resource,
    Transform, Type, Uniform, limits,
};

const FIRST_LATER_OPCODE: u8 = 0xDF;

/// Decodes a plain or a compressed file. The module is still to be validated.
pub fn read(bytes: &[u8]) -> Result<Module, Malformed> {
    let plain = envelope::expand(bytes)?;
    let sections = envelope::split(&plain)?;
    let optional = |id: Section| sections[id as usize].clone();
    let required = |id| optional(id).expect("a file without it was refused");

    let types = read_pools::descriptors(&optional(Section::Types))?;
    let tables = required(Section::Constants).all(|reader| Tables::read(reader, types))?;
    let mut module = required(Section::Meta).all(|reader| tables.meta(reader))?;
    module.pools = read_pools::pools(&sections, &tables.types)?;
    required(Section::Code).all(|reader| tables.code(reader, &mut module))?;
    if let Some(section) = optional(Section::Instances) {
        section.all(|reader| tables.instances(reader, &mut module))?;
    }
    if let Some(section) = optional(Section::Exports) {
        section.all(|reader| tables.exports(reader, &mut module))?;
    }
    if let Some(section) = optional(Section::Debug) {
        debug::read(section, &mut module);
    }
    Ok(module)
}

/// What the sections refer to by index.
struct Tables<'a> {
    strings: Vec<&'a str>,
    ints: Vec<i32>,
    floats: Vec<Float>,
    colors: Vec<Color>,
    types: Vec<Type>,
    /// The memory that names have taken. Each use of a string copies it, so a small file could ask for any amount.
    name_bytes: Cell<usize>,
}

impl<'a> Tables<'a> {
    fn read(reader: &mut Reader<'a>, types: Vec<Type>) -> Parsed<Tables<'a>> {
        Ok(Tables {
            strings: reader.table::<u32, _>(limits::POOL_ENTRIES, Reader::string)?,
            ints: reader.table::<u32, _>(limits::POOL_ENTRIES, Reader::get)?,
            floats: reader.table::<u32, _>(limits::POOL_ENTRIES, Reader::get)?,
            colors: reader.table::<u32, _>(limits::POOL_ENTRIES, Reader::get)?,
            types,
            name_bytes: Cell::new(0),
        })
    }

    fn name(&self, reader: &mut Reader) -> Parsed<String> {
        self.string(reader.get()?, reader)
    }

    fn string(&self, index: u32, reader: &Reader) -> Parsed<String> {
        let text = look_up(&self.strings, index, reader)?;
        self.name_bytes.update(|bytes| bytes + size_of::<String>() + text.len());
        reader.require(self.name_bytes.get() as u64 <= limits::DATA_BYTES, "the names are over 64 MiB")?;
        Ok(text.to_owned())
    }

    /// A module that has only its root's declarations so far.
    fn meta(&self, reader: &mut Reader) -> Parsed<Module> {
        let (mut root, fuel) = (canvas(reader)?, reader.get()?);
        let has_emission = reader.one_of(&[false, true], "the asset has unknown flags")?;
        reader.reserved(7)?;
        let emission = if has_emission {
            Some(Emission { color: reader.get()?, centre: reader.get()?, radius: reader.get()? })
        } else {
            None
        };
        self.signature(reader, &mut root)?;
        Ok(Module { root, fuel, emission, ..Module::default() })
    }

    fn signature(&self, reader: &mut Reader, asset: &mut Asset) -> Parsed<()> {
        asset.inputs = reader.table::<u16, _>(limits::LOCALS, |reader| {
            let ty = reader.one_of(&[Type::Color, Type::F32, Type::I32], "an input is of an unknown type")?;
            let name = self.name(reader)?;
            let default = match ty {
                Type::Color => Uniform::Color(reader.get()?),
                Type::F32 => Uniform::F32(reader.get()?),
                _ => Uniform::U32(reader.get()?),
            };
            Ok(Input { name, default })
        })?;
        asset.outputs = reader.table::<u16, _>(limits::POOL_ENTRIES, |reader| {
            let kind = reader.one_of(&tag::OUTPUT_KINDS, "an output is no point, rect or circle")?;
            let is_list = reader.one_of(&[false, true], "an output's list flag is neither 0 nor 1")?;
            reader.reserved(2)?;
            Ok(Output { name: self.name(reader)?, kind, is_list })
        })?;
        Ok(())
    }

    fn code(&self, reader: &mut Reader, module: &mut Module) -> Parsed<()> {
        let mut end = 0;
        let entries = reader.table::<u32, _>(limits::FUNCTIONS, |reader| {
            let name = Some(reader.get()?).filter(|&index| index != NONE);
            let name = name.map(|index| self.string(index, reader)).transpose()?;
            let [start, length] = [reader.get::<u32>()?, reader.get()?].map(|field| field as usize);
            reader.require(start == end && length.is_multiple_of(4), "the functions' code is not laid end to end")?;
            end = end.saturating_add(length);
            reader.require(end / 4 <= limits::INSTRUCTIONS, "there are more than 4194304 instructions")?;
            let (params, results, locals) = (self.slots(reader)?, self.slots(reader)?, self.slots(reader)?);
            Ok((Function { name, params, results, locals, ..Function::default() }, length))
        })?;
        for (function, length) in entries {
            let mut stream = reader.part(length)?;
            let code = (0..length / 4).map(|_| self.instruction(&mut stream)).collect::<Parsed<_>>()?;
            module.functions.push(Function { code, ..function });
        }
        module.parts = reader.table::<u32, _>(limits::PARTS, |reader| {
            let function = small(reader.get()?, reader)?;
            let mut asset = canvas(reader)?;
            self.signature(reader, &mut asset)?;
            Ok(Part { asset, function, instance: None })
        })?;
        Ok(())
    }

    fn slots(&self, reader: &mut Reader) -> Parsed<Vec<Type>> {
        reader.table::<u16, _>(limits::LOCALS, |reader| match reader.get()? {
            tag::DESCRIBED => reference(reader, &self.types),
            byte => plain_type(byte).ok_or(reader.error("a variable is of an unknown type")),
        })
    }

    fn instruction(&self, reader: &mut Reader) -> Parsed<Instr> {
        let at = &reader.clone();
        let (opcode, aux, field) = (reader.get::<u8>()?, reader.get::<u8>()?, reader.get::<u16>()?);
        let mut instr = Instr::blank(opcode).ok_or_else(|| match opcode {
            FIRST_LATER_OPCODE.. => at.other_version("an opcode is newer than 0.7.1"),
            _ => at.error("an opcode is unknown"),
        })?;
        let operand = operand(&mut instr);
        at.require(aux == 0 || matches!(operand, Operand::Layer(..) | Operand::Part(..)), "an aux byte is not zero")?;
        let unknown_blend = at.error("a blend mode is not from 0 to 2");
        let misfit = at.error("an operand does not fit its instruction");
        match (operand, self.types.get(usize::from(field))) {
            (Operand::Unused, _) => {}
            (Operand::Zero, _) if field == 0 => {}
            (Operand::Index(index), _) => *index = field,
            (Operand::I32(value), _) => *value = look_up(&self.ints, field, at)?,
            (Operand::F32(value), _) => *value = look_up(&self.floats, field, at)?,
            (Operand::Color(value), _) => *value = look_up(&self.colors, field, at)?,
            (Operand::List(element), Some(&Type::List(found))) => *element = found,
            (Operand::Sampler(scalar), Some(&Type::Sampler(found)))
            | (Operand::Stepper(scalar), Some(&Type::Stepper(found))) => *scalar = found,
            (Operand::Family(family), _) => {
                *family = u8::try_from(field).ok().and_then(Family::from_tag).ok_or(misfit)?
            }
            (Operand::PointTypes(key, value), _) if field < 4 => (*key, *value) = (field & 1 != 0, field & 2 != 0),
            (Operand::Blend(blend), _) => *blend = *BLENDS.get(usize::from(field)).ok_or(unknown_blend)?,
            (Operand::Layer(local, blend), _) => {
                (*local, *blend) = (field, *BLENDS.get(usize::from(aux)).ok_or(unknown_blend)?)
            }
            (Operand::Part(part, transform), _) => {
                let kind = Transform::ALL.get(usize::from(aux));
                (*part, *transform) = (field, *kind.ok_or(at.error("a part's transform is not from 0 to 7"))?);
            }
            _ => return Err(misfit),
        }
        Ok(instr)
    }

    fn instances(&self, reader: &mut Reader, module: &mut Module) -> Parsed<()> {
        expect_count(reader, module.parts.len())?;
        for part in &mut module.parts {
            part.instance = Some(Instance { name: self.name(reader)?, parent: owner(reader)? });
        }
        Ok(())
    }

    fn exports(&self, reader: &mut Reader, module: &mut Module) -> Parsed<()> {
        module.exports = reader.table::<u32, _>(limits::POOL_ENTRIES, |reader| {
            let (owner, name) = (owner(reader)?, self.name(reader)?);
            let kind = match reference(reader, &self.types)? {
                Type::Layer => Resource::Layer,
                Type::Mask => Resource::Mask,
                _ => return Err(reader.error("an export is neither a layer nor a mask")),
            };
            reader.reserved(2)?;
            Ok(Export { name, kind, owner })
        })?;
        reader.require(!module.exports.is_empty(), "the section of exports has none")?;
        expect_count(reader, module.functions.len())?;
        for function in &mut module.functions {
            function.owner = owner(reader)?;
        }
        Ok(())
    }
}

/// An asset that has only its size and origin so far.
fn canvas(reader: &mut Reader) -> Parsed<Asset> {
    Ok(Asset { width: reader.get()?, height: reader.get()?, origin: reader.get()?, inputs: vec![], outputs: vec![] })
}

fn expect_count(reader: &mut Reader, expected: usize) -> Parsed<()> {
    let count = reader.get::<u32>()?;
    reader.require(count as usize == expected, "two sections disagree on a count")
}

fn owner(reader: &mut Reader) -> Parsed<Option<u16>> {
    Some(reader.get()?).filter(|&index| index != NONE).map(|index| small(index, reader)).transpose()
}

fn small(index: u32, reader: &Reader) -> Parsed<u16> {
    u16::try_from(index).map_err(|_| reader.error("an index is past the end of its table"))
}
