//! The ways in which a title such as `Storage Classes` stands for a kind such as `StorageClass`.

use heck::ToUpperCamelCase;

/// A kind's name often lacks the last word of its title.
const GENERIC_WORDS: [&str; 4] = ["flag", "mode", "table", "enumerant"];

/// The same for `Storage Classes` and `StorageClass`, and for `Scope <id>` and `Scope`.
pub fn title_key(title: &str) -> String {
    let key = kind_name(title).to_ascii_lowercase();
    if let Some(root) = key.strip_suffix("ies") {
        return format!("{root}y");
    }
    let singular = if key.ends_with("sses") {
        &key[..key.len() - 2]
    } else {
        &key
    };
    singular.trim_end_matches('s').to_owned()
}

/// A key without a last word such as `Mode`, or else as it is.
pub fn shortened(key: &str) -> &str {
    let mut words = GENERIC_WORDS.iter();
    let rest = words.find_map(|word| key.strip_suffix(word));
    rest.filter(|rest| !rest.is_empty())
        .map_or(key, |rest| rest.trim_end_matches('s'))
}

/// Whether a kind of this name is found by this title.
pub fn is_title_of(title: &str, kind: &str) -> bool {
    let key = title_key(title);
    [key.as_str(), shortened(&key)].contains(&title_key(kind).as_str())
}

/// The keys by which a kind may be called: those of its name from each word on, whole and shortened.
/// So `Reduce` is among those of `MatrixReduceMode`.
pub fn endings(name: &str) -> impl Iterator<Item = String> {
    let humps = name.match_indices(char::is_uppercase);
    let keys = humps.map(|(at, _)| title_key(&name[at..]));
    let keys = keys.flat_map(|key| [shortened(&key).to_owned(), key]);
    keys.filter(|key| key.len() > 3 && !GENERIC_WORDS.contains(&key.as_str()))
}

pub fn kind_name(title: &str) -> String {
    let parts = title.split("<id>");
    let words = parts.flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric()));
    // An acronym stays as it is written.
    let capitalised = |word: &str| match word.contains(char::is_uppercase) {
        true => word.to_owned(),
        false => word.to_upper_camel_case(),
    };
    words.map(capitalised).collect()
}
