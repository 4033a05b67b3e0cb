//! A table as columns and cells, for the writers that lay out every table in the same way.

use serde::Serialize;
use serde_json::{Map, Value};

pub struct Grid {
    /// The names of the rows' fields.
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

pub enum Cell {
    Empty,
    Text(String),
    Number(String),
    Flag(bool),
}

impl Grid {
    /// The columns and cells are read from the rows' serialisation, so they always agree with the JSON style.
    /// A field may be left out only if every row leaves it out.
    pub fn of<Row: Serialize + Default>(rows: &[Row]) -> Self {
        let cells = |row: &Row| fields(row).into_values().map(Cell::from).collect();
        Self {
            columns: fields(rows.first().unwrap_or(&Row::default())).keys().cloned().collect(),
            rows: rows.iter().map(cells).collect(),
        }
    }

    pub fn without(mut self, column: &str) -> Self {
        if let Some(index) = self.columns.iter().position(|name| name == column) {
            self.columns.remove(index);
            for row in &mut self.rows {
                row.remove(index);
            }
        }
        self
    }

    /// One line a row, the names of the columns first.
    pub fn csv(&self) -> String {
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| defused(cell.text())).collect());
        let mut writer = csv::Writer::from_writer(Vec::new());
        for row in std::iter::once(self.columns.clone()).chain(rows) {
            // Rows are all one length, and writing to a Vec cannot fail.
            let _ = writer.write_record(row);
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// The fields of a struct or a message, in the order in which they are declared.
pub fn fields(value: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

impl Cell {
    pub fn text(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Text(text) | Self::Number(text) => text,
            Self::Flag(true) => "yes",
            Self::Flag(false) => "no",
        }
    }
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Empty,
            Value::Bool(flag) => Self::Flag(flag),
            Value::Number(number) => Self::Number(number.to_string()),
            Value::String(text) => Self::Text(text),
            Value::Array(items) if items.is_empty() => Self::Empty,
            Value::Array(items) => {
                Self::Text(items.iter().filter_map(Value::as_str).collect::<Vec<&str>>().join(", "))
            }
            Value::Object(_) => Self::Text(value.to_string()),
        }
    }
}

/// Puts `'` before whatever a spreadsheet would run as a formula. Some divide cells at `;` too.
pub fn defused(cell: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    cell.split(';').map(defuse).collect::<Vec<String>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default, Serialize)]
    struct Row {
        word: &'static str,
    }

    #[test]
    fn csv_cells_stay_text_in_a_spreadsheet() {
        let words = ["=sum(a)", "-ish", "+a", "@a", "a;=b", "salt, \"pepper\"", "yo-yo"];
        let csv = Grid::of(&words.map(|word| Row { word })).csv();
        assert_eq!(csv, "word\n'=sum(a)\n'-ish\n'+a\n'@a\na;'=b\n\"salt, \"\"pepper\"\"\"\nyo-yo\n");
    }

    #[test]
    fn a_table_with_no_rows_still_names_its_columns() {
        assert_eq!(Grid::of::<Row>(&[]).csv(), "word\n");
    }
}
