//! Telling before it plays that a track will never end, so that its block does not wait for it meanwhile.

use crate::program::{Actor, Call, Deed, Expr, Name, Stmt, StmtKind, Value, breaks};

/// How many statements are looked at.
const PATIENCE: usize = 256;

/// `false` where it depends on a variable, a test or the body.
pub fn is_sure(actor: &Actor, statements: &[Stmt]) -> bool {
    Search { actor, patience: PATIENCE }.block(statements, &[])
}

struct Search<'a> {
    actor: &'a Actor,
    patience: usize,
}

/// The parameters whose values are constants.
type Known = [(Name, Value)];

impl Search<'_> {
    fn block(&mut self, statements: &[Stmt], known: &Known) -> bool {
        statements.iter().any(|statement| self.statement(&statement.kind, known))
    }

    fn statement(&mut self, statement: &StmtKind, known: &Known) -> bool {
        if statement.is_plainly_endless() || self.patience == 0 {
            return statement.is_plainly_endless();
        }
        self.patience -= 1;
        match statement {
            StmtKind::Repeat { times, body, .. } if !breaks(body) => match value(times, known) {
                Some(Value::Number(times)) => times == f64::INFINITY || (times >= 1.0 && self.block(body, known)),
                _ => false,
            },
            StmtKind::For { body, .. } | StmtKind::Floor { body, .. } | StmtKind::Together(body) => {
                !breaks(body) && self.block(body, known)
            }
            StmtKind::Line(line) if line.over.is_none() => {
                line.clauses.iter().any(|clause| matches!(&clause.deed, Deed::Call(call) if self.call(call, known)))
            }
            _ => false,
        }
    }

    fn call(&mut self, call: &Call, known: &Known) -> bool {
        let Some(function) = self.actor.called(call) else { return false };
        let mut inside = Vec::new();
        for (parameter, argument) in function.parameters.iter().zip(&call.arguments) {
            let given = match argument {
                Some(argument) => value(argument, known),
                None => parameter.default.as_ref().and_then(|default| value(default, &inside)),
            };
            let constant = given.filter(|_| !assigns(&function.body, &parameter.name));
            inside.extend(constant.map(|constant| (parameter.name.clone(), constant)));
        }
        self.block(&function.body, &inside)
    }
}

fn value(expr: &Expr, known: &Known) -> Option<Value> {
    let variable = |name: &str| known.iter().find(|(own, _)| &**own == name).map(|(_, value)| value.clone());
    expr.evaluate(f64::NAN, &variable).ok()
}

fn assigns(statements: &[Stmt], variable: &Name) -> bool {
    statements.iter().any(|statement| match &statement.kind {
        StmtKind::Assign { name, .. } | StmtKind::For { name, .. } | StmtKind::Repeat { counter: Some(name), .. }
            if name == variable =>
        {
            true
        }
        kind => kind.blocks().into_iter().any(|block| assigns(block, variable)),
    })
}
