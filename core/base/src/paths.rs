//! Path arithmetic that never touches the disk.

use std::path::{Component, Path, PathBuf};

/// Drops `.` and resolves `..` by the text alone, so that one file has one input.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match (component, normal.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

/// Where a path written inside `file` points. Backslashes separate folders on every system.
pub fn beside(file: &Path, written: &str) -> PathBuf {
    normalize(&file.parent().unwrap_or(file).join(written.replace('\\', "/")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn written_paths_resolve_from_the_files_folder() {
        let file = Path::new("/props/town/well.ips");
        assert_eq!(beside(file, "./a/../rope.ips"), Path::new("/props/town/rope.ips"));
        assert_eq!(beside(file, "..\\parts\\rope.ips"), Path::new("/props/parts/rope.ips"));
        assert_eq!(beside(file, "../../../rope.ips"), Path::new("/rope.ips"));
    }
}
