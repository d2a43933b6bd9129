//! What a function needs of the rest of its file in order to play alone.

use rustc_hash::FxHashSet;

use crate::program::{Actor, Beat, BeatKind, Call, Clause, Deed, Expr, Function, Play, Program, Stmt, StmtKind, Value};

/// The function of this name, and every other of the file's that it may come to call.
pub fn reachable<'p>(actor: &'p Actor, name: &str) -> Vec<&'p Function> {
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![name]);
    while let Some(name) = pending.pop() {
        if let Some(function) = actor.functions.get(name).filter(|function| seen.insert(&function.name)) {
            found.push(&**function);
            pending.extend(clauses(&function.body).filter_map(own_call).map(|call| &*call.function));
        }
    }
    found
}

/// Assignments that set the top-level variables as they are when the file first comes to the function.
///
/// One that is first set later, or in a block, has that first value; a loop's has that of its first round.
pub fn presets(program: &Program, actor: &Actor, function: &str) -> Vec<Stmt> {
    let (mut presets, mut set, mut is_called) = (Vec::new(), FxHashSet::default(), false);
    let callers = callers(actor, function);
    for outermost in top_level(program, actor) {
        for statement in statements(std::slice::from_ref(outermost)) {
            let (name, value) = match &statement.kind {
                StmtKind::Assign { name, value } => (name, value.clone()),
                StmtKind::For { name, values, .. } => (name, values[0].clone()),
                StmtKind::Repeat { counter: Some(name), .. } => (name, Expr::Constant(Value::Number(1.0))),
                StmtKind::Line(line) => {
                    is_called |= line.clauses.iter().filter_map(own_call).any(|call| callers.contains(&*call.function));
                    continue;
                }
                _ => continue,
            };
            if set.insert(name) || (!is_called && statement.range == outermost.range) {
                presets.push(Stmt { range: statement.range, kind: StmtKind::Assign { name: name.clone(), value } });
            }
        }
    }
    presets
}

/// The function itself, and every one that may come to call it.
fn callers<'p>(actor: &'p Actor, function: &'p str) -> FxHashSet<&'p str> {
    let calls = actor
        .functions
        .values()
        .flat_map(|caller| clauses(&caller.body).filter_map(own_call).map(|call| (&*call.function, &*caller.name)));
    let calls: Vec<(&str, &str)> = calls.collect();
    let (mut found, mut pending) = (FxHashSet::default(), vec![function]);
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(calls.iter().filter(|(called, _)| *called == name).map(|(_, caller)| *caller));
        }
    }
    found
}

/// The first call of a function among an actor's own lines.
pub fn first_call<'p>(program: &'p Program, actor: &Actor, function: &str) -> Option<&'p Call> {
    let all = top_level(program, actor).into_iter().flat_map(|statement| clauses(std::slice::from_ref(statement)));
    all.filter_map(own_call).find(|call| &*call.function == function)
}

/// Every clause of a block and of the blocks within it.
pub fn clauses(block: &[Stmt]) -> impl Iterator<Item = &Clause> {
    statements(block).flat_map(|statement| match &statement.kind {
        StmtKind::Line(line) => line.clauses.as_slice(),
        _ => &[],
    })
}

/// In the order of the text.
fn statements(block: &[Stmt]) -> impl Iterator<Item = &Stmt> {
    let mut pending: Vec<&Stmt> = block.iter().rev().collect();
    std::iter::from_fn(move || {
        let next = pending.pop()?;
        pending.extend(next.kind.blocks().into_iter().flatten().rev());
        Some(next)
    })
}

fn own_call(clause: &Clause) -> Option<&Call> {
    match &clause.deed {
        Deed::Call(call) if !call.in_library => Some(call),
        _ => None,
    }
}

fn top_level<'p>(program: &'p Program, actor: &Actor) -> Vec<&'p Stmt> {
    fn of_beats<'p>(beats: &'p [Beat], actor: &Actor) -> Vec<&'p Stmt> {
        let of_beat = |beat: &'p Beat| match &beat.kind {
            BeatKind::Actor { name, body } if *name == actor.name => body.iter().collect(),
            BeatKind::Together(body) | BeatKind::Repeat { body, .. } => of_beats(body, actor),
            _ => Vec::new(),
        };
        beats.iter().flat_map(of_beat).collect()
    }
    match &program.play {
        Play::Solo(statements) => statements.iter().collect(),
        Play::Scene(beats) => of_beats(beats, actor),
    }
}
