//! What an editor lays over the text.

use retablo_base::Reader;

use crate::Ips;

impl Reader for Ips {}
