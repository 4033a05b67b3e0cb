//! `.xlsx` files that are small, but costly to read. Each holds the word `hen`, with a date as its hint.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const ROWS: &str = r#"<row><c t="inlineStr"><is><t>word</t></is></c><c t="inlineStr"><is><t>hint</t></is></c></row>
    <row><c t="inlineStr"><is><t>hen</t></is></c><c s="0"><v>45000</v></c></row>"#;

pub struct Workbook {
    pub font_name: String,
    pub number_format: String,
    /// How many cell styles use that font and that format.
    pub cell_styles: usize,
    /// How many names its one stored sheet has.
    pub sheet_names: usize,
    /// Bytes of empty rows in that sheet.
    pub padding: usize,
    /// Bytes of a picture, which nothing needs to read.
    pub picture: usize,
}

impl Workbook {
    pub fn ordinary() -> Self {
        Self {
            font_name: "Arial".into(),
            number_format: "yyyy-mm-dd".into(),
            cell_styles: 1,
            sheet_names: 1,
            padding: 0,
            picture: 0,
        }
    }

    pub fn with_long_font_name() -> Self {
        Self { font_name: "a".repeat(500_000), cell_styles: 50_000, ..Self::ordinary() }
    }

    pub fn with_long_number_format() -> Self {
        Self { number_format: "0".repeat(500_000), cell_styles: 50_000, ..Self::ordinary() }
    }

    pub fn with_one_sheet_named_100_times(padding: usize) -> Self {
        Self { sheet_names: 100, padding, ..Self::ordinary() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let link = |kind: &str, target: &str| {
            let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
            format!(
                r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let sheets: String =
            (0..self.sheet_names).map(|number| format!(r#"<sheet name="S{number}" r:id="a"/>"#)).collect();
        let empty_rows = "<row/>".repeat(self.padding / "<row/>".len());
        let styles = format!(
            r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="{}"/></numFmts>
            <fonts><font><name val="{}"/></font></fonts><cellXfs>{}</cellXfs></styleSheet>"#,
            self.number_format,
            self.font_name,
            r#"<xf fontId="0" numFmtId="164"/>"#.repeat(self.cell_styles)
        );
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in [
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/1.xml")),
            ("xl/workbook.xml", format!("<workbook><sheets>{sheets}</sheets></workbook>")),
            (
                "xl/worksheets/1.xml",
                format!("<worksheet><sheetData>{ROWS}{empty_rows}</sheetData></worksheet>"),
            ),
            ("xl/styles.xml", styles),
            ("xl/media/1.png", " ".repeat(self.picture)),
        ] {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(content.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    }
}
