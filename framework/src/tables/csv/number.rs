//! Numbers as a spreadsheet shows them, which is how it saves them: `1,5`, `1,234.5` or `25%`.

const MARKS: [char; 2] = ['.', ','];
/// Beside the mark that is not the decimal one, these can part thousands.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '\u{2019}'];

/// What is known of a column's decimal mark. It matters only to a number such as `1,500`.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    /// The one that goes with the file's delimiter.
    usual: char,
    has_points: bool,
    has_commas: bool,
}

/// What a number shows by itself.
enum Mark {
    Absent,
    Decimal(char),
    /// This mark could be decimal, or could part thousands.
    Either(char),
}

impl Notation {
    pub fn new(delimiter: char) -> Self {
        Self {
            usual: if delimiter == ';' { ',' } else { '.' },
            has_points: false,
            has_commas: false,
        }
    }

    pub fn learn_from(&mut self, cell: &str) {
        if let Mark::Decimal(mark) = mark_in(cell) {
            self.has_points |= mark == '.';
            self.has_commas |= mark == ',';
        }
    }

    fn shown(self) -> Option<char> {
        (self.has_points != self.has_commas).then_some(if self.has_points { '.' } else { ',' })
    }

    /// The number as Rust reads it, if it is one. An error if it could be two.
    pub fn real(self, text: &str) -> Result<Option<String>, String> {
        let decimal = match mark_in(text) {
            Mark::Absent => '.',
            Mark::Decimal(mark) => mark,
            Mark::Either(mark) => {
                self.shown().or((mark == self.usual).then_some(mark)).ok_or_else(|| {
                    let whole = text.replace(mark, "");
                    format!(
                        "`{text}` could be a fraction or thousands; write `{text}0` or `{whole}`"
                    )
                })?
            }
        };
        Ok(match text.strip_suffix('%') {
            Some(percent) => plain(percent.trim_end(), decimal).map(|number| number + "e-2"),
            None => plain(text, decimal),
        })
    }

    /// The sign and digits, if any decimals are zeros.
    pub fn whole(self, text: &str) -> Option<String> {
        let decimal = match mark_in(text) {
            Mark::Absent => '.',
            Mark::Decimal(mark) => mark,
            // By the usual mark alone, `1.000` would be 1, where a thousand is as likely.
            Mark::Either(mark) => self.shown().or((mark != self.usual).then_some(self.usual))?,
        };
        let number = plain(text, decimal)?;
        let (whole, decimals) = number.split_once('.').unwrap_or((&number, ""));
        decimals.bytes().all(|digit| digit == b'0').then(|| whole.into())
    }
}

fn other_than(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

fn mark_in(text: &str) -> Mark {
    let digits = text.trim_start_matches(['+', '-', '\u{2212}']).trim_end_matches(['%', ' ']);
    let is_number =
        digits.starts_with(|letter: char| letter.is_ascii_digit() || MARKS.contains(&letter));
    let Some(place) = digits.rfind(MARKS).filter(|_| is_number) else { return Mark::Absent };
    let (before, after) = (&digits[..place], &digits[place + 1..]);
    let mark = char::from(digits.as_bytes()[place]);
    if before.contains(mark) {
        Mark::Decimal(other_than(mark))
    } else if are_thousands([before, after].into_iter()) {
        Mark::Either(mark)
    } else {
        Mark::Decimal(mark)
    }
}

fn are_thousands<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads =
        |first: &str| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    groups.next().is_some_and(leads) && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// With a decimal point, and nothing between the thousands.
fn plain(text: &str, decimal: char) -> Option<String> {
    let unsigned = text.strip_prefix(['-', '\u{2212}']);
    let mut number = String::from(if unsigned.is_some() { "-" } else { "" });
    let text = unsigned.or(text.strip_prefix('+')).unwrap_or(text);
    if text.starts_with(['+', '-']) {
        return None;
    }
    let (whole, decimals) = text.split_once(decimal).map_or((text, None), |(a, b)| (a, Some(b)));
    let is_spacer = |letter| letter == other_than(decimal) || SPACERS.contains(&letter);
    if whole.contains(is_spacer) && !are_thousands(whole.split(is_spacer)) {
        return None;
    }
    number.extend(whole.split(is_spacer));
    number.extend(decimals.into_iter().flat_map(|decimals| [".", decimals]));
    Some(number)
}
