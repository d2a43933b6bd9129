//! The IR as JSON, and the reports that read it.
