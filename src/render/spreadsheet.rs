//! CSV in which a user's text stays text.

/// One record for each row, each ending in `\n`. Rows may differ in length, and a table may be written in pieces.
pub fn csv<Row: IntoIterator<Item: AsRef<str>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(|cell| inert(cell.as_ref()))).expect("memory can be written to");
    }
    writer.into_inner().expect("memory can be written to")
}

/// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first. A signed number is harmless.
fn inert(cell: &str) -> String {
    let is_formula = cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !cell.parse::<f64>().is_ok_and(f64::is_finite) { format!("'{cell}") } else { cell.to_owned() }
}
