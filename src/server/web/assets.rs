//! The page's files, which the build script embeds from `page/`.

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

struct Asset {
    path: &'static str,
    content_type: &'static str,
    /// A hash of the content, in quotes.
    etag: &'static str,
    content: &'static [u8],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The same for any join link, so it does not tell whether a code exists.
pub async fn index(headers: HeaderMap) -> Response {
    respond("index.html", &headers)
}

pub async fn file(Path(path): Path<String>, headers: HeaderMap) -> Response {
    respond(&path, &headers)
}

/// Browsers ask each time whether their copy is current, so an upgrade never leaves a stale page.
fn respond(path: &str, request: &HeaderMap) -> Response {
    let Some(asset) = ASSETS.iter().find(|asset| asset.path == path) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let caching = [(header::ETAG, asset.etag), (header::CACHE_CONTROL, "no-cache")];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| known == asset.etag) {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(header::CONTENT_TYPE, asset.content_type)], asset.content).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_under_150_kb() {
        let size: usize = ASSETS.iter().map(|asset| asset.content.len()).sum();
        assert!((1..150_000).contains(&size), "{size}");
    }
}
