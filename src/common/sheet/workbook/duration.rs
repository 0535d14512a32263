//! Converts durations between days, as a workbook stores them, and text such as `30:00:00`, as a
//! spreadsheet shows them.

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;

pub(super) fn text(days: f64) -> String {
    let sign = if days < 0.0 { "-" } else { "" };
    let milliseconds = (days.abs() * MILLISECONDS_A_DAY).round();
    let hours = milliseconds / 3_600_000.0;
    let minutes = milliseconds / 60_000.0 % 60.0;
    let seconds = milliseconds / 1000.0 % 60.0;
    let seconds = format!("{seconds:06.3}");
    format!(
        "{sign}{:02}:{:02}:{}",
        hours.floor(),
        minutes.floor(),
        seconds.trim_end_matches(".000")
    )
}

pub(crate) fn days(text: &str) -> Option<f64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let days = sign * sum(digits.split(':'))?;
    (self::text(days) == text).then_some(days)
}

/// Converts an ISO 8601 duration such as `PT30H00M00S`, which an `.ods` file stores, to days.
pub(super) fn from_iso(text: &str) -> Option<f64> {
    sum(text.strip_prefix("PT")?.split_terminator(['H', 'M', 'S']))
}

/// Converts three `parts`, which are hours, minutes and seconds, to days.
fn sum<'a>(parts: impl Iterator<Item = &'a str>) -> Option<f64> {
    let parts: Vec<f64> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [hours, minutes, seconds] = parts[..] else { return None };
    Some(((hours * 60.0 + minutes) * 60.0 + seconds) / 86_400.0).filter(|days| days.is_finite())
}
