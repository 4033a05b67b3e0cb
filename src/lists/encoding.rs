//! Turns bytes into text, whatever saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How much of the lines with non-ASCII bytes the detector sees. It is slow, and sure by then.
const DETECTOR_BYTES: usize = 64 << 10;

/// With fewer accented letters than this, the detector confuses the Latin encodings.
const TELLING_LETTERS: usize = 20;

pub struct Text {
    /// Every line ends in `\n` alone, the last included, and no-break spaces are plain ones.
    pub content: String,
    pub encoding: &'static str,
    /// If the encoding is only a guess, the first line that a wrong one would spoil.
    pub doubtful_line: Option<usize>,
}

pub fn decode(bytes: &[u8]) -> Text {
    let (encoding, is_sure) = unicode(bytes).map_or_else(|| legacy(bytes), |encoding| (encoding, true));
    let (decoded, _) = encoding.decode_with_bom_removal(bytes);
    // MS-DOS programs end a file with Ctrl-Z.
    let mut content = decoded.trim_end_matches('\x1a').replace("\r\n", "\n");
    drop(decoded);
    for (from, to) in [('\r', "\n"), ('\u{a0}', " "), ('\u{202f}', " ")] {
        if content.contains(from) {
            content = content.replace(from, to);
        }
    }
    content.push('\n');
    let doubtful_line = if is_sure { None } else { content.lines().position(|line| !line.is_ascii()) };
    Text { content, encoding: encoding.name(), doubtful_line: doubtful_line.map(|index| index + 1) }
}

fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or_else(|| unmarked_utf16(bytes)).or_else(|| is_mostly_utf8(bytes).then_some(UTF_8))
}

/// In UTF-16, the high byte of a space, a line end or an alphabet's letter is close to zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = &bytes.as_chunks::<2>().0[..bytes.len().min(4096) / 2];
    let small_at = |side: usize| units.iter().filter(|unit| unit[side] < 7).count();
    let is_high = |side: usize| small_at(side) * 3 > units.len() && small_at(side) > 4 * small_at(1 - side);
    if is_high(1) { Some(UTF_16LE) } else { is_high(0).then_some(UTF_16BE) }
}

/// Other encodings seldom form valid UTF-8 by chance, so a few bad bytes among good ones are damage.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    sound >= damaged
}

/// Windows-1252, unless there is evidence for another encoding; and whether the choice is sure.
fn legacy(bytes: &[u8]) -> (&'static Encoding, bool) {
    let lines = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let sample: Vec<u8> =
        lines.filter(|line| !line.is_ascii()).flatten().copied().take(DETECTOR_BYTES).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);

    let western = WINDOWS_1252.decode_without_bom_handling(&sample).0;
    let is_garbled = western.chars().zip(western.chars().skip(1)).any(is_garbled_pair);
    let has_foreign_word = sample.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let has_many_accents = sample.iter().filter(|&&byte| byte >= 0xc0).count() >= TELLING_LETTERS;
    if is_garbled && bytes.contains(&b'\r') && !bytes.contains(&b'\n') {
        // Excel's "CSV (Macintosh)", which the detector does not know.
        (MACINTOSH, false)
    } else if has_foreign_word || has_many_accents {
        (guess, guess == WINDOWS_1252 && !is_garbled)
    } else {
        let agrees = guess.decode_without_bom_handling(&sample).0 == western;
        (WINDOWS_1252, agrees && !is_garbled)
    }
}

/// What Windows-1252 makes of accents saved on an old Mac, by MS-DOS or as UTF-8.
fn is_garbled_pair((first, second): (char, char)) -> bool {
    match second {
        '\u{80}'..='\u{9f}' | '‚' | 'ƒ' | '„' | '†' | '‡' | 'ˆ' | '‰' | '¤' => {
            first.is_alphabetic()
        }
        'Ž' | 'Ÿ' | 'Š' => first.is_lowercase(),
        '\u{a1}'..='\u{bf}' => first == 'Ã',
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253};

    use super::*;

    fn assert_survives(text: &str, encoding: &'static Encoding) {
        assert_eq!(decode(&encoding.encode(text).0).content.trim_end(), text);
    }

    #[test]
    fn short_western_lists_are_not_mistaken() {
        for text in ["naïve", "piñata", "où\nlà", "Ærø", "crème brûlée", "þú\nveður", "São João", "it’s – £5"]
        {
            assert_survives(text, WINDOWS_1252);
        }
    }

    #[test]
    fn other_legacy_encodings_are_detected_with_a_doubt() {
        assert_survives("собака\nмолоко\nдерево", WINDOWS_1251);
        assert_survives("θάλασσα\nήλιος\nβιβλίο", WINDOWS_1253);
        assert_survives("さくら\nともだち", SHIFT_JIS);
        assert_survives(&["żółw", "książka", "gęś", "łódź"].repeat(3).join("\n"), WINDOWS_1250);
        assert_eq!(decode(&WINDOWS_1251.encode("dog\nсобака").0).doubtful_line, Some(2));
        assert_eq!(decode(b"dog\ncaf\xe9").doubtful_line, None);
    }

    #[test]
    fn excels_mac_and_dos_forms_are_never_misread_silently() {
        assert_eq!(decode(b"caf\x8e\rna\x95ve").content, "café\nnaïve\n");
        assert_eq!(decode(b"tea\r\ncaf\x82\r\n\x1a").doubtful_line, Some(2));
    }

    #[test]
    fn one_bad_byte_does_not_spoil_utf8() {
        assert_eq!(decode(b"caf\xc3\xa9\nt\xffa").content, "café\nt\u{fffd}a\n");
    }

    #[test]
    fn utf16_needs_no_byte_order_mark() {
        let units = || "сова\r\nёж".encode_utf16();
        for bytes in [
            units().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            units().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(decode(&bytes).content, "сова\nёж\n");
        }
    }
}
