//! Numbers as spreadsheets and data frames write them.

use crate::check::tree::Type;

/// `1,200` is 1200 in one country and 1.2 in another.
pub(super) struct Ambiguous {
    pub whole: String,
    pub fraction: String,
}

/// Up to here a real holds every int.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// How the language writes `5.0`, `2,5`, `1,200,000` or `1E-05` for a `param` of type `ty`. A cell that is not a number
/// stays as it is.
pub(super) fn respelled(cell: &str, ty: &Type) -> Result<String, Ambiguous> {
    let digits = cell.trim_start_matches('-');
    let (whole_part, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let has_one_comma = whole_part == digits && digits.matches(',').count() == 1;
    let is_in_doubt = match fraction {
        "000" => *ty == Type::Int && is_in_thousands(digits, '.'),
        _ => has_one_comma && is_in_thousands(digits, ','),
    };
    if is_in_doubt {
        return Err(Ambiguous { whole: cell.replace([',', '.'], ""), fraction: cell.replace(',', ".") });
    }
    let plain = match has_one_comma {
        true => cell.replace(',', "."),
        false if is_in_thousands(whole_part, ',') => cell.replace(',', ""),
        false => cell.to_owned(),
    };
    Ok(match plain.parse::<f64>().ok().filter(|number| number.is_finite()) {
        None => cell.to_owned(),
        Some(_) if plain.parse::<i128>().is_ok() => plain,
        Some(number) if number.fract() != 0.0 || (*ty == Type::Int && number.abs() < EXACT) => number.to_string(),
        Some(number) => format!("{number:.1}"),
    })
}

fn is_in_thousands(digits: &str, mark: char) -> bool {
    let is_group = |(position, group): (usize, &str)| {
        let fits =
            if position == 0 { matches!(group.len(), 1..=3) && !group.starts_with('0') } else { group.len() == 3 };
        fits && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    digits.split(mark).enumerate().all(is_group)
}
