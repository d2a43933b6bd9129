//! What an editor lays over the text.

use retablo_base::Reader;

use crate::Mesa;

impl Reader for Mesa {}
