//! Comparing names as people mean them, and suggesting the one that they meant.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// `text` with one spelling of each accent and of the line ending, whatever system saved it.
pub fn tidy(text: &str) -> String {
    let letters = text.split("\r\n").enumerate().flat_map(|(index, line)| {
        let letters = line
            .chars()
            .map(|letter| if letter == '\r' { '\n' } else { letter });
        (index > 0).then_some('\n').into_iter().chain(letters)
    });
    letters.nfc().collect()
}

/// What is left of a name when case is set aside.
pub fn folded(name: &str) -> String {
    name.trim().nfc().flat_map(char::to_lowercase).collect()
}

/// What is left of one of our own words when case, accents and separators are set aside, so that
/// `KickX`, `kick x` and `kick_x` are the same.
pub fn key(word: &str) -> String {
    let letters = word.nfd().filter(|letter| letter.is_alphanumeric());
    let letters = letters.filter(|&letter| !is_combining_mark(letter));
    letters.flat_map(char::to_lowercase).collect()
}

/// Advice for someone who wrote `word` in place of one of `known`.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let word: String = key(word).chars().take(64).collect();
    let mut known: Vec<&str> = known.into_iter().collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&word, &key(name));
    let Some(nearest) = known.iter().copied().min_by_key(distance) else {
        return "there are none".into();
    };
    if known.len() > LISTED {
        known.truncate(LISTED);
        known.push("...");
    }
    format!("the nearest is \"{nearest}\" (known: {})", known.join(", "))
}

/// `text` in ASCII and `symbols`, or the first character that has no such spelling.
pub fn ascii(text: &str, symbols: &str) -> Result<String, char> {
    let mut plain = String::new();
    for letter in text.trim().nfkd().filter(|&mark| !is_combining_mark(mark)) {
        match letter {
            ' '..='~' => plain.push(letter),
            _ if symbols.contains(letter) => plain.push(letter),
            _ => plain.push_str(match letter {
                '\n' | '\t' => " ",
                '‘' | '’' => "'",
                '“' | '”' | '«' | '»' => "\"",
                '‐'..='―' | '−' => "-",
                '¡' | '¿' => "",
                'ß' => "ss",
                'æ' => "ae",
                'Æ' => "AE",
                'œ' => "oe",
                'Œ' => "OE",
                'ø' => "o",
                'Ø' => "O",
                'ł' => "l",
                'Ł' => "L",
                'đ' | 'ð' => "d",
                'Đ' | 'Ð' => "D",
                'ı' => "i",
                _ => return Err(letter),
            }),
        }
    }
    Ok(plain)
}

/// The place of `wanted` among layers' or levels' names. The exact spelling wins, then any case,
/// then the last part of a name such as `group/layer`, then no accents or separators.
pub fn find<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let last = |name: &str| folded(name.rsplit('/').next().unwrap_or(name));
    let readings: [&dyn Fn(&str) -> String; 4] = [&tidy, &folded, &last, &key];
    let spellings = [tidy(wanted), folded(wanted), folded(wanted), key(wanted)];
    let mut ways = readings.iter().zip(spellings);
    ways.find_map(|(read, wanted)| names.clone().position(|name| read(name) == wanted))
}
