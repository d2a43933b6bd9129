//! `textDocument/prepareRename` and `textDocument/rename`. A refusal is an error, whose words the editor shows.

use retablo_base::Move;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::{
    Position, PrepareRenameResponse, RenameFile, RenameFileOptions, ResourceOp, Uri, WorkspaceEdit,
};

use super::backend::{Backend, refusal};
use super::project::Project;

impl Backend {
    pub async fn renamable_at(&self, uri: &Uri, position: Position) -> Result<Option<PrepareRenameResponse>> {
        let Some((document, cursor)) = self.cursor(uri, position) else { return Ok(None) };
        self.answer_in_project(move |project| {
            let range = project.analysis.renamable(&document, cursor).transpose().map_err(refusal)?;
            let place = range.and_then(|range| project.location(document.path(), range));
            Ok(place.map(|place| PrepareRenameResponse::Range(place.range)))
        })
        .await
    }

    pub async fn rename_at(&self, uri: &Uri, position: Position, name: String) -> Result<Option<WorkspaceEdit>> {
        let Some((document, cursor)) = self.cursor(uri, position) else { return Ok(None) };
        self.edit_project(move |mut project| {
            project.include([document.path()]);
            let change = project.analysis.rename(&document, cursor, name.trim(), &project.sources).map_err(refusal)?;
            let moves = change.moves.iter().map(|one| operation(&project, one)).collect::<Result<_>>()?;
            let edit = project.edit(&change.edits, moves);
            edit.map(Some).ok_or_else(|| refusal("a file that has this name cannot be read"))
        })
        .await
    }

    /// An edit of a closed file has no version to guard it, so the disk is read again first. One that
    /// the typing has overtaken is not sent.
    pub async fn edit_project<T: Send + 'static>(
        &self,
        handler: impl Fn(Project<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let before = self.documents.buffers();
        self.index.doubt_everything();
        let edit = self.answer_in_project(handler).await?;
        let is_overtaken =
            self.documents.buffers().iter().any(|(path, now)| before.get(path).is_some_and(|old| old != now));
        if is_overtaken && !self.profile().versioned_edits {
            return Err(Error::content_modified());
        }
        Ok(edit)
    }
}

pub fn operation(project: &Project<'_>, Move { from, to }: &Move) -> Result<ResourceOp> {
    let [old, new] = [from, to].map(|path| path.file_name().unwrap_or_default().display());
    if !project.profile.renames_files {
        return Err(refusal(format!("{old} would have to become {new}, and this editor cannot rename files")));
    }
    // Where letter case does not count, the new name finds the old file.
    if to.symlink_metadata().is_ok() && !same_file::is_same_file(from, to).unwrap_or(false) {
        return Err(refusal(format!("{old} would have to become {new}, which already exists")));
    }
    let uris = project.uri(from).zip(Uri::from_file_path(to));
    let (old_uri, new_uri) = uris.ok_or_else(|| refusal(format!("{old} has no address that an editor can use")))?;
    let options = RenameFileOptions { overwrite: Some(false), ignore_if_exists: Some(false) };
    Ok(ResourceOp::Rename(RenameFile { old_uri, new_uri, options: Some(options), annotation_id: None }))
}
