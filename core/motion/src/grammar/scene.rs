//! Who plays, and the words of a scene: its cast, its beats and what characters do to each other.

use super::{Misplaced, Outcome, Parsed, Parser, Problem, Role};
use crate::body::{Feeling, Floor, Species};
use crate::program::{Camera, Deed, Facing, Name, Social};
use crate::syntax::TokenKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Who {
    pub species: Species,
    pub model: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub name: Name,
    pub who: Who,
    pub at: Option<[f64; 2]>,
    pub facing: Facing,
    pub size: f64,
    /// From the note in its line's comment.
    pub drawn_as: Option<Name>,
}

impl Who {
    pub fn of(species: Species) -> Self {
        Self { species, model: species.word().into() }
    }
}

impl Member {
    pub fn new(name: Name, who: Who) -> Self {
        Self { name, who, at: None, facing: Facing::Degrees(0.0), size: 1.0, drawn_as: None }
    }
}

fn animal(word: &str) -> Option<Species> {
    Species::from_word(word).filter(|&species| species != Species::Person)
}

impl Parser<'_> {
    pub(super) fn who(&mut self) -> Outcome<Who> {
        let has_article = self.eat("a");
        match self.one_of(animal, Role::Species) {
            Some(Species::Fox) if self.eat("on") => self.expect("two legs").map(|()| Who::of(Species::Fox)),
            Some(species) => Ok(Who::of(species)),
            None if has_article || !self.at_name() || Floor::from_word(self.peek()).is_some() => Err(self.unexpected()),
            None => Ok(Who { species: Species::Person, model: self.take(Role::Person) }),
        }
    }

    pub(super) fn cast(&mut self) -> Outcome<Parsed> {
        if self.scope.context.opens { self.keyword("cast", Parsed::Cast) } else { Err(self.misplaced(Misplaced::Cast)) }
    }

    pub(super) fn member(&mut self) -> Outcome<Parsed> {
        self.form = "member";
        let name = self.new_name()?;
        self.expect("=")?;
        let mut member = Member::new(name, self.who()?);
        if self.eat("at") {
            member.at = Some([self.constant(f64::MIN)?, self.constant(f64::MIN)?]);
        }
        if self.eat("facing") {
            member.facing = match self.at_value() {
                true => Facing::Degrees(self.constant(f64::MIN)?),
                false => Facing::Toward(self.character()?),
            };
        }
        if self.eat("size") {
            member.size = self.constant(0.0)?;
        }
        Ok(Parsed::Member(member))
    }

    /// A finite number over `floor`.
    fn constant(&mut self, floor: f64) -> Outcome<f64> {
        let start = self.position();
        let number = self.number()?.evaluate(1.0, &|_| None).ok().and_then(|value| value.magnitude());
        number
            .filter(|&number| number.is_finite() && number > floor)
            .ok_or_else(|| self.blame_since(start, Problem::OutOfBounds))
    }

    pub(super) fn beat(&mut self) -> Outcome<Parsed> {
        self.form = "character";
        let (word, next) = (self.peek(), self.ahead(1));
        let in_cast = self.scope.context.actors.contains_key(word);
        match word {
            "cast" if self.scope.context.opens || (next == ":" && !in_cast) => self.cast(),
            _ if next == "=" => Err(self.misplaced(Misplaced::MoveInScene)),
            _ if in_cast && next == ":" => self.characters_beat(),
            "together" => self.keyword("together", Parsed::Together),
            "repeat" => {
                self.begin("scene repeat");
                Ok(Parsed::Repeat(self.number()?, None))
            }
            "wait" => {
                self.begin("wait");
                self.seconds().map(Parsed::Wait)
            }
            "camera" => self.camera().map(Parsed::Camera),
            _ if in_cast => self.characters_beat(),
            "on" if Floor::from_word(next).is_none() => Err(self.misplaced(Misplaced::Body)),
            "break" => Err(self.misplaced(Misplaced::Break)),
            _ if next == ":" && self.at_name() && !self.at_part() => Err(self.blame_next(Problem::NotInCast)),
            _ if self.at_kind(TokenKind::Word) && self.could_begin_move() => {
                Err(self.misplaced(Misplaced::MoveInScene))
            }
            _ => Err(self.unexpected()),
        }
    }

    fn could_begin_move(&self) -> bool {
        let libraries = crate::body::Body::ALL.iter().map(|&body| crate::library::signatures(body));
        let mut tables = libraries.chain(self.scope.context.actors.values().map(|names| &*names.functions));
        self.next_word_problem().is_none() || tables.any(|table| table.begun_by(self.peek()).next().is_some())
    }

    fn characters_beat(&mut self) -> Outcome<Parsed> {
        let name = self.take(Role::Character);
        self.names = self.scope.context.actors.get(&name);
        self.body = crate::scope::body_of(self.names);
        if self.ahead(1).is_empty() && self.peek() == ":" {
            return Ok(Parsed::Character(name, None));
        }
        if !self.eat(":") {
            return Err(self.stuck(Problem::Unexpected));
        }
        if self.peek() == "break" {
            return Err(self.misplaced(Misplaced::Break));
        }
        Ok(Parsed::Character(name, Some(self.whole_line()?)))
    }

    fn camera(&mut self) -> Outcome<Camera> {
        self.begin("camera");
        match () {
            () if self.eat("wide") => Ok(Camera::Wide),
            () if self.eat("follows") => self.character().map(Camera::Follows),
            () => self.expect("close on").and_then(|()| self.character()).map(Camera::CloseOn),
        }
    }

    fn character(&mut self) -> Outcome<Name> {
        match self.at_kind(TokenKind::Word) {
            true if self.scope.context.actors.contains_key(self.peek()) => Ok(self.take(Role::Character)),
            true if self.at_clause_end() || self.peek() == "the" => Err(self.unexpected()),
            true => Err(self.blame_next(Problem::NotInCast)),
            false => Err(self.unexpected()),
        }
    }

    pub(super) fn social(&mut self) -> Option<Outcome<Deed>> {
        let (form, rest): (_, fn(&mut Self) -> Outcome<Social>) = match self.peek() {
            "says" => ("says", Self::speech),
            "feels" => ("feels", |parser| {
                parser.one_of(Feeling::from_word, Role::Feeling).map(Social::Feels).ok_or_else(|| parser.unexpected())
            }),
            "looks" => ("looks", |parser| parser.toward("at").map(Social::LooksAt)),
            "turns" => ("turns", |parser| parser.toward("to").map(Social::TurnsTo)),
            "walks" => ("walks", |parser| parser.toward("to").map(Social::WalksTo)),
            "runs" => ("runs", |parser| parser.toward("to").map(Social::RunsTo)),
            "rides" => ("rides", |parser| parser.toward("to").map(Social::RidesTo)),
            _ => return None,
        };
        if !self.scope.context.is_scene {
            return Some(Err(self.misplaced(Misplaced::SceneWord)));
        }
        self.begin(form);
        Some(rest(self).and_then(|social| self.ended(Deed::Social(social))))
    }

    fn speech(&mut self) -> Outcome<Social> {
        if !self.at_kind(TokenKind::Text) {
            return Err(self.unexpected());
        }
        Ok(Social::Says(self.take(Role::Text).trim_matches('"').to_owned()))
    }

    fn toward(&mut self, preposition: &str) -> Outcome<Name> {
        self.expect(preposition)?;
        self.character()
    }
}
