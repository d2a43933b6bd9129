//! From the many spellings of a URI to one path.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::task::{Context, Poll};

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use retablo_base::paths;
use serde_json::Value;
use tower_lsp_server::jsonrpc::Request;
use tower_lsp_server::ls_types::{InitializeParams, Uri, WorkspaceFolder};
use tower_service::Service;

/// A document that is no file, such as a new tab, gets a path under a folder that does not exist,
/// so that it never stands in for a real one.
pub fn path_of(uri: &Uri) -> PathBuf {
    if let Some(path) = uri.to_file_path().filter(|_| uri.scheme().as_str().eq_ignore_ascii_case("file")) {
        return paths::normalize(&with_upper_case_drive(&path));
    }
    let folder = utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC).to_string();
    let name = uri.to_file_path().and_then(|path| path.file_name().map(PathBuf::from)).unwrap_or_default();
    [MAIN_SEPARATOR_STR.as_ref(), "retablo-unsaved".as_ref(), folder.as_ref(), name.as_path()].iter().collect()
}

/// The workspace's folders. An older client names just one.
pub fn roots(params: &InitializeParams) -> Vec<PathBuf> {
    #[expect(deprecated)]
    let single = || params.root_uri.iter().map(path_of).collect();
    params.workspace_folders.as_deref().filter(|all| !all.is_empty()).map_or_else(single, folders)
}

pub fn folders(folders: &[WorkspaceFolder]) -> Vec<PathBuf> {
    folders.iter().map(|folder| path_of(&folder.uri)).collect()
}

/// One editor writes `c:` and another `C:`, and some write both.
fn with_upper_case_drive(path: &Path) -> PathBuf {
    let Some(text) = path.to_str() else { return path.to_owned() };
    let start = usize::from(text.starts_with('/'));
    match text.as_bytes()[start..] {
        [letter, b':', b'/' | b'\\', ..] => {
            format!("{}{}{}", &text[..start], letter.to_ascii_uppercase() as char, &text[start + 1..]).into()
        }
        _ => path.to_owned(),
    }
}

/// What RFC 3986 forbids in a path but the URL standard of browsers, and so some editors, allow.
const LEFT_BARE: &AsciiSet = &CONTROLS.add(b' ').add(b'[').add(b']').add(b'{').add(b'}').add(b'|').add(b'^').add(b'`');

pub fn escape(uri: &str) -> String {
    utf8_percent_encode(uri, LEFT_BARE).to_string()
}

/// Escapes the URIs of each message before the library, which would drop it, parses them.
pub struct Escaping<S>(pub S);

impl<S: Service<Request>> Service<Request> for Escaping<S> {
    type Response = S::Response;
    type Error = S::Error;
    type Future = S::Future;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Self::Error>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let (method, id, params) = request.into_parts();
        let mut request = Request::build(method);
        if let Some(id) = id {
            request = request.id(id);
        }
        // Some clients write `null` for no parameters, which the library takes for one.
        if let Some(mut params) = params.filter(|params| !params.is_null()) {
            escape_within(&mut params);
            request = request.params(params);
        }
        self.0.call(request.finish())
    }
}

fn escape_within(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(escape_within),
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(uri) if key == "uri" || key == "rootUri" => *uri = escape(uri),
                    _ => escape_within(field),
                }
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(uri: &str) -> PathBuf {
        path_of(&escape(uri).parse().unwrap())
    }

    #[test]
    fn every_spelling_names_one_path() {
        assert_eq!(path("file:///c%3A/a.ips"), path("file:///C:/b/../a.ips"));
        assert_eq!(path("file:///película [v2]/a.ips"), path("file:///pel%C3%ADcula%20%5Bv2%5D/a.ips"));
    }

    #[test]
    fn another_scheme_never_names_the_file() {
        assert_ne!(path("git:/art/a.ips?old"), path("file:///art/a.ips"));
        assert!(path("untitled:Untitled-1").ends_with("Untitled-1"));
    }
}
