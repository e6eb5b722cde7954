/// Returns the result of the first `$item` for which the expression is `Some`. Iterators are not `const`.
macro_rules! find_and_return {
    ($item:pat in $list:expr => $result:expr) => {
        let mut rest: &[_] = $list;
        while let [$item, tail @ ..] = rest {
            if let Some(result) = $result {
                return result;
            }
            rest = tail;
        }
    };
}

impl Set {
    const fn facts(self) -> &'static Facts {
        &FACTS[self as usize]
    }

    /// The oldest version, with which a producer starts.
    pub const fn first_version(self) -> u32 {
        self.facts().imports[0].0
    }

    /// The version that the grammar describes.
    pub const fn latest_version(self) -> u32 {
        let imports = self.facts().imports;
        imports[imports.len() - 1].0
    }

    /// The least version that has the instruction with this many operands, not counting those of
    /// `OpExtInst` itself. A set that does not roll has one version.
    pub const fn least_version(self, opcode: u32, operand_count: usize) -> u32 {
        find_and_return!(row in self.facts().arrivals => if row.0 == opcode && row.1 <= operand_count { Some(row.2) } else { None });
        self.first_version()
    }

    /// The import string for a module that needs `version`, if a known version will do.
    pub const fn import_string(self, version: u32) -> Option<&'static str> {
        find_and_return!(row in self.facts().imports => if version <= row.0 { Some(Some(row.1)) } else { None });
        None
    }

    const fn import(self, version: u32, support: Support) -> Option<Import> {
        Some(Import { set: self, version, support })
    }
}

/// The version that follows `stem` in the name.
#[inline(never)]
const fn version_after(stem: &str, name: &str) -> Option<u32> {
    match strip_prefix(name, stem) {
        Some(digits) => number(digits),
        None => None,
    }
}

#[inline(never)] // `Import::parse` calls it for each set.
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
