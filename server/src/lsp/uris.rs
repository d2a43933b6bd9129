//! From the many spellings of a URI to one path.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use retablo_base::paths;
use tower_lsp_server::ls_types::{InitializeParams, Uri, WorkspaceFolder};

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

/// An older text of a file, as in a diff. It cannot be mended, and what it imports is not beside it.
pub fn is_revision(uri: &Uri) -> bool {
    matches!(uri.scheme().as_str(), "git" | "gitlens" | "fugitive" | "diffview" | "gitsigns")
}

/// The workspace's folders. An older client names just one.
pub fn roots(params: &InitializeParams) -> Vec<PathBuf> {
    #[expect(deprecated, reason = "older clients send nothing else")]
    let (uri, path) = (params.root_uri.as_ref(), params.root_path.as_deref().map(Path::new));
    let by_path = || path.filter(|path| path.is_absolute()).map(|path| paths::normalize(&with_upper_case_drive(path)));
    let single = || uri.map(path_of).or_else(by_path).into_iter().collect();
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
/// And what those leave that only put `file://` before a path.
const FORBIDDEN: &AsciiSet = &LEFT_BARE.add(b'\\').add(b'"').add(b'<').add(b'>');

pub fn parse(uri: &str) -> Option<Uri> {
    escape(uri).parse().ok()
}

/// The same URI, in a form that the protocol library parses.
pub fn escape(uri: &str) -> String {
    let mut escaped = utf8_percent_encode(uri, FORBIDDEN).to_string();
    let is_escape =
        |at: usize| escaped.get(at + 1..at + 3).is_some_and(|hex| hex.bytes().all(|c| c.is_ascii_hexdigit()));
    let bare: Vec<usize> = escaped.rmatch_indices('%').map(|(at, _)| at).filter(|&at| !is_escape(at)).collect();
    bare.into_iter().for_each(|at| escaped.insert_str(at + 1, "25"));
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(uri: &str) -> PathBuf {
        path_of(&parse(uri).unwrap())
    }

    #[test]
    fn every_spelling_names_one_path() {
        assert_eq!(path("file:///c%3A/a.ips"), path("file:///C:/b/../a.ips"));
        assert_eq!(path("file:///película [v2]/a.ips"), path("file:///pel%C3%ADcula%20%5Bv2%5D/a.ips"));
        assert_eq!(path("file:///100%/<a>%.ips"), path("file:///100%25/%3Ca%3E%25.ips"));
    }

    #[test]
    fn another_scheme_never_names_the_file() {
        assert_ne!(path("git:/art/a.ips?old"), path("file:///art/a.ips"));
        assert!(path("untitled:Untitled-1").ends_with("Untitled-1"));
    }
}
