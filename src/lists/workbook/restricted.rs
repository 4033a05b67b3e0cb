//! Prepares a stranger's workbook to be read in a process that has no limits of its own.

use std::io::{Cursor, Read, Write};

use quick_xml::events::Event;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::budget::{Budget, DAMAGED};
use crate::lists::error::Cause;

/// The limit on the number of sheets times the size of the largest part.
const MAX_REREAD_BYTES: usize = 32 << 20;

/// Returns a copy of the archive without its styles, or refuses it if reading it could still be costly.
///
/// Styles go because calamine copies a font's name and a number format for every cell style that uses
/// them. It also copies a path and parses a part for every sheet, even if all the sheets share one.
pub fn copy(bytes: &[u8], max_unpacked_bytes: usize) -> Result<Vec<u8>, Cause> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).or(Err(DAMAGED))?;
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let uncompressed = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut budget = Budget::new(max_unpacked_bytes);
    let (mut sheets, mut largest_part) = (0_usize, 0);
    for index in 0..archive.len() {
        let part = archive.by_index(index).or(Err(DAMAGED))?;
        let name = part.name().or(Err(DAMAGED))?.into_owned();
        if name.to_ascii_lowercase().ends_with("styles.xml") {
            continue;
        }
        // The packed size counts too, since many parts may share one long stream that unpacks to nothing.
        let packed_size = part.compressed_size();
        let mut content = Vec::new();
        part.take(max_unpacked_bytes as u64 + 1).read_to_end(&mut content).or(Err(DAMAGED))?;
        budget.spend_bytes(packed_size.max(content.len() as u64))?;

        // A workbook chooses the names of its parts, so any of them may list the sheets.
        sheets += count_sheets(&content);
        largest_part = largest_part.max(content.len());
        copy.start_file(name, uncompressed).or(Err(DAMAGED))?;
        copy.write_all(&content).or(Err(DAMAGED))?;
    }
    if sheets.saturating_mul(largest_part) > MAX_REREAD_BYTES {
        return Err(Cause::TooComplex);
    }
    Ok(copy.finish().or(Err(DAMAGED))?.into_inner())
}

fn count_sheets(xml: &[u8]) -> usize {
    let mut reader = quick_xml::Reader::from_reader(xml);
    // calamine is this lenient too.
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_unmatched_ends = true;
    let mut sheets = 0;
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.local_name().as_ref() == "sheet" => sheets += 1,
            // A part that is not XML may be a picture. If calamine needs it, calamine will refuse it.
            Ok(Event::Eof) | Err(_) => return sheets,
            Ok(_) => {}
        }
    }
}
