//! Which encoding a text file is in.

use std::borrow::Cow;

use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oem_cp::{code_table::DECODING_TABLE_CP850, decode_string_complete_table};

type Decoder = fn(&[u8]) -> Cow<'_, str>;

/// Excel's "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)". The first wins a tie.
const LEGACY: [Decoder; 3] = [
    |bytes| WINDOWS_1252.decode_without_bom_handling(bytes).0,
    |bytes| decode_string_complete_table(bytes, &DECODING_TABLE_CP850).into(),
    |bytes| MACINTOSH.decode_without_bom_handling(bytes).0,
];

/// Enough to tell them apart.
const SAMPLE: usize = 16 << 10;

/// Nothing, if it is no text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let text = match Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or(unmarked_utf16(bytes))
    {
        Some(encoding) if encoding != UTF_8 => encoding.decode(bytes).0.into_owned(),
        Some(_) | None => by_line(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)),
    };
    let text = text.trim_end_matches(['\0', '\u{1a}']);
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let has_many_zeros = |offset| {
        bytes
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
            > bytes.len() / 4
    };
    match (has_many_zeros(0), has_many_zeros(1)) {
        (false, true) => Some(UTF_16LE),
        (true, false) => Some(UTF_16BE),
        (false, false) | (true, true) => None,
    }
}

/// A file edited in two programs may hold UTF-8 beside an older encoding.
fn by_line(bytes: &[u8]) -> String {
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let sample: Vec<u8> = lines()
        .filter(|line| str::from_utf8(line).is_err())
        .flatten()
        .copied()
        .take(SAMPLE)
        .collect();
    let likeliest = LEGACY
        .into_iter()
        .rev()
        .max_by_key(|decode| looks_portuguese(&decode(&sample)));
    let legacy = likeliest.unwrap_or(LEGACY[0]);
    lines()
        .map(|line| str::from_utf8(line).map_or_else(|_| legacy(line), Cow::from))
        .collect()
}

/// How many of its characters beyond ASCII stand where they would in Portuguese.
fn looks_portuguese(text: &str) -> usize {
    let chars: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    let is_natural = |around: &&[char]| {
        let &[before, c, after] = *around else {
            return false;
        };
        match c {
            'á' | 'à' | 'â' | 'ã' | 'é' | 'ê' | 'í' | 'ó' | 'ô' | 'õ' | 'ú' | 'ç' | 'ü' =>
            {
                let is_a_word = matches!(c, 'é' | 'à') && before == ' ';
                (before.is_alphabetic() || after.is_alphabetic() || is_a_word)
                    && !after.is_uppercase()
            }
            'Á' | 'À' | 'Â' | 'Ã' | 'É' | 'Ê' | 'Í' | 'Ó' | 'Ô' | 'Õ' | 'Ú' | 'Ç' => {
                let breaks_the_case =
                    before.is_lowercase() || (before.is_uppercase() && after.is_lowercase());
                !breaks_the_case && (before.is_alphabetic() || after.is_alphabetic())
            }
            '’' => {
                before.is_alphabetic() && (after.is_uppercase() || "aeiouáéíóú".contains(after))
            }
            '“' | '”' | '–' | '—' | '…' => {
                !(before.is_alphabetic() && after.is_alphabetic())
                    && (c == '”' || c == '…' || !before.is_alphabetic())
            }
            '\u{a0}' => !after.is_lowercase(),
            'º' | 'ª' => before.is_ascii_digit(),
            _ => false,
        }
    };
    chars.windows(3).filter(is_natural).count()
}
