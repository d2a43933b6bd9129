//! Cycles and depth in a graph of constants or of helpers, found without recursion.

use retablo_base::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tangle<T> {
    /// The nodes of a cycle, from the one that is blamed. A long one is cut short.
    Cycle(Vec<T>),
    TooDeep,
}

const LONGEST_CYCLE_SHOWN: usize = 12;

/// The nodes to blame. With the edges into them cut, no cycle and no path over the limit is left.
pub fn tangles(edges: &[Vec<usize>]) -> Vec<Option<Tangle<usize>>> {
    #[derive(Clone, Copy)]
    enum State {
        New,
        Open { position: usize },
        Done { depth: usize },
    }
    let mut states = vec![State::New; edges.len()];
    let mut tangles = vec![None; edges.len()];
    let mut path: Vec<(usize, std::slice::Iter<'_, usize>)> = Vec::new();
    for root in 0..edges.len() {
        let mut next = Some(root);
        loop {
            match next.map(|node| (node, states[node])) {
                Some((node, State::New)) => {
                    states[node] = State::Open { position: path.len() };
                    path.push((node, edges[node].iter()));
                }
                Some((node, State::Open { position })) => {
                    let cycle = path[position..].iter().take(LONGEST_CYCLE_SHOWN).map(|&(node, _)| node);
                    tangles[node].get_or_insert_with(|| Tangle::Cycle(cycle.collect()));
                }
                Some((_, State::Done { .. })) => {}
                None => {
                    let Some((node, _)) = path.pop() else { break };
                    let below = |&other: &usize| match states[other] {
                        State::Done { depth } if tangles[other].is_none() => depth,
                        _ => 0,
                    };
                    let depth = 1 + edges[node].iter().map(below).max().unwrap_or(0);
                    if depth > limits::NESTING {
                        tangles[node].get_or_insert(Tangle::TooDeep);
                    }
                    states[node] = State::Done { depth };
                }
            }
            let Some((_, rest)) = path.last_mut() else { break };
            next = rest.next().copied();
        }
    }
    tangles
}

/// "a -> b -> a"
pub fn describe_cycle(names: &[impl AsRef<str>]) -> String {
    let gap = (names.len() == LONGEST_CYCLE_SHOWN).then_some("…");
    let all = names.iter().map(AsRef::as_ref).chain(gap).chain(names.first().map(AsRef::as_ref));
    all.collect::<Vec<_>>().join(" -> ")
}
