//! The page's files: their size on the wire, compression, and conditional requests.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use crate::browser::{Response, request};
use crate::harness::{Hall, after};

const GZIP: &str = "Accept-Encoding: gzip, deflate, br, zstd\r\n";

async fn get(hall: &Hall, path: &str, headers: &str) -> Response {
    request(hall.page, &format!("GET {path}"), headers, b"").await
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The paths that a browser fetches as soon as it has this file. What a script loads with `import()` is not among them.
fn needed_by(path: &str, text: &str) -> Vec<String> {
    if path == "/" {
        return text.split('"').filter(|value| value.starts_with("/page/")).map(str::to_owned).collect();
    }
    let is_import =
        |line: &&str| ["import ", "export ", "} from "].iter().any(|start| line.starts_with(start));
    let targets =
        text.lines().filter(is_import).filter_map(|line| line.strip_suffix("';")?.rsplit('\'').next());
    let resolved = |target: &str| {
        let mut parts: Vec<&str> = path.split('/').collect();
        parts.pop();
        for part in target.split('/').filter(|&part| part != ".") {
            if part == ".." {
                parts.pop();
            } else {
                parts.push(part);
            }
        }
        parts.join("/")
    };
    targets.filter(|target| target.ends_with(".js")).map(resolved).collect()
}

#[tokio::test(start_paused = true)]
async fn every_file_is_served_whole() {
    let hall = Hall::start(|_| {});
    for file in files(Path::new("src/page")) {
        let name = file.strip_prefix("src").unwrap().to_str().unwrap().replace('\\', "/");
        let response = get(&hall, &format!("/{name}"), GZIP).await;
        if name.ends_with(".d.ts") {
            assert_eq!(response.status, 404);
            continue;
        }
        let mut content = Vec::new();
        GzDecoder::new(&response.bytes[..]).read_to_end(&mut content).expect(&name);
        assert!(content == fs::read(&file).unwrap(), "{name}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_first_visit_takes_under_100_kb_with_the_headers() {
    let hall = Hall::start(|_| {});
    let (mut waiting, mut fetched, mut on_the_wire) = (vec!["/".to_owned()], HashSet::new(), 0);
    while let Some(path) = waiting.pop() {
        if fetched.insert(path.clone()) {
            let response = get(&hall, &path, GZIP).await;
            assert_eq!(response.status, 200, "{path}");
            on_the_wire += response.head.len() + "\r\n\r\n".len() + response.bytes.len();
            waiting.extend(needed_by(&path, &get(&hall, &path, "").await.body));
        }
    }
    println!("A first visit takes {on_the_wire} bytes, in {} files.", fetched.len());
    assert!(fetched.contains("/page/core/link.js") && fetched.contains("/page/css/base.css"), "{fetched:?}");
    assert!(on_the_wire < 100_000, "{on_the_wire}");
}

#[tokio::test(start_paused = true)]
async fn a_file_is_compressed_only_for_a_client_that_accepts_it() {
    let hall = Hall::start(|_| {});
    assert!(get(&hall, "/", "").await.body.starts_with("<!doctype html>"));
    for (accepted, is_compressed) in [
        ("GZip", true),
        ("br;q=1, x-gzip ; Q=0.5", true),
        ("br\r\nAccept-Encoding: gzip", true),
        ("*", true),
        ("", false),
        ("br, identity", false),
        ("gzip;q=0", false),
        ("*, gzip;q=0.000", false),
        ("gzip;q=0.1, identity", false),
        ("gzip;q=much", false),
    ] {
        let response = get(&hall, "/", &format!("Accept-Encoding: {accepted}\r\n")).await;
        assert_eq!(response.head.contains("content-encoding: gzip"), is_compressed, "{accepted}");
        assert_eq!(response.body.starts_with("<!doctype html>"), !is_compressed, "{accepted}");
        assert_eq!(after("vary: ", &response.head), "accept-encoding");
    }
}

#[tokio::test(start_paused = true)]
async fn each_encoding_has_its_own_tag_which_is_compared_as_rfc_9110_says() {
    let hall = Hall::start(|_| {});
    let (plain, compressed) = (get(&hall, "/", "").await, get(&hall, "/", GZIP).await);
    let (plain_tag, tag) = (after("etag: ", &plain.head), after("etag: ", &compressed.head));
    for (condition, status) in [
        (format!("If-None-Match: {tag}"), 304),
        (format!("If-None-Match: W/{tag}"), 304),
        (format!("If-None-Match: \"a,b\", {tag} ,\"c\""), 304),
        (format!("If-None-Match: \"a\"\r\nIf-None-Match: {tag}"), 304),
        ("If-None-Match: *".to_owned(), 304),
        (format!("If-None-Match: {plain_tag}"), 200),
        ("If-None-Match: \"old\", W/, \"".to_owned(), 200),
        (format!("If-Match: {tag}"), 200),
        (format!("If-Match: W/{tag}"), 412),
    ] {
        let response = get(&hall, "/", &format!("{GZIP}{condition}\r\n")).await;
        assert_eq!((response.status, response.bytes.is_empty()), (status, status != 200), "{condition}");
        for header in ["etag: ", "vary: ", "cache-control: "] {
            assert_eq!(after(header, &response.head), after(header, &compressed.head), "{condition}");
        }
    }
    assert_eq!(get(&hall, "/page/none.js", "If-None-Match: *\r\n").await.status, 404);
}

#[tokio::test(start_paused = true)]
async fn every_file_that_a_browser_opens_as_a_document_has_the_security_policy() {
    let hall = Hall::start(|_| {});
    for path in ["/", "/j/CDFH23", "/page/index.html", "/page/icon.svg"] {
        assert!(
            get(&hall, path, "").await.head.contains("content-security-policy: default-src 'none'"),
            "{path}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_join_link_may_end_in_a_slash() {
    let hall = Hall::start(|_| {});
    let response = get(&hall, "/j/CDFH23/", "").await;
    assert_eq!((response.status, response.bytes), (200, get(&hall, "/", "").await.bytes));
}
