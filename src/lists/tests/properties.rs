//! What holds for every file, tried on generated ones.

use encoding_rs::WINDOWS_1252;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

use crate::lists::list::read_bytes;
use crate::lists::options::Options;
use crate::lists::write::write_csv;
use crate::lists::{Advice, dictionary, file};
use crate::testing::seeded;
use crate::words::Secret;

/// Whatever means something to one of the rules.
const FRAGMENTS: &[&str] = &[
    "\n",
    "\n",
    "\r",
    "\t",
    ",",
    ",",
    ";",
    ":",
    " - ",
    "—",
    "\"",
    "\"",
    " ",
    "#",
    "1",
    "2.",
    "•",
    "/",
    "<",
    ">",
    "word",
    "hint",
    "topic",
    "hen",
    "é",
    "İ",
    "\u{301}",
    "\u{feff}",
    "\x1b",
    "\u{9b}",
    "\0",
    "sep=",
    "#html:true\n",
    "#deck column:1\n",
    "#tags column:2\n",
    "#columns:",
    "[sound:",
    "&amp;",
    "|",
    "|-|\n",
    "///",
    "## ",
    "[",
    "]",
    "**",
    "'",
    "=",
    "@",
    "-",
    "```",
    "also",
    "French",
    "English",
    "Week 1",
    "easy",
];

fn any_file() -> impl Strategy<Value = Vec<u8>> {
    let fragments = vec(select(FRAGMENTS), 0..30).prop_map(|fragments| fragments.concat().into_bytes());
    prop_oneof![9 => fragments, 1 => vec(any::<u8>(), 0..60)]
}

fn any_options() -> impl Strategy<Value = Options> {
    let columns = select(&["", "", "", "topics", "words", "word=2,hint=1,also=3", "word=French,topic=2"][..]);
    let separator = select(&["", "", "", " ", "  ", "é", "|", "#"][..]);
    (columns, separator).prop_map(|(columns, separator)| Options {
        columns: columns.parse().ok(),
        separator: separator.parse().ok(),
        ..Options::default()
    })
}

/// A list whose every part is made of what means something to the reader or to a spreadsheet.
fn any_secrets() -> impl Strategy<Value = Vec<Secret>> {
    let text = |most| vec(select(FRAGMENTS), 0..=most).prop_map(|fragments| fragments.concat());
    let secret =
        (text(4), text(2), text(1), text(2)).prop_filter_map("unplayable", |(word, hint, topic, also)| {
            Some(Secret::new(&word, &hint, &topic).ok()?.with_also(also.split([';', '/', ','])))
        });
    vec(secret, 1..6).prop_map(|mut secrets| {
        let mut words = std::collections::HashSet::new();
        secrets.retain(|secret| words.insert(secret.word().to_owned()));
        secrets
    })
}

/// Rows of a word, a hint full of punctuation, and a topic.
fn any_entries() -> impl Strategy<Value = Vec<[String; 3]>> {
    let word = "[a-g]{2,5}(é|ñ|ü)?([ '-][a-g]{2,4})?";
    let hint = "[A-Z][a-z]{1,5} [a-z]{2,5}(,|;|:| -|) (\"[a-z]{2,5}\"|[a-z]{2,5})";
    btree_map(word, (hint, "[a-g]{3,6}"), 1..6)
        .prop_map(|entries| entries.into_iter().map(|(word, (hint, topic))| [word, hint, topic]).collect())
}

fn written(rows: &[&[String]], separator: &str) -> String {
    let &[delimiter] = separator.as_bytes() else {
        return rows.iter().map(|row| row.join(separator) + "\n").collect();
    };
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(*row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn encoded(text: &str, encoding: &str) -> Vec<u8> {
    match encoding {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE with BOM" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "UTF-8 with BOM" => format!("\u{feff}{text}").into_bytes(),
        "Windows-1252" => WINDOWS_1252.encode(text).0.into_owned(),
        _ => text.as_bytes().to_vec(),
    }
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn no_file_causes_a_panic_or_yields_a_control_code(bytes in any_file(), options in any_options()) {
        let Ok(text) = file::text_of(&bytes) else { return Ok(()) };
        let mut shown = dictionary::parse(&text.content).map_or(String::new(), |list| list.words.concat());
        let (secrets, rows) = match read_bytes(&bytes, &options) {
            Ok((secrets, report)) => (secrets, report.rows),
            Err(refusal) => (Vec::new(), refusal.rows),
        };
        shown.extend(rows.into_iter().flat_map(|row| row.cells));
        for secret in secrets {
            shown.extend([secret.word(), secret.hint(), secret.topic()]);
        }
        prop_assert!(!shown.contains(char::is_control));
    }

    #[test]
    fn columns_that_are_advised_can_be_typed_and_give_a_list(bytes in any_file()) {
        let Err(refusal) = read_bytes(&bytes, &Options::default()) else { return Ok(()) };
        for advice in refusal.advice {
            if let Advice::Columns(choice) = advice {
                let followed = read_bytes(&bytes, &super::columns(&choice.to_string()));
                prop_assert!(followed.is_ok(), "{choice} for {:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }

    #[test]
    fn every_saved_form_gives_the_same_entries(
        entries in any_entries(),
        separator in select(&["\t", ",", ";", "|", " - ", ": ", " /// "][..]),
        columns in 1..=3usize,
        has_header: bool,
        line_end in select(&["\n", "\r\n", "\r"][..]),
        encoding in select(&["UTF-8", "UTF-8 with BOM", "UTF-16LE", "UTF-16BE with BOM", "Windows-1252"][..]),
    ) {
        // A dash or a colon cannot be quoted, so the hint has to come last.
        let columns = if separator.len() > 1 { columns.min(2) } else { columns };
        let header = ["Word", "Hint", "Topic"].map(String::from);
        let rows = has_header.then_some(&header).into_iter().chain(&entries);
        let rows: Vec<&[String]> = rows.map(|row| &row[..columns]).collect();
        let bytes = encoded(&written(&rows, separator).replace('\n', line_end), encoding);

        let expected = entries.iter().map(|row| {
            let cell = |column: usize| row[..columns].get(column).map_or("", String::as_str);
            Secret::new(cell(0), cell(1), cell(2)).unwrap()
        });
        let (secrets, _) = read_bytes(&bytes, &Options::default()).unwrap();
        prop_assert_eq!(super::written(&secrets), super::written(&expected.collect::<Vec<_>>()));
    }

    #[test]
    fn a_written_list_reads_back_the_same_and_holds_no_formula(secrets in any_secrets()) {
        let csv = write_csv(&secrets);
        let (read, report) = read_bytes(csv.as_bytes(), &Options::default()).unwrap();
        prop_assert_eq!(super::written(&read), super::written(&secrets), "{}", csv);
        prop_assert_eq!((read, report.skipped), (secrets.clone(), 0));

        let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
        prop_assert_eq!(rows.len(), secrets.len());
        prop_assert!(!rows.iter().flatten().any(|cell| cell.starts_with(['=', '+', '-', '@', '\t', '\r'])));
        let mut cut_at_semicolons = csv.split(';').map(|cell| cell.trim_start_matches([' ', '"']));
        prop_assert!(!cut_at_semicolons.any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{}", csv);
    }
}
