//! Chains (§18.5): `materia(key=value, …) > materia > …`.

use std::fmt;
use std::sync::Arc;

use retablo_base::{Picture, suggest};

use crate::header::{SLOTS, key};
use crate::{Materia, Parameter, ParameterKind, builtin, builtins};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chain {
    pub links: Vec<Link>,
}

/// A materia and its values.
#[derive(Clone, PartialEq)]
pub struct Link {
    /// Seconds on a clock of its own, in place of the moment's.
    pub time: Option<f64>,
    /// For the sampled textures of its group 1, in the order of their bindings.
    pub pictures: Vec<Arc<Picture>>,
    pub(crate) materia: Arc<Materia>,
    pub(crate) slots: [f32; SLOTS],
}

/// A sentence that says what is wrong and what would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChainError(pub String);

impl Chain {
    /// Of retablo's own materias. A blank text is the empty chain.
    pub fn parse(text: &str) -> Result<Self, ChainError> {
        Self::parse_with(text, Link::builtin)
    }

    /// `find` turns each name into a link with its defaults.
    pub fn parse_with(text: &str, mut find: impl FnMut(&str) -> Result<Link, ChainError>) -> Result<Self, ChainError> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let link = |text: &str| {
            let (name, settings) = split_link(text.trim())?;
            let mut link = find(name)?;
            link.set_all(&settings)?;
            Ok(link)
        };
        Ok(Self { links: text.split('>').map(link).collect::<Result<_, _>>()? })
    }
}

type Setting<'a> = (&'a str, &'a str);

fn split_link(text: &str) -> Result<(&str, Vec<Setting<'_>>), ChainError> {
    let (name, rest) = text.split_once('(').unwrap_or((text, ")"));
    let fail = |message: String| Err(ChainError(message));
    let inside = match (name.trim(), rest.split_once(')')) {
        ("", _) => return fail("a materia's name is missing: write one on each side of every `>`".to_owned()),
        (name, None) => return fail(format!("the `(` after `{name}` is never closed")),
        (_, Some((inside, after))) if after.trim().is_empty() => inside,
        (_, Some((_, after))) => return fail(format!("write `>` before `{}`", after.trim())),
    };
    let settings = inside.split(',').map(str::trim).filter(|setting| !setting.is_empty()).map(|setting| {
        let (key, value) = setting.split_once('=').ok_or_else(|| {
            ChainError(format!("`{setting}` is not KEY=VALUE; commas part the values, and decimals take a point"))
        })?;
        Ok((key.trim(), value.trim()))
    });
    Ok((name.trim(), settings.collect::<Result<_, _>>()?))
}

impl Link {
    pub fn new(materia: Arc<Materia>) -> Self {
        let slots = std::array::from_fn(|slot| materia.parameters().get(slot).map_or(0.0, |one| one.default));
        Self { time: None, pictures: Vec::new(), materia, slots }
    }

    pub fn builtin(name: &str) -> Result<Self, ChainError> {
        let unknown = || ChainError(format!("there is no materia `{name}`; {}", guess(name, builtins(), "there are")));
        builtin(name).map(Self::new).ok_or_else(unknown)
    }

    pub fn name(&self) -> &str {
        self.materia.name()
    }

    pub fn with(mut self, name: &str, value: &str) -> Result<Self, ChainError> {
        self.set(name, value).map(|()| self)
    }

    /// The value is a number, a choice or a colour, as a chain spells it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ChainError> {
        let (slot, parameter) = self.parameter(name)?;
        self.slots[slot] = parameter.read(value).ok_or_else(|| self.refusal(&parameter, value))?;
        Ok(())
    }

    pub(crate) fn set_all(&mut self, settings: &[Setting<'_>]) -> Result<(), ChainError> {
        for (index, (name, value)) in settings.iter().enumerate() {
            if settings[..index].iter().any(|(earlier, _)| key(earlier) == key(name)) {
                return Err(ChainError(format!("`{name}` of `{}` is given twice", self.name())));
            }
            self.set(name, value)?;
        }
        Ok(())
    }

    fn parameter(&self, name: &str) -> Result<(usize, Parameter), ChainError> {
        let (wanted, declared) = (key(name), self.materia.parameters());
        let slot = declared.iter().position(|parameter| key(&parameter.name) == wanted);
        let slot = slot.or_else(|| wanted.strip_prefix('p')?.parse().ok().filter(|&slot| slot < SLOTS));
        slot.map(|slot| (slot, self.parameter_at(slot))).ok_or_else(|| {
            let hint = match declared {
                [] => "it names none, so give its slots as p0 to p15".to_owned(),
                _ => guess(name, declared.iter().map(|parameter| &*parameter.name), "it has"),
            };
            ChainError(format!("`{}` has no parameter `{name}`; {hint}", self.name()))
        })
    }

    /// A slot with no name is a number called `p0`, `p1` and so on.
    fn parameter_at(&self, slot: usize) -> Parameter {
        self.materia.parameters().get(slot).cloned().unwrap_or_else(|| Parameter {
            name: format!("p{slot}"),
            kind: ParameterKind::Number(None),
            default: 0.0,
            about: String::new(),
        })
    }

    fn refusal(&self, parameter: &Parameter, value: &str) -> ChainError {
        ChainError(format!(
            "`{}` of `{}` cannot be `{value}`; it is {}",
            parameter.name,
            self.name(),
            parameter.takes()
        ))
    }
}

fn guess<'a>(word: &str, known: impl Iterator<Item = &'a str> + Clone, lead: &str) -> String {
    match suggest::nearest(word, known.clone(), 2).first() {
        Some(near) => format!("did you mean `{}`?", near.word),
        None => format!("{lead} {}", known.collect::<Vec<_>>().join(", ")),
    }
}

/// With only the values that differ from their defaults.
impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setting = |(slot, &value): (usize, &f32)| {
            let parameter = self.parameter_at(slot);
            (value != parameter.default).then(|| format!("{}={}", parameter.name, parameter.spell(value)))
        };
        let settings: Vec<String> = self.slots.iter().enumerate().filter_map(setting).collect();
        if settings.is_empty() {
            f.write_str(self.name())
        } else {
            write!(f, "{}({})", self.name(), settings.join(", "))
        }
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        self.time.map_or(Ok(()), |time| write!(f, " at {time}"))
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.links.iter().map(Link::to_string).collect::<Vec<_>>().join(" > "))
    }
}

impl fmt::Display for ChainError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ChainError {}
