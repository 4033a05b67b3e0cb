//! HTTP: the page, the WebSocket link, a class's files, and the metrics.

mod assets;
mod class_files;
mod client;
mod connections;
mod failure;
mod link;
mod routes;
mod socket;
mod teacher;
mod terminal;
mod upload;

pub use connections::accept_all;
pub use routes::{metrics_routes, page_routes};
