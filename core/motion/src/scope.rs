//! The names that a line can use, and where the line stands.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::body::{Body, Species};
use crate::program::{Kind, Name};
use crate::signatures::{Signature, Signatures};

/// So many characters in one item.
const CROWD: usize = 32;

/// What an item is told of the rest of its file. It holds no ranges.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    pub is_scene: bool,
    /// The item may choose the body, or in a scene be the cast.
    pub opens: bool,
    /// Its errors get no search for fixes, as when there are too many above.
    pub is_flooded: bool,
    /// The cast by name. Outside a scene, one actor whose name is empty.
    pub actors: BTreeMap<Name, Names>,
}

/// What one actor knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Names {
    pub species: Species,
    pub functions: Arc<Signatures>,
    pub variables: Variables,
}

/// All that a file defines.
#[derive(Default)]
pub struct Functions {
    by_actor: FxHashMap<Name, Arc<Signatures>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variables {
    pub by_name: BTreeMap<Name, Variable>,
    /// What `other` is the opposite of, where there is no `side`.
    pub latest_side: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// `None` if its first assignment has an error. Lines that use it are then neither blamed nor played.
    pub kind: Option<Kind>,
    /// False before its first assignment, where only functions can read it.
    pub assigned: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Declaration {
    Variable(Name, Option<Kind>),
    Function(Arc<Signature>),
}

/// Where a line stands, with all that it can name.
#[derive(Clone, Debug)]
pub struct Scope {
    pub context: Context,
    pub level: Level,
    /// The function that the line is in, and its own variables.
    pub function: Option<(Name, Variables)>,
    /// The index of that function's header among the lines of the item.
    pub header: Option<usize>,
    pub in_loop: bool,
    pub after_if: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Level {
    /// Under `cast:`.
    Cast,
    /// Among a scene's beats.
    Scene,
    /// Among the lines of this actor.
    Actor(Name),
}

impl Context {
    pub fn solo(species: Species) -> Self {
        Self { actors: BTreeMap::from([(Name::default(), Names::new(species))]), ..Self::default() }
    }

    pub fn declare(&mut self, actor: &str, declaration: &Declaration) {
        let Some(names) = self.actors.get_mut(actor) else { return };
        match declaration {
            Declaration::Variable(name, kind) => names.variables.assign(name, *kind),
            Declaration::Function(signature) => Arc::make_mut(&mut names.functions).insert(signature.clone()),
        }
    }

    /// Moves past an item. Its functions are known from the start.
    pub fn advance(&mut self, declarations: &[(Name, Declaration)]) {
        let variables = declarations.iter().filter(|(_, declaration)| matches!(declaration, Declaration::Variable(..)));
        variables.for_each(|(actor, variable)| self.declare(actor, variable));
    }

    /// Goes back to the top of the file, keeping what functions may read.
    pub fn rewind(&mut self) {
        self.opens = false;
        for variables in self.actors.values_mut().map(|names| &mut names.variables) {
            variables.latest_side = None;
            variables.by_name.values_mut().for_each(|variable| variable.assigned = false);
        }
    }

    /// Only what these words can refer to, so that no other name's change has the item checked again.
    pub fn narrowed(&self, words: &[Name], opens: bool) -> Self {
        let actors: Vec<_> = if self.is_scene {
            words.iter().filter_map(|word| self.actors.get_key_value(word)).collect()
        } else {
            self.actors.iter().collect()
        };
        // Every word is looked up for every actor, so in a crowd it is less work to keep all their names.
        let is_crowd = actors.len() > CROWD;
        let narrow = |(name, names): (&Name, &Names)| {
            (name.clone(), if is_crowd { names.clone() } else { names.narrowed(words) })
        };
        Self { opens, actors: actors.into_iter().map(narrow).collect(), ..*self }
    }

    /// The name of every character, function and variable.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let own = self.actors.values().flat_map(|names| names.functions.keys().chain(names.variables.by_name.keys()));
        self.cast().chain(own)
    }

    pub fn cast(&self) -> impl Iterator<Item = &Name> {
        self.actors.keys().filter(|_| self.is_scene)
    }
}

impl Functions {
    pub fn new(defined: &[(Name, Arc<Signature>)]) -> Self {
        let mut all = Self::default();
        for (actor, signature) in defined {
            let own = all.by_actor.entry(actor.clone()).or_default();
            Arc::make_mut(own).insert(signature.clone());
        }
        all
    }

    pub fn added_to(&self, context: Context) -> Context {
        self.picked_for(context, Arc::clone)
    }

    /// The same, with only those that these words can refer to.
    pub fn narrowed_into(&self, context: Context, words: &[Name]) -> Context {
        if context.actors.len() > CROWD {
            return self.added_to(context);
        }
        self.picked_for(context, |own| Arc::new(own.callable(words)))
    }

    fn picked_for(&self, mut context: Context, pick: impl Fn(&Arc<Signatures>) -> Arc<Signatures>) -> Context {
        for (actor, names) in &mut context.actors {
            if let Some(own) = self.by_actor.get(actor) {
                names.functions = pick(own);
            }
        }
        context
    }
}

impl Names {
    pub fn new(species: Species) -> Self {
        Self { species, functions: Arc::default(), variables: Variables::default() }
    }

    fn narrowed(&self, words: &[Name]) -> Self {
        let mut narrow = Self { functions: self.functions.clone(), variables: Variables::default(), ..*self };
        let mut keep_variable = |name: &str| {
            let found = self.variables.by_name.get_key_value(name);
            narrow.variables.by_name.extend(found.map(|(name, variable)| (name.clone(), *variable)));
        };
        words.iter().for_each(|word| keep_variable(word));
        if words.iter().any(|word| &**word == "other") {
            keep_variable("side");
            self.variables.latest_side.iter().for_each(|name| keep_variable(name));
            narrow.variables.latest_side = self.variables.latest_side.clone();
        }
        if !self.functions.is_empty() {
            narrow.functions = Arc::new(self.functions.callable(words));
        }
        narrow
    }
}

impl Variables {
    /// A variable keeps the kind of its first value.
    pub fn assign(&mut self, name: &Name, kind: Option<Kind>) {
        let variable = self.by_name.entry(name.clone()).or_insert(Variable { kind, assigned: true });
        variable.assigned = true;
        if variable.kind == Some(Kind::Side) {
            self.latest_side = Some(name.clone());
        }
    }
}

impl Scope {
    pub fn new(context: Context) -> Self {
        let level = if context.is_scene { Level::Scene } else { Level::Actor(Name::default()) };
        Self { context, level, function: None, header: None, in_loop: false, after_if: false }
    }

    /// Those of the actor whose line this is.
    pub fn names(&self) -> Option<&Names> {
        match &self.level {
            Level::Actor(name) => self.context.actors.get(name),
            Level::Cast | Level::Scene => None,
        }
    }
}

/// The body of these names; a person where there is no actor.
pub fn body_of(names: Option<&Names>) -> Body {
    names.map_or(Body::Person, |names| names.species.body())
}
