//! The page's files, which are embedded from `src/page`, and served compressed and with ETags.

use std::collections::HashMap;
use std::io::Read;
use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use include_dir::{Dir, DirEntry, File, include_dir};
use sha2::{Digest, Sha256};

/// Cargo sees a change to any of these files, but it sees a new file only once another has changed too.
static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/page");

/// By their paths. They are compressed at the first request, which takes a few milliseconds.
static ASSETS: LazyLock<HashMap<&std::path::Path, Asset>> = LazyLock::new(|| {
    files_in(&PAGE).into_iter().filter_map(|file| Some((file.path(), Asset::new(file)?))).collect()
});

struct Asset {
    content_type: &'static str,
    plain: Representation,
    gzipped: Representation,
}

/// A file in one encoding. Each has its own ETag, since a strong one stands for exact bytes.
struct Representation {
    bytes: Vec<u8>,
    etag: HeaderValue,
}

/// The same for any join link, so it does not tell whether a code exists.
pub async fn index(headers: HeaderMap) -> Response {
    respond("index.html", &headers)
}

pub async fn file(Path(path): Path<String>, headers: HeaderMap) -> Response {
    respond(&path, &headers)
}

/// Browsers ask each time whether their copy is current, so an upgrade never leaves a stale page.
fn respond(path: &str, request: &HeaderMap) -> Response {
    let Some(asset) = ASSETS.get(std::path::Path::new(path)) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let is_gzipped = prefers_gzip(request);
    let Representation { bytes, etag } = if is_gzipped { &asset.gzipped } else { &asset.plain };

    let mut headers = HeaderMap::new();
    headers.insert(header::ETAG, etag.clone());
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(header::VARY, HeaderValue::from_static("Accept-Encoding"));
    let is_current = |tag: &str| tag == "*" || tag == etag;
    if request.contains_key(header::IF_MATCH) && !items(request, header::IF_MATCH).any(is_current) {
        return (StatusCode::PRECONDITION_FAILED, headers).into_response();
    }
    // A proxy that compresses a file again marks its tag as weak, and that is still good for this condition.
    if items(request, header::IF_NONE_MATCH).any(|tag| is_current(tag.trim_start_matches("W/"))) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(asset.content_type));
    if is_gzipped {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    (headers, bytes.as_slice()).into_response()
}

/// The items of a header that is a comma-separated list, which may be spread over several lines.
fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

/// Reads `Accept-Encoding` as section 12.5.3 of RFC 9110 has it. A client that sends none gets the plain file.
fn prefers_gzip(request: &HeaderMap) -> bool {
    let normalise = |entry: &str| entry.to_ascii_lowercase().replace([' ', '\t'], "");
    let accepted: Vec<String> = items(request, header::ACCEPT_ENCODING).map(normalise).collect();
    let weight_of = |names: &[&str]| {
        let mut entries = accepted.iter().map(|entry| entry.split_once(";q=").unwrap_or((entry, "1")));
        entries.find(|(name, _)| names.contains(name)).map(|(_, weight)| weight.parse().unwrap_or(0.0))
    };
    let any_other: f32 = weight_of(&["*"]).unwrap_or(0.0);
    let gzip = weight_of(&["gzip", "x-gzip"]).unwrap_or(any_other);
    gzip > 0.0 && gzip >= weight_of(&["identity"]).unwrap_or(any_other)
}

fn files_in(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let files_of = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(inner) => files_in(inner),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(files_of).collect()
}

impl Asset {
    /// `None` for a file that is not for browsers, such as one for the type checker.
    fn new(file: &File) -> Option<Self> {
        let content_type = match file.path().extension()?.to_str()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        let mut gzipped = Vec::new();
        let mut encoder = GzEncoder::new(file.contents(), Compression::best());
        encoder.read_to_end(&mut gzipped).expect("reading from memory cannot fail");
        let plain = Representation::new(file.contents().to_vec());
        Some(Self { content_type, plain, gzipped: Representation::new(gzipped) })
    }
}

impl Representation {
    fn new(bytes: Vec<u8>) -> Self {
        let hash: String = Sha256::digest(&bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let etag = format!("\"{hash}\"").parse().expect("hexadecimal digits in quotes are an ETag");
        Self { bytes, etag }
    }
}
