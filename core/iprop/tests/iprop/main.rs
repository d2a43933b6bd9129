//! The validator, the machine and the container, through the crate's public face.

mod assembly;
mod collections;
mod container;
mod derivations;
mod distributions;
mod execution;
mod foreign;
mod generated;
mod hostile;
mod kernels;
mod lowering;
mod memory;
mod parts;
mod shapes;
mod support;
mod surfaces;
mod tracing;
mod validation;
mod wire;
