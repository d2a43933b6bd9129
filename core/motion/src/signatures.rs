//! Functions as their callers see them, and the search for one by its first word.

use std::collections::BTreeMap;
use std::ops::{Bound, Deref};
use std::sync::Arc;

use crate::program::{Kind, Name};
use crate::syntax::Stem;

/// Of more functions than this that begin alike, an item is told of the first ones and of those that it could call.
const ALIKE: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub name: Name,
    pub parameters: Vec<Slot>,
    pub in_library: bool,
    /// Its header has an error, so its calls are neither checked nor played.
    pub broken: bool,
}

/// A parameter, as its callers see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub name: Name,
    pub kind: Kind,
    pub required: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signatures {
    by_name: BTreeMap<Name, Arc<Signature>>,
    /// A bit for each name's stem. Most words begin no name, and this tells so without a search.
    stems: [u64; 8],
}

impl Signature {
    pub fn slot(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|slot| &*slot.name == name)
    }
}

impl Signatures {
    /// Of two with one name, the later stands.
    pub fn insert(&mut self, signature: Arc<Signature>) {
        let (word, bit) = self.bit_of(&signature.name);
        self.stems[word] |= bit;
        self.by_name.insert(signature.name.clone(), signature);
    }

    /// Those that are named `word`, or `word` and more words after a `_`.
    pub fn begun_by<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Arc<Signature>> {
        let (index, bit) = self.bit_of(word);
        let from_word = || self.by_name.range::<str, _>((Bound::Included(word), Bound::Unbounded));
        let candidates = (self.stems[index] & bit != 0).then(from_word).into_iter().flatten();
        // Digits alone sort before `_`, so every such name comes before the first that goes on with a letter.
        candidates
            .map_while(move |(name, signature)| Some((name.strip_prefix(word).filter(|rest| *rest < "a")?, signature)))
            .filter(|(rest, _)| rest.is_empty() || rest.starts_with('_'))
            .map(|(_, signature)| signature)
    }

    /// Those that these words can refer to.
    pub fn callable(&self, words: &[Name]) -> Self {
        let (mut found, mut longer) = (Self::default(), Vec::new());
        let mut take = |opening: &str, longer: &mut Vec<String>| {
            for (index, signature) in self.begun_by(opening).take(ALIKE + 1).enumerate() {
                found.insert(signature.clone());
                if index == ALIKE {
                    longer.extend(words.iter().map(|word| format!("{opening}_{word}")));
                }
            }
        };
        words.iter().for_each(|opening| take(opening, &mut longer));
        while let Some(opening) = longer.pop() {
            take(&opening, &mut longer);
        }
        found
    }

    fn bit_of(&self, name: &str) -> (usize, u64) {
        let slot = Stem::of(name).slot(self.stems.len() * 64);
        (slot / 64, 1 << (slot % 64))
    }
}

impl Deref for Signatures {
    type Target = BTreeMap<Name, Arc<Signature>>;

    fn deref(&self) -> &Self::Target {
        &self.by_name
    }
}

impl FromIterator<Arc<Signature>> for Signatures {
    fn from_iter<I: IntoIterator<Item = Arc<Signature>>>(signatures: I) -> Self {
        let mut all = Self::default();
        signatures.into_iter().for_each(|signature| all.insert(signature));
        all
    }
}
