//! `textDocument/references`.

use retablo_base::{Access, Home};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Location, Position, Uri};

use super::backend::Backend;

impl Backend {
    pub async fn references_at(
        &self,
        uri: &Uri,
        position: Position,
        with_declaration: bool,
    ) -> Result<Option<Vec<Location>>> {
        let Some((document, cursor)) = self.cursor(uri, position) else { return Ok(None) };
        self.answer_in_project(move |mut project| {
            let analysis = project.analysis;
            let Some(definition) = analysis.definition(&document, cursor) else { return Ok(None) };
            project.include([document.path()]);
            let mut places = Vec::new();
            for source in project.sources.iter().filter(|source| source.language() == document.language()) {
                let mentions = analysis.mentions(source, &definition).into_iter();
                let wanted = mentions.filter(|mention| with_declaration || mention.access != Access::Declaration);
                places.extend(wanted.map(|mention| (source.path(), mention.range)));
            }
            // It may be in a file of another kind, such as a bestiary.
            if let (Home::File(home), true) = (&definition.home, with_declaration)
                && !places.iter().any(|&(path, range)| path == home && range.intersect(definition.name).is_some())
            {
                places.insert(0, (home, definition.name));
            }
            Ok(Some(places.into_iter().filter_map(|(path, range)| project.location(path, range)).collect()))
        })
        .await
    }
}
