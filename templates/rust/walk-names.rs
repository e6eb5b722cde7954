impl Table {
    /// The name of the entry with this number.
    pub fn name_of(self, number: u32) -> Option<&'static str> {
        ENTRY_NAMES.at(packed::find(self.index(), number)?.index).next()
    }

    /// The number of the entry with this name or alias.
    pub fn number_of(self, name: &str) -> Option<u32> {
        let mut candidates = Candidates::of(self.index(), name);
        let mut rows = core::iter::from_fn(|| candidates.pop());
        Some(rows.find(|found| ENTRY_NAMES.at(found.index).any(|own| own == name))?.row.number)
    }

    /// The kind's name, `core`, or the middle of `extinst.<name>.grammar.json`.
    pub fn name(self) -> &'static str {
        TABLE_NAMES.at(self.index()).next().unwrap_or_default()
    }
}

/// `COUNT` groups of names in one text. Each name ends with a space.
struct Names<const COUNT: usize, const BYTES: usize> {
    ends: [u32; COUNT],
    text: [u8; BYTES],
}

impl<const COUNT: usize, const BYTES: usize> Names<COUNT, BYTES> {
    fn at(&'static self, index: usize) -> impl Iterator<Item = &'static str> {
        let [start, end] = [index.wrapping_sub(1), index].map(|index| self.ends.get(index).map_or(0, |end| *end as usize));
        let names = self.text.get(start..end.wrapping_sub(1)).unwrap_or_default().split(|byte| *byte == b' ');
        names.filter_map(|name| core::str::from_utf8(name).ok())
    }

    /// The names of the tables, or those of their entries. With too few `BYTES`, it only counts them.
    const fn pack(of_entries: bool) -> (Self, usize) {
        let mut names = Self { ends: [0; COUNT], text: [b' '; BYTES] };
        let (mut tables, mut index, mut end) = (packed::SOURCE, 0, 0);
        while let [table, later @ ..] = tables {
            let mut entries = table.entries;
            if !of_entries {
                (end, index, entries) = (names.put(index, end, &[table.name]), index + 1, &[]);
            }
            while let [entry, rest @ ..] = entries {
                (end, index, entries) = (names.put(index, end, entry.1), index + 1, rest);
            }
            tables = later;
        }
        (names, end)
    }

    /// Returns where the group ends.
    const fn put(&mut self, index: usize, mut end: usize, mut group: &[&str]) -> usize {
        while let [name, rest @ ..] = group {
            let (mut bytes, mut at) = (name.as_bytes(), end);
            while let (true, [byte, others @ ..]) = (at < BYTES, bytes) {
                (self.text[at], at, bytes) = (*byte, at + 1, others);
            }
            (end, group) = (end + name.len() + 1, rest);
        }
        self.ends[index] = end as u32;
        end
    }
}

const TABLE_COUNT: usize = packed::SOURCE.len();

static TABLE_NAMES: Names<TABLE_COUNT, { Names::<TABLE_COUNT, 0>::pack(false).1 }> = Names::pack(false).0;
static ENTRY_NAMES: Names<ROW_COUNT, { Names::<ROW_COUNT, 0>::pack(true).1 }> = Names::pack(true).0;
