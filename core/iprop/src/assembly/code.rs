//! The functions. Each instruction has the number by which a trap or the validator names it.

use std::fmt::{self, Formatter};

use super::declarations::{function_name, part_name};
use super::values::float;
use super::{Listing, Name, commented, escape};
use crate::container::{self, Operand};
use crate::{Asset, Blend, Function, Instr, Location, Module, Output, Transform, Type};

/// Deeper blocks are not indented further.
const MOST_INDENTS: usize = 32;
const SLOTS_PER_LINE: usize = 8;
/// In characters.
const LONGEST_QUOTE: usize = 160;

pub fn write(f: &mut Formatter<'_>, listing: &Listing<'_>) -> fmt::Result {
    let module = listing.module;
    let slots: Vec<_> = module.output_slots().collect();
    for (number, function) in module.functions.iter().enumerate() {
        let part = module.parts.iter().zip(0..).find(|(part, _)| usize::from(part.function) == number);
        let name = function.name.as_deref().map_or_else(|| number.to_string(), |name| Name::whole(name).to_string());
        let role = part.map(|(_, part)| format!(", which draws part {}", part_name(module, part)));
        writeln!(f)?;
        commented(f, format_args!("func {name}:"), format_args!("function {number}{}", role.unwrap_or_default()))?;
        types(f, "params", &function.params, 0)?;
        types(f, "results", &function.results, 0)?;
        types(f, "locals", &function.locals, function.params.len())?;
        let drawn = if number == 0 { Some(&module.root) } else { part.map(|(part, _)| &part.asset) };
        Body { listing, module, number, function, drawn, slots: &slots }.write(f)?;
    }
    Ok(())
}

fn types(f: &mut Formatter<'_>, word: &str, types: &[Type], first: usize) -> fmt::Result {
    let numbered: Vec<String> = types.iter().zip(first..).map(|(ty, number)| format!("{number}:{ty}")).collect();
    numbered.chunks(SLOTS_PER_LINE).try_for_each(|line| writeln!(f, "  {word}: {}", line.join(" ")))
}

struct Body<'a> {
    listing: &'a Listing<'a>,
    module: &'a Module,
    number: usize,
    function: &'a Function,
    /// The asset whose `draw` this is.
    drawn: Option<&'a Asset>,
    slots: &'a [(Option<u16>, &'a Output)],
}

impl Body<'_> {
    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let targets = branch_targets(&self.function.code);
        let mut labels: Vec<usize> = Vec::new();
        let mut last_line = None;
        for (at, &instr) in self.function.code.iter().enumerate() {
            if instr == Instr::End {
                labels.pop();
            }
            let depth = labels.len().saturating_sub(usize::from(instr == Instr::Else));
            let indent = "  ".repeat(depth.min(MOST_INDENTS));
            if let Some(line) = self.line(at).filter(|&line| last_line.replace(line) != Some(line)) {
                writeln!(f, "        {indent}; {}", self.quote(line))?;
            }
            let comment = match instr {
                Instr::Br(label) | Instr::BrIf(label) => {
                    let opener = labels.iter().nth_back(label.into());
                    opener.and_then(|&opener| targets[opener]).map(|target| format!("to {target}"))
                }
                _ => self.comment(instr),
            };
            let operand = operand(instr).map(|operand| format!(" {operand}")).unwrap_or_default();
            let line = format_args!("{at:>6}  {indent}{}{operand}", instr.mnemonic());
            match comment {
                Some(comment) => commented(f, line, comment)?,
                None => writeln!(f, "{line}")?,
            }
            if instr.opens_label() {
                labels.push(at);
            }
        }
        Ok(())
    }

    /// The file and the line of an instruction, if they were asked for.
    fn line(&self, instruction: usize) -> Option<(usize, u32)> {
        self.listing.sources?;
        let span = self.module.span(Location { function: self.number, instruction })?;
        Some((span.file as usize, self.module.line(span)?))
    }

    fn quote(&self, (file, line): (usize, u32)) -> String {
        let place = format!("{}:{line}", Name::brief(self.module.files.get(file).map_or("", String::as_str)));
        let text = || {
            let start = *self.module.lines.get(file)?.get(line as usize - 1)?;
            let rest = (*self.listing.sources?.get(file)?)?.get(start as usize..)?;
            // Room for any real indentation, without reading to the end of an endless line.
            rest[..rest.floor_char_boundary(8 * LONGEST_QUOTE)].lines().next()
        };
        match text() {
            Some(text) => format!("{place}: {}", escape(text.trim(), LONGEST_QUOTE)),
            None => place,
        }
    }

    /// What an operand's number stands for.
    fn comment(&self, instr: Instr) -> Option<String> {
        use Instr::*;
        let owned = |owner: Option<u16>, name: &str| match owner {
            Some(part) => format!("{}.{}", part_name(self.module, part), Name::brief(name)),
            None => Name::brief(name).to_string(),
        };
        Some(match instr {
            Call(function) => function_name(self.module, function.into()),
            LocalGet(local) | LocalSet(local) | LocalTee(local) => {
                Name::brief(&self.drawn?.inputs.get(usize::from(local))?.name).to_string()
            }
            OutPoint(slot) | OutRect(slot) | OutCircle(slot) | OutListPoint(slot) | OutListRect(slot)
            | OutListCircle(slot) | PartGetPoint(slot) | PartGetRect(slot) | PartGetCircle(slot) => {
                self.slots.get(usize::from(slot)).map(|(owner, output)| owned(*owner, &output.name))?
            }
            OutMask(slot) | OutLayer(slot) | PartGetMask(slot) | PartGetLayer(slot) => {
                self.module.exports.get(usize::from(slot)).map(|export| owned(export.owner, &export.name))?
            }
            PartDraw(part, transform) => part_name(self.module, part) + turn(transform),
            LayerBegin(_, blend) | SurfacePaint(blend) | SurfacePaintMask(blend) => match blend {
                Blend::Inherit => return None,
                Blend::Legacy => "legacy".to_owned(),
                Blend::SourceOver => "source-over".to_owned(),
            },
            DistributionBegin(family) => family.keyword().to_owned(),
            DistributionAppend(key, value) => {
                let [key, value] = [key, value].map(|is_float| if is_float { Type::F32 } else { Type::I32 });
                format!("{key} key, {value} value")
            }
            _ => return None,
        })
    }
}

/// Scalars and types stand for their entries in the file's tables. A second number is the aux byte.
fn operand(mut instr: Instr) -> Option<String> {
    let with_aux = |index: u16, aux: u8| if aux == 0 { index.to_string() } else { format!("{index} {aux}") };
    Some(match container::operand(&mut instr) {
        Operand::Unused | Operand::Zero => return None,
        Operand::Index(index) => index.to_string(),
        Operand::I32(value) => value.to_string(),
        Operand::F32(value) => float(value.0),
        Operand::Color(value) => value.to_string(),
        Operand::List(element) => Type::List(*element).to_string(),
        Operand::Sampler(scalar) => Type::Sampler(*scalar).to_string(),
        Operand::Stepper(scalar) => Type::Stepper(*scalar).to_string(),
        Operand::Family(family) => family.tag().to_string(),
        Operand::PointTypes(key, value) => (u8::from(*key) + 2 * u8::from(*value)).to_string(),
        Operand::Blend(blend) => (*blend as u8).to_string(),
        Operand::Layer(local, blend) => with_aux(*local, *blend as u8),
        Operand::Part(part, transform) => with_aux(*part, *transform as u8),
    })
}

fn turn(transform: Transform) -> &'static str {
    match transform {
        Transform::Identity => "",
        Transform::Rotate90 => ", rot 90",
        Transform::Rotate180 => ", rot 180",
        Transform::Rotate270 => ", rot 270",
        Transform::MirrorX => ", mirror_x",
        Transform::MirrorY => ", mirror_y",
        Transform::Transpose => ", rot 90, mirror_y",
        Transform::AntiTranspose => ", rot 90, mirror_x",
    }
}

/// For each instruction that opens a label, where a branch to that label goes.
fn branch_targets(code: &[Instr]) -> Vec<Option<usize>> {
    let (mut targets, mut open) = (vec![None; code.len()], Vec::new());
    for (at, &instr) in code.iter().enumerate() {
        if instr.opens_label() {
            open.push(at);
        } else if let Some(opener) = open.pop_if(|_| instr == Instr::End) {
            targets[opener] = Some(if code[opener] == Instr::Loop { opener } else { at });
        }
    }
    targets
}
