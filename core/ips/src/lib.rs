//! The .ips language: syntax, types, lowering and editor queries.
