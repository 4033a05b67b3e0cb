//! Lists the page's files for `src/server/web/assets.rs`, so that a new file is served without being named anywhere.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "src/page";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let mut paths = Vec::new();
    collect(Path::new(PAGE), &mut paths)?;
    paths.sort();
    let mut assets = String::new();
    for file in paths {
        let content_type = match file.extension().and_then(|extension| extension.to_str()) {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => continue,
        };
        let mut hasher = DefaultHasher::new();
        hasher.write(&fs::read(&file)?);
        let etag = format!("\"{:x}\"", hasher.finish());
        let path = file.strip_prefix(PAGE)?.to_string_lossy().replace('\\', "/");
        let content = format!("include_bytes!({:?})", fs::canonicalize(&file)?);
        writeln!(
            assets,
            "Asset {{ path: {path:?}, content_type: {content_type:?}, etag: {etag:?}, content: {content} }},"
        )?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("assets.rs"), format!("&[{assets}]"))?;
    Ok(())
}

fn collect(folder: &Path, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, paths)?;
        } else {
            paths.push(path);
        }
    }
    Ok(())
}
