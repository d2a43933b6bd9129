//! Cycles and order in a graph of constants or of helpers, found without recursion.

const LONGEST_CYCLE_SHOWN: usize = 12;

pub struct Sorted {
    /// Each node comes after those that it leads to, once the edges into the blamed nodes are cut.
    pub order: Vec<usize>,
    /// For each node that is blamed, its cycle from itself. A long one is cut short.
    pub cycles: Vec<Option<Vec<usize>>>,
}

pub fn sort(edges: &[Vec<usize>]) -> Sorted {
    #[derive(Clone, Copy)]
    enum State {
        New,
        Open { position: usize },
        Done,
    }
    let mut states = vec![State::New; edges.len()];
    let mut sorted = Sorted { order: Vec::with_capacity(edges.len()), cycles: vec![None; edges.len()] };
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
                    sorted.cycles[node].get_or_insert_with(|| cycle.collect());
                }
                Some((_, State::Done)) => {}
                None => {
                    let Some((node, _)) = path.pop() else { break };
                    sorted.order.push(node);
                    states[node] = State::Done;
                }
            }
            let Some((_, rest)) = path.last_mut() else { break };
            next = rest.next().copied();
        }
    }
    sorted
}

/// "a -> b -> a"
pub fn describe_cycle(names: &[impl AsRef<str>]) -> String {
    let gap = (names.len() == LONGEST_CYCLE_SHOWN).then_some("…");
    let all = names.iter().map(AsRef::as_ref).chain(gap).chain(names.first().map(AsRef::as_ref));
    all.collect::<Vec<_>>().join(" -> ")
}
