//! The four libraries, read from their motion source in `spec/motion/library`.

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::FxHashSet;

use crate::body::{Body, Species};
use crate::check::{self, Goal};
use crate::program::{Function, Functions};
use crate::scope::{Context, Declaration};
use crate::signatures::{Signature, Signatures};
use crate::syntax::{Item, Stem};

/// The text that the ranges of a library's functions refer to.
pub fn source(body: Body) -> &'static str {
    match body {
        Body::Person => include_str!("../../../spec/motion/library/person.motion"),
        Body::Fox => include_str!("../../../spec/motion/library/fox.motion"),
        Body::FourLegs => include_str!("../../../spec/motion/library/four-legs.motion"),
        Body::Wings => include_str!("../../../spec/motion/library/wings.motion"),
    }
}

pub(crate) fn file_name(body: Body) -> &'static str {
    match body {
        Body::Person => "person.motion",
        Body::Fox => "fox.motion",
        Body::FourLegs => "four-legs.motion",
        Body::Wings => "wings.motion",
    }
}

/// The lines of [`source`], and the index of the one that defines `name`.
pub(crate) fn header(body: Body, name: &str) -> Option<(&'static Item, usize)> {
    let item = item(body);
    Some((item, item.lines.iter().position(|line| line.word(0) == "define" && line.word(1) == name)?))
}

fn item(body: Body) -> &'static Item {
    static ITEMS: [OnceLock<Item>; 4] = [const { OnceLock::new() }; 4];
    ITEMS[body as usize].get_or_init(|| Item::parse(source(body)))
}

/// Read from the headers alone, since reading any call needs them.
pub(crate) fn signatures(body: Body) -> &'static Signatures {
    static SIGNATURES: [OnceLock<Signatures>; 4] = [const { OnceLock::new() }; 4];
    SIGNATURES[body as usize].get_or_init(|| {
        let headers: Vec<&str> = source(body).lines().filter(|line| line.starts_with("define ")).collect();
        let checked = check::check(&Item::parse(&headers.join("\n")), context(body), Goal::Declarations);
        let in_library = |(_, declaration)| match declaration {
            Declaration::Function(signature) => {
                Some(Arc::new(Signature { in_library: true, ..Arc::unwrap_or_clone(signature) }))
            }
            Declaration::Variable(..) => None,
        };
        checked.declarations.into_iter().filter_map(in_library).collect()
    })
}

/// False if `word` begins no name of several words in any library, as is so of nearly all.
pub(crate) fn may_begin_long_name(word: &str) -> bool {
    static STEMS: LazyLock<FxHashSet<Stem>> = LazyLock::new(|| {
        let names = Body::ALL.iter().flat_map(|&body| signatures(body).keys());
        names.filter(|name| name.contains('_')).map(|name| Stem::of(name)).collect()
    });
    STEMS.contains(&Stem::of(word))
}

pub(crate) fn functions(body: Body) -> &'static Arc<Functions> {
    static FUNCTIONS: [OnceLock<Arc<Functions>>; 4] = [const { OnceLock::new() }; 4];
    FUNCTIONS[body as usize].get_or_init(|| {
        let checked = check::check(item(body), context(body), Goal::Everything);
        let in_library =
            |(_, function): (_, Function)| (function.name.clone(), Arc::new(Function { in_library: true, ..function }));
        Arc::new(checked.functions.into_iter().map(in_library).collect())
    })
}

fn context(body: Body) -> Context {
    Context { opens: true, ..Context::solo(Species::typical_of(body)) }
}
