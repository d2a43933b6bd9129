//! The virtual machine (§8).
//!
//! It does not interpret the stack code. [`lower`] turns each function into the register code of
//! [`code`], whose untagged registers hold its locals, its stack and its constants, and [`fuse`] joins
//! common pairs of its ops. [`dispatch`] runs what is frequent in a tight loop, and hands the rest to the [`machine`].

mod api;
mod code;
mod collections;
mod constant;
mod dispatch;
mod drawing;
mod frames;
mod fuse;
mod handles;
mod lists;
mod lower;
mod machine;
mod parts;
mod pure;
mod watcher;
mod word;

pub use api::{Image, Invocation, OutputValue, Rendering, RunError, Shape, Trap};
pub(crate) use code::Routine;
pub use constant::{fold, quantiles};
pub(crate) use frames::Frames;
pub(crate) use machine::Machine;
pub use machine::run;
pub(crate) use watcher::Watcher;
pub(crate) use word::Word;
