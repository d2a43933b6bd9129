//! What a pane may play in place of the whole work, and what it chose.

use retablo_base::{ParameterKind, RunOptions, Source};
use serde::{Deserialize, Serialize};

use super::places::Position;

#[derive(Serialize)]
pub struct Repertoire {
    bodies: Vec<String>,
    /// `None` if the work has a cast.
    body: Option<String>,
    excerpts: Vec<Excerpt>,
}

#[derive(Serialize)]
struct Excerpt {
    id: String,
    start: Position,
    end: Position,
    body: String,
    /// Each with its default.
    parameters: Vec<Argument>,
}

/// A parameter and its value.
#[derive(Deserialize, Serialize)]
struct Argument {
    name: String,
    #[serde(with = "Kind")]
    kind: ParameterKind,
    value: String,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "ParameterKind", rename_all = "camelCase")]
enum Kind {
    Number,
    Length,
    Side,
    Word,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Casting {
    excerpt: Option<String>,
    body: Option<String>,
    arguments: Vec<Argument>,
}

impl Repertoire {
    pub fn new(repertoire: retablo_base::Repertoire, source: &Source) -> Self {
        let argument = |one: retablo_base::Parameter| Argument { name: one.name, kind: one.kind, value: one.default };
        let excerpts = repertoire.excerpts.into_iter().map(|excerpt| Excerpt {
            id: excerpt.id,
            start: Position::of(source, excerpt.range.start()),
            end: Position::of(source, excerpt.range.end()),
            body: excerpt.body,
            parameters: excerpt.parameters.into_iter().map(argument).collect(),
        });
        Self { bodies: repertoire.bodies, body: repertoire.body, excerpts: excerpts.collect() }
    }
}

impl Casting {
    pub fn is_as_written(&self) -> bool {
        self.excerpt.is_none() && self.body.is_none()
    }

    /// The pane chose for an earlier text, so whatever the work no longer has is left out.
    pub fn fitted_to(&self, repertoire: &retablo_base::Repertoire) -> RunOptions {
        let excerpt = repertoire.excerpts.iter().find(|excerpt| Some(&excerpt.id) == self.excerpt.as_ref());
        let own_body = excerpt.map(|excerpt| &excerpt.body).or(repertoire.body.as_ref());
        let is_another = |body: &String| repertoire.bodies.contains(body) && own_body.is_some_and(|own| own != body);
        let chosen = |parameter: &retablo_base::Parameter| {
            let argument =
                self.arguments.iter().find(|one| one.name == parameter.name && one.kind == parameter.kind)?;
            Some((argument.name.clone(), argument.value.clone()))
        };
        RunOptions {
            excerpt: excerpt.map(|excerpt| excerpt.id.clone()),
            body: self.body.clone().filter(is_another),
            inputs: excerpt.iter().flat_map(|excerpt| &excerpt.parameters).filter_map(chosen).collect(),
            ..RunOptions::default()
        }
    }
}
