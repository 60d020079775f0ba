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

/// A name in lower case, for comparing.
pub fn folded(name: &str) -> String {
    name.trim().nfc().flat_map(char::to_lowercase).collect()
}

/// A name without its case, accents and separators, for comparing with a built-in name, so that
/// `KickX`, `kick x` and `kick_x` are the same.
pub fn key(word: &str) -> String {
    let letters = word.nfd().filter(|letter| letter.is_alphanumeric());
    let letters = letters.filter(|&letter| !is_combining_mark(letter));
    letters.flat_map(char::to_lowercase).collect()
}

/// The words of a name, in lower case and without accents. `Back wall 2`, `back_wall_2` and
/// `BackWall2` all have the same three.
pub fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name
        .nfd()
        .filter(|&mark| !is_combining_mark(mark))
        .collect();
    let mut words = Vec::<String>::new();
    for (index, &letter) in letters.iter().enumerate() {
        if !letter.is_alphanumeric() {
            continue;
        }
        let before_lower = letters
            .get(index + 1)
            .is_some_and(|next| next.is_lowercase());
        let continues = index.checked_sub(1).is_some_and(|previous| {
            let previous = letters[previous];
            // A capital starts a word, unless it is inside a run of them, as in `BGWall`.
            let is_capital = letter.is_uppercase() && (!previous.is_uppercase() || before_lower);
            previous.is_alphanumeric()
                && previous.is_numeric() == letter.is_numeric()
                && !is_capital
        });
        match words.last_mut() {
            Some(word) if continues => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
    }
    words
}

/// The one of `known` that is spelled most like `word`.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let short = |name: &str| String::from_iter(key(name).chars().take(64));
    let word = short(word);
    let distance = |name: &&str| strsim::damerau_levenshtein(&word, &short(name));
    known.into_iter().min_by_key(distance)
}

/// `text` as one argument of a command, for a message that offers a flag.
pub fn quoted(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-./:=".contains(letter);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => format!("{text:.200}"),
        false => format!("\"{text:.200}\""),
    }
}

/// Advice for someone who wrote `word` in place of one of `known`.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 24;
    let mut known: Vec<&str> = known.into_iter().collect();
    let Some(nearest) = nearest(word, known.iter().copied()) else {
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

/// The index of `wanted` among layers' or levels' names. The exact spelling wins, then any case,
/// then the last part of a name such as `group/layer`, then no accents or separators.
pub fn find<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let last = |name: &str| folded(name.rsplit('/').next().unwrap_or(name));
    let readings: [&dyn Fn(&str) -> String; 4] = [&tidy, &folded, &last, &key];
    let spellings = [tidy(wanted), folded(wanted), folded(wanted), key(wanted)];
    let mut ways = readings.iter().zip(spellings);
    ways.find_map(|(read, wanted)| names.clone().position(|name| read(name) == wanted))
}
