//! Every line of a program that can play or heads a block, with what it is inside.

use retablo_base::TextRange;

use crate::program::{Beat, BeatKind, Branch, Function, Play, Program, Stmt, StmtKind};

pub struct Outline<'p> {
    /// Each comes after the one that it is inside.
    pub places: Vec<Place<'p>>,
}

#[derive(Clone, Copy)]
pub struct Place<'p> {
    pub range: TextRange,
    pub node: Node<'p>,
    /// The header of its block, as an index among the places.
    pub inside: Option<usize>,
    /// The statements of its block, and its own index among them.
    pub siblings: (&'p [Stmt], usize),
}

#[derive(Clone, Copy)]
pub enum Node<'p> {
    Stmt(&'p Stmt),
    /// With its index among the branches of its `if`.
    Branch(&'p [Branch], usize),
    Function(&'p Function),
    Beat(&'p Beat),
}

impl<'p> Outline<'p> {
    pub fn of(program: &'p Program) -> Self {
        let mut outline = Self { places: Vec::new() };
        match &program.play {
            Play::Solo(statements) => outline.add_block(statements, None),
            Play::Scene(beats) => outline.add_beats(beats, None),
        }
        for function in program.actors.iter().flat_map(|actor| actor.functions.values()) {
            let header = outline.add(function.range, Node::Function(function), None, (&[], 0));
            outline.add_block(&function.body, header);
        }
        outline
    }

    /// The innermost place that holds `range`.
    pub fn around(&self, range: TextRange) -> Option<&Place<'p>> {
        self.places.iter().rfind(|place| place.range.contains_range(range))
    }

    /// A place, then each header that it is under, outwards.
    pub fn outwards<'a>(&'a self, place: &'a Place<'p>) -> impl Iterator<Item = &'a Place<'p>> + Clone {
        std::iter::successors(Some(place), |place| Some(&self.places[place.inside?]))
    }

    fn add(
        &mut self,
        range: TextRange,
        node: Node<'p>,
        inside: Option<usize>,
        siblings: (&'p [Stmt], usize),
    ) -> Option<usize> {
        self.places.push(Place { range, node, inside, siblings });
        Some(self.places.len() - 1)
    }

    fn add_block(&mut self, statements: &'p [Stmt], inside: Option<usize>) {
        for (index, statement) in statements.iter().enumerate() {
            if let StmtKind::If(branches) = &statement.kind {
                for (nth, branch) in branches.iter().enumerate() {
                    let header = self.add(branch.range, Node::Branch(branches, nth), inside, (statements, index));
                    self.add_block(&branch.body, header);
                }
                continue;
            }
            let header = self.add(statement.range, Node::Stmt(statement), inside, (statements, index));
            statement.kind.blocks().into_iter().for_each(|block| self.add_block(block, header));
        }
    }

    fn add_beats(&mut self, beats: &'p [Beat], inside: Option<usize>) {
        for beat in beats {
            let header = self.add(beat.range, Node::Beat(beat), inside, (&[], 0));
            match &beat.kind {
                BeatKind::Actor { body, .. } => self.add_block(body, header),
                BeatKind::Together(body) | BeatKind::Repeat { body, .. } => self.add_beats(body, header),
                BeatKind::Wait(_) | BeatKind::Camera(_) => {}
            }
        }
    }
}

impl<'p> Place<'p> {
    pub fn statement(&self) -> Option<&'p StmtKind> {
        match self.node {
            Node::Stmt(statement) => Some(&statement.kind),
            _ => None,
        }
    }
}
