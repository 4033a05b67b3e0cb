//! Which path leads where, and the security headers.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::{assets, class_files, socket, terminal, upload};
use crate::server::shared::Shared;

pub fn page_routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/", get(assets::index))
        .route("/j/{code}", get(assets::index))
        .route("/j/{code}/", get(assets::index))
        .route("/terminal", get(terminal::command))
        .route("/page/{*path}", get(assets::file))
        .route("/ws", get(socket::upgrade))
        .route("/class/words", get(class_files::get_words).put(upload::put_words))
        .route("/class/results.csv", get(class_files::get_results))
        .route("/healthz", get("ok\n"))
        .layer(middleware::from_fn(add_security_headers))
        .with_state(shared)
}

pub fn metrics_routes(shared: Arc<Shared>) -> Router {
    Router::new().route("/metrics", get(metrics)).with_state(shared)
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let content_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], shared.metrics_text())
}

async fn add_security_headers(request: Request, next: Next) -> Response {
    let policy = security_policy(request.headers().get(header::HOST));
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    // Scripts and style sheets obey the page's policy and not their own, which would be a tenth of a first visit.
    let content_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or("");
    let needs_policy = !content_type.starts_with("text/javascript") && !content_type.starts_with("text/css");
    if needs_policy && let Ok(policy) = HeaderValue::try_from(policy) {
        headers.insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // A join link holds a room's code.
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// The page may load and reach nothing but this server.
fn security_policy(host: Option<&HeaderValue>) -> String {
    // Older Safari does not count the page's own WebSocket as 'self'.
    let is_plain =
        |host: &&str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-:".contains(&byte));
    let sockets = match host.and_then(|host| host.to_str().ok()).filter(is_plain) {
        Some(host) => format!(" ws://{host} wss://{host}"),
        None => String::new(),
    };
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}
