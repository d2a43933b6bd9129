//! A pliego told in prose, and a new project.
