//! From the machine's record of a run to the statements of its source.

use std::sync::Arc;

use retablo_base::{Cancel, Inspection, RunError};
use retablo_iprop::Invocation;

use crate::preview::Prop;

pub fn inspect(_: Arc<Prop>, _: Invocation, _: &Cancel) -> Result<Option<Arc<dyn Inspection>>, RunError> {
    Ok(None)
}
