//! `textDocument/definition`. A library's source is opened as a real file, since every editor can do that.

use std::path::{Path, PathBuf};
use std::{fs, io};

use retablo_base::{Home, Source, TextRange};
use sha2::{Digest, Sha256};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{GotoDefinitionResponse, Location, LocationLink, Position, Range, Uri};

use super::backend::{Backend, Context, internal_error};
use super::convert::Mapper;
use crate::disk;
use crate::live::{INTERNAL_ERROR, on_worker};

struct Found {
    home: Home,
    origin: Range,
    name: Range,
    whole: Range,
}

impl Backend {
    pub async fn definition_at(&self, uri: &Uri, position: Position) -> Result<Option<GotoDefinitionResponse>> {
        let Some(found) = self.answer(uri, move |context| find(context, position)).await? else { return Ok(None) };
        let path = match found.home {
            Home::File(path) => path,
            Home::Library { name, text } => {
                let copy =
                    on_worker(move || copy_of(name, text)).await.ok_or_else(|| internal_error(INTERNAL_ERROR))?;
                copy.map_err(|error| {
                    internal_error(format!(
                        "cannot write {name} to the cache folder: {error}; `retablo explain` prints any function of it"
                    ))
                })?
            }
        };
        let Some(target_uri) = self.documents.uri_of(&path) else { return Ok(None) };
        Ok(Some(if self.profile().definition_links {
            GotoDefinitionResponse::Link(vec![LocationLink {
                origin_selection_range: Some(found.origin),
                target_uri,
                target_range: found.whole,
                target_selection_range: found.name,
            }])
        } else {
            GotoDefinitionResponse::Scalar(Location::new(target_uri, found.name))
        }))
    }
}

fn find(context: &Context<'_>, position: Position) -> Option<Found> {
    let definition = context.analysis.definition(context.document, context.mapper.offset(position))?;
    let source = match &definition.home {
        // What is a whole file, such as a sound, is not to be read as text.
        Home::File(_) if definition.whole == TextRange::default() => Source::new("").ok()?.into(),
        Home::File(path) => context.analysis.source_at(path)?,
        Home::Library { text, .. } => Source::new(text).ok()?.into(),
    };
    let there = Mapper { source: &source, ..context.mapper };
    Some(Found {
        origin: context.mapper.range(definition.origin),
        name: there.range(definition.name),
        whole: there.range(definition.whole),
        home: definition.home,
    })
}

fn copy_of(name: &str, text: &str) -> io::Result<PathBuf> {
    // Named for its text, so that two versions of retablo never write different things to one path.
    let digest: String = Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    let path = disk::cache_folder()?.join("library").join(digest).join(name);
    let is_there = || fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes());
    // Another server may be writing the same bytes, and win.
    if !is_there() {
        write_read_only(&path, text).or_else(|error| if is_there() { Ok(()) } else { Err(error) })?;
    }
    Ok(path)
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let temporary = tempfile::Builder::new().prefix(disk::DRAFT_PREFIX).tempfile_in(folder)?;
    fs::write(&temporary, text)?;
    let file = temporary.persist(path)?;
    // Only now, since on Windows persisting a temporary file clears its attributes.
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
