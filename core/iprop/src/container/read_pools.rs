//! Reads the type descriptors, and the sections of lists, samplers, steppers and point distributions.

use std::sync::Arc;

use super::bytes::{Parsed, Reader};
use super::{SECTIONS, Section, tag};
use crate::retained::list_bytes;
use crate::{
    Description, Distribution, Element, Family, Float, List, Number, Point, Points, Pools, Scalar, Type, Value, limits,
};

pub fn look_up<T: Clone>(table: &[T], index: impl Into<u32>, reader: &Reader) -> Parsed<T> {
    table.get(index.into() as usize).cloned().ok_or(reader.error("an index is past the end of its table"))
}

/// A 16-bit index into `table`.
pub fn reference<T: Clone>(reader: &mut Reader, table: &[T]) -> Parsed<T> {
    look_up(table, reader.get::<u16>()?, reader)
}

/// A type that needs no descriptor.
pub fn plain_type(byte: u8) -> Option<Type> {
    let scalar = tag::SCALARS.get(usize::from(byte)).map(|&scalar| scalar.into());
    scalar.or((byte == tag::DISTRIBUTION).then_some(Type::Distribution))
}

/// An optional section that is one table.
fn pool<T>(section: &Option<Reader>, entry: impl FnMut(&mut Reader) -> Parsed<T>) -> Parsed<Vec<T>> {
    section
        .clone()
        .map_or(Ok(Vec::new()), |reader| reader.all(|reader| reader.table::<u32, _>(limits::POOL_ENTRIES, entry)))
}

pub fn descriptors(section: &Option<Reader>) -> Parsed<Vec<Type>> {
    let mut earlier = Vec::new();
    pool(section, |reader| {
        let (kind, element, index) = (reader.get::<u8>()?, reader.get::<u8>()?, reader.get::<u16>()?);
        let plain = plain_type(element);
        let ty = match (kind, element, index) {
            (tag::LIST, tag::DESCRIBED, _) => look_up(&earlier, index, reader).map(Type::element)?.map(Type::List),
            (tag::LIST, _, 0) => plain.and_then(Type::element).map(Type::List),
            (tag::SAMPLER, _, 0) => plain.and_then(Type::scalar).map(Type::Sampler),
            (tag::STEPPER, _, 0) => plain.and_then(Type::scalar).map(Type::Stepper),
            (tag::LAYER, tag::VOID, 0) => Some(Type::Layer),
            (tag::MASK, tag::VOID, 0) => Some(Type::Mask),
            _ => None,
        };
        let ty = ty.ok_or(reader.error("a type descriptor has no meaning"))?;
        reader.require(!earlier.contains(&ty), "a type is described twice")?;
        earlier.push(ty);
        Ok(ty)
    })
}

pub fn pools(sections: &[Option<Reader>; SECTIONS], types: &[Type]) -> Parsed<Pools> {
    let section = |id: Section| &sections[id as usize];
    let mut pools = Pools { distributions: pool(section(Section::Distributions), points)?, ..Pools::default() };
    pools.samplers = pool(section(Section::Samplers), |reader| match reference(reader, types)? {
        Type::Sampler(scalar) => description(reader, scalar, &pools),
        _ => Err(reader.error("a constant sampler has another type")),
    })?;
    pools.steppers = pool(section(Section::Steppers), |reader| match reference(reader, types)? {
        Type::Stepper(scalar) => description(reader, scalar, &pools),
        _ => Err(reader.error("a constant stepper has another type")),
    })?;
    // An element takes far more room in memory than in the file, so the limit cannot wait for the validator.
    let mut bytes = 0;
    pools.lists = pool(section(Section::Lists), |reader| {
        let Type::List(element) = reference(reader, types)? else {
            return Err(reader.error("a constant list has another type"));
        };
        let items = reader.table::<u16, _>(limits::LIST_LENGTH, |reader| item(reader, element, &pools))?;
        bytes += list_bytes(items.len());
        reader.require(bytes <= limits::DATA_BYTES, "the constants are over 64 MiB")?;
        Ok(Arc::new(List { element, items }))
    })?;
    Ok(pools)
}

fn points(reader: &mut Reader) -> Parsed<Arc<Points>> {
    let family = Family::from_tag(reader.get()?).ok_or(reader.error("a distribution is of an unknown family"))?;
    reader.reserved(1)?;
    let number = |reader: &mut Reader, is_float| {
        if is_float { reader.get().map(Number::F32) } else { reader.get().map(Number::I32) }
    };
    let points = reader.table::<u16, _>(limits::LIST_LENGTH, |reader| {
        let mut is_float = || reader.one_of(&[false, true], "a point's number is neither i32 nor f32");
        let (float_key, float_value) = (is_float()?, is_float()?);
        reader.reserved(2)?;
        Ok(Point { key: number(reader, float_key)?, value: number(reader, float_value)? })
    })?;
    Ok(Arc::new(Points { family, points }))
}

fn description(reader: &mut Reader, ty: Scalar, pools: &Pools) -> Parsed<Arc<Description>> {
    let mode = reader.one_of(&[0, 1, 2], "a sampler or a stepper has an unknown mode")?;
    reader.reserved(1)?;
    let lower = scalar(reader, ty)?;
    Ok(Arc::new(match mode {
        0 => Description::Constant(lower),
        1 => Description::Range(lower, scalar(reader, ty)?),
        _ => Description::With(lower, scalar(reader, ty)?, distribution(reader, pools)?),
    }))
}

fn item(reader: &mut Reader, element: Element, pools: &Pools) -> Parsed<Value> {
    match element {
        Element::Scalar(ty) => scalar(reader, ty),
        Element::Distribution => distribution(reader, pools).map(Value::Distribution),
        Element::Sampler(_) => reference(reader, &pools.samplers).map(Value::Sampler),
        Element::Stepper(_) => reference(reader, &pools.steppers).map(Value::Stepper),
    }
}

fn scalar(reader: &mut Reader, ty: Scalar) -> Parsed<Value> {
    match ty {
        Scalar::I32 => reader.get().map(Value::I32),
        Scalar::F32 => reader.get().map(Value::F32),
        Scalar::Color => reader.get().map(Value::Color),
        Scalar::Vec2 => reader.get().map(Value::Vec2),
    }
}

fn distribution(reader: &mut Reader, pools: &Pools) -> Parsed<Distribution> {
    let byte = reader.get()?;
    if let Some(family) = Family::from_tag(byte) {
        let table = reference(reader, &pools.distributions)?;
        reader.require(table.family == family, "a distribution is not of the family that it is said to be")?;
        return Ok(Distribution::Points(table));
    }
    let [a, b, c, d]: [Float; 4] = [reader.get()?, reader.get()?, reader.get()?, reader.get()?];
    match byte {
        tag::GAUSSIAN => Ok(Distribution::Gaussian([a, b])),
        tag::TRIANGULAR => Ok(Distribution::Triangular([a, b, c])),
        tag::BETA => Ok(Distribution::Beta([a, b, c, d])),
        _ => Err(reader.error("a distribution is of an unknown family")),
    }
}
