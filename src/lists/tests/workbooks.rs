//! `.xlsx` and `.ods`, built here from their XML.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::sample::Index;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{columns, parse, read_with, separator, written};
use crate::lists::warning::{Reason, Warning};
use crate::lists::{Advice, Cause, Options, read_bytes};
use crate::testing::seeded;

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name.as_str(), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Of sheets that are each a name and the XML of its rows. Cells may refer to `shared` as string 0.
/// Styles 1 to 4 are a percentage, a time, a fraction and a currency.
fn xlsx_of(sheets: &[(&str, String)], shared: &str) -> Vec<u8> {
    let link = |id: &str, kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (number, (name, rows)) in (1..).zip(sheets) {
        let state = if *name == "hidden" { "hidden" } else { "visible" };
        names += &format!(r#"<sheet name="{name}" sheetId="{number}" state="{state}" r:id="s{number}"/>"#);
        links += &link(&format!("s{number}"), "worksheet", &format!("worksheets/{number}.xml"));
        parts.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = link("w", "officeDocument", "xl/workbook.xml");
    parts.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    parts.push(("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")));
    parts.push(("xl/sharedStrings.xml".into(), format!("<sst><si><t>{shared}</t></si></sst>")));
    let styles = [0, 9, 20, 12, 44].map(|format| format!(r#"<xf numFmtId="{format}"/>"#)).concat();
    parts.push(("xl/styles.xml".into(), format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")));
    archive(&parts)
}

fn ods_of(sheets: &[(&str, String)]) -> Vec<u8> {
    let table =
        |(name, rows): &(&str, String)| format!(r#"<table:table table:name="{name}">{rows}</table:table>"#);
    archive(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        (
            "content.xml".into(),
            format!("<office:body>{}</office:body>", sheets.iter().map(table).collect::<String>()),
        ),
    ])
}

fn xlsx_rows(csv: &str) -> String {
    let cell = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    csv.lines().map(|line| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>())).collect()
}

fn ods_cell(text: &str) -> String {
    format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
}

fn ods_row(copies: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{copies}">{cells}</table:table-row>"#)
}

fn ods_gap(columns: u32) -> String {
    format!(r#"<table:table-cell table:number-columns-repeated="{columns}"/>"#)
}

/// As LibreOffice writes them, with empty cells to the sheet's far corner.
fn ods_rows(csv: &str) -> String {
    let row =
        |line: &str| ods_row(1, &(line.split(',').map(ods_cell).collect::<String>() + &ods_gap(16_000)));
    csv.lines().map(row).collect::<String>() + &ods_row(1_048_000, &ods_gap(16_384))
}

/// In both formats, of sheets that are each a name and a CSV without quotes.
fn workbooks(sheets: &[(&str, &str)]) -> [Vec<u8>; 2] {
    let with =
        |rows: fn(&str) -> String| sheets.iter().map(|&(name, csv)| (name, rows(csv))).collect::<Vec<_>>();
    [xlsx_of(&with(xlsx_rows), ""), ods_of(&with(ods_rows))]
}

fn cause(bytes: &[u8], max_bytes: usize) -> Cause {
    read_bytes(bytes, &Options { max_bytes, max_unpacked_bytes: max_bytes, ..Options::default() })
        .unwrap_err()
        .cause
}

fn sheet(chosen: &str) -> Options {
    Options { sheet: Some(chosen.to_owned()), ..Options::default() }
}

/// Checks the entries, and what is said of whole sheets.
#[track_caller]
fn assert_sheets(sheets: &[(&str, &str)], options: &Options, entries: &str, said: &[(usize, Reason)]) {
    for bytes in workbooks(sheets) {
        let (secrets, report) = read_bytes(&bytes, options).unwrap();
        let about_sheets = report.warnings.iter().filter(|warning| warning.reason.is_about_sheet());
        let given: Vec<_> = about_sheets.map(|warning| (warning.sheet.unwrap(), warning.reason)).collect();
        assert_eq!((written(&secrets).as_str(), &given[..]), (entries, said));
    }
}

#[test]
fn a_sheet_of_notes_is_left_out_and_named() {
    let (default, left_out) = (Options::default(), [(1, Reason::Notes)]);
    let long =
        "These are the words that we shall learn this term.\nPlease practise them at home on every evening.";
    for (name, notes, list) in [
        ("Notes", "Learn these by Friday\nThanks", "hen,Lays"),
        ("Read me", "Author,Mrs Patel\nYear,Four", "word,hint\nhen,Lays"),
        ("Sheet1", "Autumn\nLearn these by Friday.", "word,hint\nhen,Lays"),
        ("Sheet1", long, "hen,Lays"),
    ] {
        assert_sheets(&[(name, notes), ("Farm", list)], &default, "hen|Lays|Farm", &left_out);
    }
    let [bytes, _] = workbooks(&[("Notes", long), ("Farm", "hen")]);
    let warning = read_bytes(&bytes, &default).unwrap().1.warnings_with_names().next().unwrap();
    assert!(warning.starts_with("sheet 1 (\"Notes\"): this sheet is left out"), "{warning}");
}

#[test]
fn a_list_that_is_only_like_notes_is_kept() {
    let default = Options::default();
    let music = [("Notes", "minim\nquaver"), ("Farm", "hen")];
    assert_sheets(&music, &default, "minim||Notes / quaver||Notes / hen||Farm", &[(1, Reason::MaybeNotes)]);
    assert_sheets(
        &[("Notes", "word\nminim"), ("Farm", "word\nhen")],
        &default,
        "minim||Notes / hen||Farm",
        &[],
    );
    let idioms = [("Idioms", "a piece of cake"), ("Farm", "word\nhen")];
    assert_sheets(&idioms, &default, "a piece of cake||Idioms / hen||Farm", &[]);
}

#[test]
fn sheets_of_different_shapes_are_each_read_in_their_own_way_or_left_out() {
    let sheets = [("Quiz", "Question,Answer\nWhat lays eggs?,hen"), ("Pets", "French,English\nchat,cat")];
    assert_sheets(&sheets, &Options::default(), "chat|cat|Pets", &[(1, Reason::UnclearSheet)]);
    let both = "hen|What lays eggs?|Quiz / chat|cat|Pets";
    assert_sheets(&sheets, &columns("word=Answer,hint=Question"), both, &[]);
}

#[test]
fn the_advice_for_a_workbook_works() {
    let quiz = ("Quiz", "Question,Answer\nWhat lays eggs?,hen\nWho is wise?,owl");
    let reversed = ("Back", "Lays brown eggs,hen\nHoots at night,owl\nHas big antlers,elk");
    let grid = ("Grid", "ant,bee,fly\nyak,emu,cod");
    let notes = ("Notes", "Learn these by Friday");
    let (questions, definitions) = (
        "hen|What lays eggs?|Quiz / owl|Who is wise?|Quiz",
        "hen|Lays brown eggs|Back / owl|Hoots at night|Back / elk|Has big antlers|Back",
    );
    for (sheets, entries, said) in [
        ([notes, quiz], questions, (1, Reason::Notes)),
        ([grid, quiz], questions, (1, Reason::UnclearSheet)),
        ([grid, reversed], definitions, (1, Reason::OtherSheet)),
    ] {
        let refusal = read_bytes(&workbooks(&sheets)[0], &Options::default()).unwrap_err();
        let Advice::Columns(choice) = &refusal.advice[0] else { panic!("{refusal:?}") };
        let sheet = refusal.only_sheet().map(|number| number.to_string());
        assert_sheets(&sheets, &Options { sheet, ..columns(&choice.to_string()) }, entries, &[said]);
    }
}

#[test]
fn a_number_is_read_as_it_is_shown_or_gets_a_warning() {
    let cells =
        [("half", "0.5", "50%"), ("noon", "0.5", "12:00"), ("quarter", "0.25", "1/4"), ("fiver", "5", "£5")];
    let ods_row = |&(word, value, shown): &(&str, &str, &str)| {
        let comment = "<office:annotation><text:p>Check</text:p></office:annotation>";
        let cell = format!(r#"<table:table-cell office:value="{value}">{comment}<text:p>{shown}</text:p>"#);
        ods_row(1, &(ods_cell(word) + &cell + "</table:table-cell>"))
    };
    let ods = ods_of(&[("Empty", String::new()), ("One", cells.iter().map(ods_row).collect())]);
    assert_eq!(read_with(ods, &Options::default()), "half|50% / noon|12:00 / quarter|1/4 / fiver|£5");

    let xlsx_row = |(style, (word, value, _))| {
        format!(r#"<row><c t="inlineStr"><is><t>{word}</t></is></c><c s="{style}"><v>{value}</v></c></row>"#)
    };
    let xlsx = xlsx_of(&[("One", (1..).zip(cells).map(xlsx_row).collect())], "");
    let (secrets, report) = read_bytes(&xlsx, &Options::default()).unwrap();
    assert_eq!(written(&secrets), "half|50% / noon|12:00 / quarter|1/4 / fiver|5");
    assert_eq!(report.warnings, [Warning::new(4, Reason::Unformatted)]);
    let restricted = Options { restricts_workbooks: true, ..Options::default() };
    assert_eq!(read_bytes(&xlsx, &restricted).unwrap().1.warnings[0], Warning::new(1, Reason::Unformatted));
}

#[test]
fn a_sheet_reads_as_its_csv_does() {
    for csv in [
        "Quiz,,\n,,\nTopic,Word,Clue\nbirds,Hen,Lays eggs",
        "French,English\nchat,cat",
        ",1,hen,Lays eggs\n,2,owl,Very wise",
        "Week 1,\nhen,Lays\n# note,\nWeek 2,\nowl,Wise",
        "hen - Lays\nowl - Wise",
        "Week\u{a0}1\n-\u{a0}hen\u{a0}–\u{a0}Lays\nWeek\u{a0}2\n-\u{a0}owl\u{a0}–\u{a0}Wise",
        "hen,owl,elk",
        "Easy,Medium,Hard\ncat,otter,lynx",
    ] {
        for bytes in workbooks(&[("Sheet1", csv), ("Sheet2", "")]) {
            assert_eq!(read_with(&bytes, &Options::default()), written(&parse(csv).unwrap().0), "{csv}");
            let restricted = Options { restricts_workbooks: true, ..Options::default() };
            assert_eq!(read_with(bytes, &restricted), written(&parse(csv).unwrap().0), "{csv}");
        }
    }
}

#[test]
fn several_sheets_are_topics_and_are_named_in_warnings_by_number() {
    for bytes in workbooks(&[("Birds", "hen\nowl"), ("Farm", "word,topic\nhen,\npig,Sty\n42,")]) {
        let (secrets, report) = read_bytes(&bytes, &Options::default()).unwrap();
        assert_eq!(written(&secrets), "hen||Birds / owl||Birds / hen||Farm / pig||Sty");
        assert_eq!(report.warnings[0].to_string(), "sheet 2, line 4: the word has no letter to guess");
    }
    let bytes = xlsx_of(&[("Birds", xlsx_rows("hen")), ("hidden", xlsx_rows("answers"))], "");
    assert_eq!(read_with(bytes, &Options::default()), "hen");
}

#[test]
fn options_and_refusals_apply_to_sheets() {
    for bytes in workbooks(&[("One", "ant,bee"), ("Two", "hen,owl,elk\nyak,emu,fly")]) {
        let refusal = read_bytes(&bytes, &sheet("two")).unwrap_err();
        assert_eq!((refusal.sheet, refusal.rows[1].cells.concat()), (Some(2), "yakemufly".into()));
        assert_eq!(read_with(&bytes, &sheet("1")), "ant|bee|One");
        assert!(matches!(read_bytes(&bytes, &sheet("3")).unwrap_err().cause, Cause::NoSuchSheet(2)));
        assert_eq!(read_with(bytes, &columns("word=2")), "bee||One / owl||Two / emu||Two");
    }
    for bytes in workbooks(&[("One", "hen|Lays\nowl|Wise")]) {
        assert!(matches!(cause(&bytes, 1 << 20), Cause::SeparatorInWords));
        assert_eq!(read_with(bytes, &separator("|")), "hen|Lays / owl|Wise");
    }
}

#[test]
fn a_chosen_separator_cuts_a_cell_as_it_cuts_a_line() {
    for (text, chosen) in [("hen    Lays; clucks", "  "), ("hen;\"Lays; clucks\"", ";")] {
        for bytes in workbooks(&[("One", text)]) {
            assert_eq!(read_with(bytes, &separator(chosen)), "hen|Lays; clucks");
        }
    }
}

#[test]
fn a_word_that_a_spreadsheet_took_for_a_value_is_still_a_word() {
    let rows = concat!(
        r#"<row><c t="b"><v>1</v></c><c><v>1</v></c></row>"#,
        r#"<row><c t="s"><v>0</v></c><c t="e"><v>#N/A</v></c></row>"#
    );
    assert_eq!(read_with(xlsx_of(&[("One", rows.into())], "hen"), &Options::default()), "true|1 / hen");
}

#[test]
fn the_size_limit_counts_what_a_workbook_unpacks_to() {
    let shared = xlsx_of(&[("One", r#"<row><c t="s"><v>0</v></c></row>"#.repeat(200))], &"a".repeat(1_000));
    let repeated = ods_of(&[("One", ods_row(1_000_000, &ods_cell("hen")))]);
    let padded = ods_of(&[("One", ods_row(1, &(ods_gap(16_000) + &ods_gap(1))).repeat(100))]);
    let spaced = ods_of(&[("One", ods_row(1, &ods_cell(r#"a<text:s text:c="32000"/>"#)).repeat(10))]);
    for bytes in
        workbooks(&[("One", &"hen\n".repeat(5_000))]).into_iter().chain([shared, repeated, padded, spaced])
    {
        assert!(matches!(cause(&bytes, 100_000), Cause::TooLargeUnpacked(100_000)));
    }
}

#[test]
fn markup_may_be_allowed_more_room_than_text() {
    let options = Options { max_bytes: 20_000, ..Options::default() };
    for bytes in workbooks(&[("One", &"hen\n".repeat(1_000))]) {
        assert_eq!(read_with(bytes, &options), "hen");
    }
    for bytes in workbooks(&[("One", &"hen\n".repeat(5_000))]) {
        assert!(matches!(read_bytes(&bytes, &options).unwrap_err().cause, Cause::TooLargeUnpacked(20_000)));
    }
}

#[test]
fn a_restricted_reading_refuses_many_sheets_beside_a_large_part() {
    let sheets = format!("<sheets>{}</sheets>", r#"<x:sheet r:id="a"/>"#.repeat(1_000));
    let links = format!(r#"<Relationship Id="a" Target="{}"/>"#, "a".repeat(100_000));
    let bytes = archive(&[("xl/book".into(), sheets), ("xl/_rels/book.rels".into(), links)]);
    let restricted = Options { restricts_workbooks: true, ..Options::default() };
    assert!(matches!(read_bytes(&bytes, &restricted).unwrap_err().cause, Cause::TooComplex));
}

#[test]
fn one_far_off_cell_is_refused() {
    let xlsx = xlsx_rows("hen") + r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let ods = ods_row(1, &ods_cell("hen"))
        + &ods_row(1_048_574, &ods_gap(1))
        + &ods_row(1, &(ods_gap(16_383) + &ods_cell("x")));
    for bytes in [xlsx_of(&[("One", xlsx)], ""), ods_of(&[("One", ods)])] {
        assert!(matches!(cause(&bytes, 1 << 20), Cause::FarCell { rows: 1_048_576, columns: 16_384 }));
    }
}

#[test]
fn the_sheet_that_is_named_as_too_large_is_the_largest() {
    let wide = xlsx_rows("hen") + r#"<row r="100000"><c r="J100000"><v>1</v></c></row>"#;
    let bytes = xlsx_of(&[("One", wide), ("Two", xlsx_rows("owl,Hoots"))], "");
    assert!(matches!(cause(&bytes, 1 << 20), Cause::FarCell { rows: 100_000, columns: 10 }));
}

#[test]
fn other_archives_are_named() {
    let part = |name: &str, text: &str| (name.to_owned(), text.to_owned());
    let odt =
        [part("mimetype", "application/vnd.oasis.opendocument.text"), part("content.xml", "<office:body/>")];
    for (parts, named) in [
        (&[part("word/document.xml", "<document/>")][..], "a document"),
        (&odt, "a document"),
        (&[part("xl/workbook.xml", "<workbook><sheets")], "a damaged"),
    ] {
        let said = cause(&archive(parts), 1 << 20).to_string();
        assert!(said.contains(named), "{said}");
    }
    assert!(workbooks(&[("One", "")]).iter().all(|bytes| matches!(cause(bytes, 1 << 20), Cause::Empty)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_workbook_is_read_or_refused(place: Index, damage in "[0-9<>/\"A-Z-]{1,12}", is_ods: bool) {
        let xlsx_row = r#"<row r="1"><c r="A1" t="s" s="0"><v>0</v></c></row>"#;
        let mut rows = if is_ods { ods_rows("hen,Lays") } else { xlsx_row.into() };
        rows.insert_str(place.index(rows.len()), &damage);
        let bytes = if is_ods { ods_of(&[("One", rows)]) } else { xlsx_of(&[("One", rows)], "hen") };
        if let Ok((secrets, _)) = read_bytes(&bytes, &Options::default()) {
            prop_assert!(!secrets.is_empty());
        }
    }
}
