//! A table, as aligned text, CSV or a workbook. No cell is ever run as a formula.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::{Palette, visible};
use crate::language::Prose;

/// What a spreadsheet takes for the start of a formula, also in full width.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    Csv,
    Workbook,
}

impl SheetFormat {
    /// Programs read the headings of CSV, so those are not translated.
    pub(crate) fn heading(self, heading: Prose) -> &'static str {
        match self {
            Self::Csv => heading.0,
            Self::Workbook => heading.text(),
        }
    }
}

/// A column's kind, and its heading.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Text(&'static str),
    /// Aligned to the right. In CSV its cells must be plain numbers: `7/10` would become a date.
    Number(&'static str),
}

/// Any `String` or `&str` converts into a cell.
pub(crate) struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    pub(crate) fn styled(text: &str, style: Style) -> Self {
        Self { text: visible(text).into_owned(), style }
    }
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::styled(text.as_ref(), Style::new())
    }
}

pub(crate) struct Table<const N: usize> {
    columns: [Column; N],
    /// The headings come first.
    rows: Vec<[Cell; N]>,
}

impl<const N: usize> Table<N> {
    pub(crate) fn new(columns: [Column; N]) -> Self {
        let headings = columns.map(|(Column::Text(heading) | Column::Number(heading))| {
            Cell::styled(heading, Style::new().bold())
        });
        Self { columns, rows: vec![headings] }
    }

    pub(crate) fn push(&mut self, row: [Cell; N]) {
        self.rows.push(row);
    }

    fn widths(&self) -> [usize; N] {
        std::array::from_fn(|column| {
            self.rows.iter().map(|row| row[column].text.width()).max().unwrap_or(0)
        })
    }

    pub(crate) fn to_text(&self, palette: Palette) -> String {
        let widths = self.widths();
        let line = |row: &[Cell; N]| {
            let cells = row.iter().zip(self.columns).zip(widths).map(|((cell, column), width)| {
                let blanks = " ".repeat(width - cell.text.width());
                let text = palette.paint(cell.style, &cell.text);
                match column {
                    Column::Text(_) => text + &blanks,
                    Column::Number(_) => blanks + &text,
                }
            });
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
        };
        self.rows.iter().map(line).collect()
    }

    /// The table in the format of RFC 4180. Without the byte-order mark, Excel would not read it as UTF-8.
    pub(crate) fn to_csv(&self) -> String {
        let lines = self.rows.iter().map(|row| {
            let fields = row.iter().zip(self.columns).map(|(Cell { text, .. }, column)| {
                let is_number = matches!(column, Column::Number(_)) && text.parse::<f64>().is_ok();
                if is_number { text.clone() } else { csv_text(text) }
            });
            fields.collect::<Vec<_>>().join(",") + "\r\n"
        });
        std::iter::once("\u{feff}".to_owned()).chain(lines).collect()
    }

    /// An `.xlsx` file. A text column stays text when it is edited, so `00123` keeps its zeros.
    #[cfg(feature = "terminal")]
    pub(crate) fn to_workbook(&self) -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
        use rust_xlsxwriter::{Format, Workbook};

        /// In characters.
        const MAX_COLUMN_WIDTH: u8 = 90;
        let (heading, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet();
        for (cells, row) in self.rows.iter().zip(0..) {
            for ((cell, kind), column) in cells.iter().zip(self.columns).zip(0..) {
                match (kind, cell.text.parse::<f64>()) {
                    _ if row == 0 => {
                        sheet.write_string_with_format(row, column, &cell.text, &heading)
                    }
                    (Column::Number(_), Ok(number)) => sheet.write_number(row, column, number),
                    (Column::Number(_), Err(_)) => sheet.write_string(row, column, &cell.text),
                    (Column::Text(_), _) => {
                        sheet.write_string_with_format(row, column, &cell.text, &text)
                    }
                }?;
            }
        }
        // The library's own fitting takes Chinese characters for narrow ones.
        for (width, column) in self.widths().into_iter().zip(0..) {
            let width = u8::try_from(width + 2).unwrap_or(u8::MAX);
            sheet.set_column_width(column, width.min(MAX_COLUMN_WIDTH))?;
        }
        sheet.set_freeze_panes(1, 0)?;
        workbook.save_to_buffer()
    }
}

/// An apostrophe keeps a formula from being run. In some countries a `;` starts a cell as well.
fn csv_text(text: &str) -> String {
    let parts = text.split_inclusive(';').flat_map(|part| {
        let is_formula = part.trim_start().trim_start_matches('"').starts_with(FORMULA_STARTS);
        [if is_formula { "'" } else { "" }, part]
    });
    let text: String = parts.collect();
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(rows: &[[&str; 2]]) -> Table<2> {
        let mut table = Table::new([Column::Text("name"), Column::Number("score")]);
        for row in rows {
            table.push(row.map(Cell::from));
        }
        table
    }

    #[test]
    fn columns_line_up_around_wide_and_hidden_characters() {
        let text = table(&[["坦克坦", "7"], ["a\x1b", "-10"], ["b", ""]]).to_text(Palette::Plain);
        assert_eq!(text, "name       score\n坦克坦         7\na<U+001B>    -10\nb\n");
    }

    #[test]
    fn a_spreadsheet_runs_no_formula() {
        for (row, line) in [
            (["坦克", "-1.5"], "坦克,-1.5"),
            (["=1+1", "-1+1"], "'=1+1,'-1+1"),
            ([" @a", ""], "' @a,"),
            (["a,\"b\"\n", "0"], r#""a,""b""\n",0"#),
            (["a;=b", "0"], "\"a;'=b\",0"),
        ] {
            assert_eq!(table(&[row]).to_csv(), format!("\u{feff}name,score\r\n{line}\r\n"));
        }
    }
}
