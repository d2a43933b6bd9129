//! What holds for every answer about names, and for all that an editor lays over a text.

use retablo_base::{Db, File, Home, Language, Symbol, TextRange, TextSize};

use crate::laws::slice;
use crate::{Verdict, require};

pub fn check_file(language: &dyn Language, db: &dyn Db, file: File) -> Verdict {
    let text = file.text(db);
    let tokens = language.tokens(db, file);
    if let Some(pair) = tokens.windows(2).find(|pair| pair[0].range.end() > pair[1].range.start()) {
        return Err(format!("tokens overlap or are out of order: {pair:?}"));
    }
    require(tokens.iter().all(|token| !token.range.is_empty()), || "a token is empty".to_owned())?;
    within(text, "a token", tokens.iter().map(|token| token.range))?;
    within(text, "a fold", language.folds(db, file).iter().map(|fold| fold.range))?;
    within(text, "a link", language.links(db, file).iter().map(|link| link.range))?;
    within(text, "a swatch", language.swatches(db, file).iter().map(|swatch| swatch.range))?;
    let whole = TextRange::up_to(TextSize::of(text));
    within(text, "an inlay", language.inlays(db, file, whole).iter().map(|inlay| TextRange::empty(inlay.at)))?;
    check_symbols(text, &language.symbols(db, file), whole)
}

pub fn check_position(language: &dyn Language, db: &dyn Db, file: File, cursor: TextSize) -> Verdict {
    let text = file.text(db);
    let holds_cursor = |what: &str, range: TextRange| {
        require(slice(text, range).is_some() && range.contains_inclusive(cursor), || {
            format!("{what} at {cursor:?} is {range:?}")
        })
    };
    if let Some(definition) = language.definition(db, file, cursor) {
        holds_cursor("the name", definition.origin)?;
        let home = match &definition.home {
            Home::File(path) => db.file(path).text(db),
            Home::Library { text, .. } => text,
        };
        within(home, "a definition", [definition.name, definition.whole])?;
        require(definition.whole.contains_range(definition.name), || format!("the name is outside of {definition:?}"))?;
        let mentions = language.mentions(db, file, &definition);
        require(mentions.is_sorted_by_key(|one| one.range.start()), || format!("out of order: {mentions:?}"))?;
        within(text, "a mention", mentions.iter().map(|mention| mention.range))?;
    }
    if let Some(Ok(range)) = language.renamable(db, file, cursor) {
        within(text, "the name to rename", [range])?;
    }
    let mut inner = TextRange::empty(cursor);
    for outer in language.enclosing(db, file, cursor) {
        holds_cursor("a selection", outer)?;
        require(outer.contains_range(inner), || format!("the selection {outer:?} does not hold {inner:?}"))?;
        inner = outer;
    }
    for signature in language.signatures(db, file, cursor) {
        within(&signature.label, "a parameter", signature.parameters.iter().map(|(range, _)| *range))?;
        let is_sound = signature.active.is_none_or(|active| active < signature.parameters.len());
        require(is_sound, || format!("no such parameter: {signature:?}"))?;
    }
    Ok(())
}

/// VS Code drops the whole outline for one symbol that breaks these.
fn check_symbols(text: &str, symbols: &[Symbol], parent: TextRange) -> Verdict {
    symbols.iter().try_for_each(|symbol| {
        within(text, "a symbol", [symbol.name, symbol.whole])?;
        let is_nested = parent.contains_range(symbol.whole) && symbol.whole.contains_range(symbol.name);
        require(is_nested && !symbol.label.trim().is_empty(), || format!("blank, or outside {parent:?}: {symbol:?}"))?;
        check_symbols(text, &symbol.children, symbol.whole)
    })
}

fn within(text: &str, what: &str, ranges: impl IntoIterator<Item = TextRange>) -> Verdict {
    let stray = ranges.into_iter().find(|&range| slice(text, range).is_none());
    stray.map_or(Ok(()), |range| Err(format!("{what} is outside its text, or cuts a character: {range:?}")))
}
