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

    const fn exact(self, name: &str) -> Option<Option<Import>> {
        let facts = self.facts();
        match strip_prefix(name, facts.imports[0].1) {
            Some([]) if facts.stem.is_none() && !facts.superseded => Some(self.import(self.latest_version(), Support::Known)),
            _ => None,
        }
    }

    const fn versioned(self, name: &str) -> Option<Option<Import>> {
        let facts = self.facts();
        let Some(stem) = facts.stem else { return None };
        let Some(digits) = strip_prefix(name, stem) else { return None };
        let Some(version) = number(digits) else { return None };
        find_and_return!(row in facts.mapped => if row.0 == version { Some(Some(self.import(row.1, Support::Known))) } else { None });
        find_and_return!(row in facts.outside => if *row == version { Some(Some(self.import(version, Support::Outside))) } else { None });
        let support = match (version < self.first_version(), version > self.latest_version()) {
            (false, false) => Support::Known,
            _ if !facts.rolling => Support::Outside,
            (true, _) => return None,
            _ => Support::Later,
        };
        Some(self.import(version, support))
    }

    const fn import(self, version: u32, support: Support) -> Option<Import> {
        Some(Import { set: self, version, support })
    }
}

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
