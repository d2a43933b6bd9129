//! `mesa nuevo`: the files of a new project.
