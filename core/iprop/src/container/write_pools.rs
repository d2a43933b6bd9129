//! Writes the sections of lists, samplers, steppers and point distributions (§23, §26, §27, §34).

use std::sync::Arc;

use super::bytes::Writer;
use super::write::Tables;
use super::{SECTIONS, Section, tag};
use crate::retained::{Identities, Retained};
use crate::{Description, Distribution, Float, Number, Points, Pools, Scalar, Type, Value};

pub fn write(pools: &Pools, tables: &mut Tables, sections: &mut [Writer; SECTIONS]) {
    // The pools' own entries keep their numbers; what only sits inside one of them comes after.
    let mut all = Retained::default();
    pools.values().for_each(|value| _ = all.add(&value));

    section(&all.distributions, &mut sections[Section::Distributions as usize], points);
    let described = [
        (&all.samplers, Section::Samplers, Type::Sampler as fn(Scalar) -> Type),
        (&all.steppers, Section::Steppers, Type::Stepper),
    ];
    for (pool, id, ty) in described {
        section(pool, &mut sections[id as usize], |writer, entry| {
            writer.short(tables.descriptor(ty(entry.scalar().expect("the module is valid"))));
            description(writer, entry, &all);
        });
    }
    section(&all.lists, &mut sections[Section::Lists as usize], |writer, list| {
        writer.short(tables.descriptor(Type::List(list.element))).short(list.items.len());
        list.items.iter().for_each(|item| value(writer, item, &all));
    });
}

fn section<T>(pool: &Identities<T>, writer: &mut Writer, mut entry: impl FnMut(&mut Writer, &T)) {
    if pool.iter().len() > 0 {
        writer.table(pool.iter(), |writer, item| entry(writer, item));
    }
}

fn points(writer: &mut Writer, table: &Points) {
    writer.put(table.family.tag()).reserved(1).short(table.points.len());
    for point in &table.points {
        let [(key_tag, key), (value_tag, value)] = [point.key, point.value].map(|number| match number {
            Number::I32(value) => (0u8, value.cast_unsigned()),
            Number::F32(value) => (1u8, value.0.to_bits()),
        });
        writer.put(key_tag).put(value_tag).reserved(2).put(key).put(value);
    }
}

fn description(writer: &mut Writer, description: &Description, all: &Retained) {
    let (lower, upper) = description.ends();
    let mode = match description {
        Description::Constant(_) => 0u8,
        Description::Range(..) => 1,
        Description::With(..) => 2,
    };
    value(writer.put(mode).reserved(1), lower, all);
    if mode > 0 {
        value(writer, upper, all);
    }
    if let Some(shape) = description.distribution() {
        distribution(writer, shape, all);
    }
}

fn value(writer: &mut Writer, value: &Value, all: &Retained) {
    match value {
        Value::I32(value) => _ = writer.put(*value),
        Value::F32(value) => _ = writer.put(*value),
        Value::Color(value) => _ = writer.put(*value),
        Value::Vec2(value) => _ = writer.put(*value),
        Value::Distribution(shape) => distribution(writer, shape, all),
        Value::Sampler(entry) => reference(writer, &all.samplers, entry),
        Value::Stepper(entry) => reference(writer, &all.steppers, entry),
        Value::List(_) | Value::Unassigned => unreachable!("no valid constant holds one"),
    }
}

fn distribution(writer: &mut Writer, distribution: &Distribution, all: &Retained) {
    let (family, parameters): (u8, &[Float]) = match distribution {
        Distribution::Gaussian(parameters) => (tag::GAUSSIAN, parameters),
        Distribution::Triangular(parameters) => (tag::TRIANGULAR, parameters),
        Distribution::Beta(parameters) => (tag::BETA, parameters),
        Distribution::Points(table) => return reference(writer.put(table.family.tag()), &all.distributions, table),
    };
    writer.put(family);
    parameters.iter().fold(writer, |writer, &parameter| writer.put(parameter)).reserved(4 * (4 - parameters.len()));
}

fn reference<T>(writer: &mut Writer, pool: &Identities<T>, entry: &Arc<T>) {
    writer.short(pool.index_of(entry).expect("everything that a constant holds was gathered"));
}
