//! What an editor lays over the text.

use retablo_base::Reader;

use crate::Motion;

impl Reader for Motion {}
