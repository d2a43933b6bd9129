//! `workspace/willRenameFiles`: the edits that keep every path true when files or folders move.

use retablo_base::Move;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{
    FileOperationFilter, FileOperationPattern, FileOperationRegistrationOptions, FileRename, WorkspaceEdit,
};

use super::backend::Backend;
use super::uris;

/// A source may name a file of any kind.
pub fn options() -> FileOperationRegistrationOptions {
    let pattern = FileOperationPattern { glob: "**/*".to_owned(), matches: None, options: None };
    FileOperationRegistrationOptions { filters: vec![FileOperationFilter { scheme: Some("file".to_owned()), pattern }] }
}

impl Backend {
    pub async fn follow_moves(&self, files: &[FileRename]) -> Result<Option<WorkspaceEdit>> {
        let path = |uri: &str| Some(uris::path_of(&uris::escape(uri).parse().ok()?));
        let moved = |file: &FileRename| Some(Move { from: path(&file.old_uri)?, to: path(&file.new_uri)? });
        let moves: Vec<Move> = files.iter().filter_map(moved).collect();
        self.edit_project(move |mut project| {
            project.include(moves.iter().map(|one| one.from.as_path()));
            let edits: Vec<_> = (project.sources.iter())
                .map(|source| (source.path().to_owned(), project.analysis.follow_moves(source, &moves)))
                .filter(|(_, edits)| !edits.is_empty())
                .collect();
            Ok(if edits.is_empty() { None } else { project.edit(&edits, Vec::new()) })
        })
        .await
    }
}
