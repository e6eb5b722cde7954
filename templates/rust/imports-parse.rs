impl Import {
    /// Finds the set and version that an import string names.
    pub const fn parse(name: &str) -> Option<Self> {
        find_and_return!(set in Set::ALL => set.exact(name));
        find_and_return!(set in Set::ALL => set.versioned(name));
        None
    }
}

const fn strip_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a [u8]> {
    let (mut text, mut prefix) = (text.as_bytes(), prefix.as_bytes());
    loop {
        match (text, prefix) {
            (_, []) => return Some(text),
            ([a, text_rest @ ..], [b, prefix_rest @ ..]) if *a == *b => (text, prefix) = (text_rest, prefix_rest),
            _ => return None,
        }
    }
}

/// At most nine digits, with no leading zero.
const fn number(mut digits: &[u8]) -> Option<u32> {
    if digits.len() > 9 || matches!(digits, [] | [b'0', _, ..]) {
        return None;
    }
    let mut value = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = digits {
        (value, digits) = (value * 10 + (*digit - b'0') as u32, rest);
    }
    if digits.is_empty() { Some(value) } else { None }
}
