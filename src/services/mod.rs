//! What a session asks for. Tokio and SQL end here: everything below is pure.

#[allow(dead_code, unused_imports, reason = "nothing is kept yet")]
pub mod store;
