//! Where names are defined and used, and how they are renamed.

use retablo_base::Navigator;

use crate::Mesa;

impl Navigator for Mesa {}
