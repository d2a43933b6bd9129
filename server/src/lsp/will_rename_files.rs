//! `workspace/willRenameFiles`: the edits that keep every path true when files or folders move.

use retablo_base::Move;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{
    FileOperationFilter, FileOperationPattern, FileOperationRegistrationOptions, FileRename, MessageType, WorkspaceEdit,
};

use super::backend::Backend;
use super::{rename, uris};

/// A source may name a file of any kind.
pub fn options() -> FileOperationRegistrationOptions {
    let pattern = FileOperationPattern { glob: "**/*".to_owned(), matches: None, options: None };
    FileOperationRegistrationOptions { filters: vec![FileOperationFilter { scheme: Some("file".to_owned()), pattern }] }
}

impl Backend {
    /// The move goes ahead whatever the answer is, so what cannot follow it is told in a message.
    pub async fn follow_moves(&self, files: &[FileRename]) -> Result<Option<WorkspaceEdit>> {
        let path = |uri: &str| Some(uris::path_of(&uris::parse(uri)?));
        let moved = |file: &FileRename| Some(Move { from: path(&file.old_uri)?, to: path(&file.new_uri)? });
        let moves: Vec<Move> = files.iter().filter_map(moved).collect();
        let (edit, warnings) = self
            .edit_project(move |mut project| {
                project.include(moves.iter().map(|one| one.from.as_path()));
                let (change, disputed) = project.analysis.follow_moves(&project.sources, &moves);
                let unmended = disputed.iter().map(|path| {
                    let name = path.file_name().unwrap_or_default().display();
                    format!("The paths in {name} were left as they are: the files that import it need different ones.")
                });
                let (mut warnings, mut operations) = (Vec::from_iter(unmended), Vec::new());
                for one in &change.moves {
                    match rename::operation(&project, one) {
                        Ok(operation) => operations.push(operation),
                        Err(refusal) => warnings.push(format!("A file was left behind: {}.", refusal.message)),
                    }
                }
                let is_empty = change.edits.is_empty() && operations.is_empty();
                Ok((if is_empty { None } else { project.edit(&change.edits, operations) }, warnings))
            })
            .await?;
        for warning in warnings {
            // VS Code would make a link of `[words](command:…)` in a file's name, and has no way to escape it.
            self.client.show_message(MessageType::WARNING, warning.replace("](", "]\u{2060}(")).await;
        }
        Ok(edit)
    }
}
