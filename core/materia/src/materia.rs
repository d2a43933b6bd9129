//! One materia, as text that is ready for a host.

use retablo_canvas::digest;

use crate::Parameter;
use crate::header::Header;

#[derive(Debug)]
pub struct Materia {
    name: String,
    pub(crate) header: Header,
    /// With its imports pasted in.
    pub(crate) wgsl: String,
    /// Stands for `wgsl`, whose comments hold the header too.
    pub(crate) digest: u128,
    /// An author wrote it, so nobody knows that its loops end.
    pub(crate) is_untried: bool,
}

impl Materia {
    pub(crate) fn new(name: &str, source: &str, wgsl: String) -> Self {
        Self { name: name.to_owned(), header: Header::new(source), digest: digest(&wgsl), wgsl, is_untried: false }
    }

    pub(crate) fn untried(self) -> Self {
        Self { is_untried: true, ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its first comment.
    pub fn about(&self) -> &str {
        &self.header.about
    }

    /// In the order of their slots.
    pub fn parameters(&self) -> &[Parameter] {
        &self.header.parameters
    }
}

impl PartialEq for Materia {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.digest) == (&other.name, other.digest)
    }
}
