impl Grammar {
    /// One of this grammar's own kinds, in logarithmic time.
    pub const fn kind(&self, name: &str) -> Option<&'static Kind> {
        let (mut low, mut high) = (0, self.kinds.len());
        while low < high {
            let middle = low + (high - low) / 2;
            match compare(self.kinds[middle].name, name) {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Some(self.kinds[middle]),
                Ordering::Greater => high = middle,
            }
        }
        None
    }
}

impl Table {
    /// All entries, in numerical order.
    pub const fn entries(&self) -> &'static [Entry] {
        self.entries
    }

    /// The entry with this number, in constant time.
    #[inline]
    pub const fn get(&self, number: u32) -> Option<&'static Entry> {
        match packed::find(self.index, number) {
            Some(found) => Some(&self.entries[found.position]),
            None => None,
        }
    }

    /// The entry with this name or alias, in constant time.
    pub const fn named(&self, name: &str) -> Option<&'static Entry> {
        let mut candidates = Candidates::of(self.index, name);
        while let Some(found) = candidates.pop() {
            if self.entries[found.position].is_called(name) {
                return Some(&self.entries[found.position]);
            }
        }
        None
    }
}

impl Entry {
    const fn is_called(&self, name: &str) -> bool {
        let mut aliases = self.aliases;
        while let [alias, rest @ ..] = aliases {
            if compare(alias, name).is_eq() {
                return true;
            }
            aliases = rest;
        }
        compare(self.name, name).is_eq()
    }
}

/// The extension of this name, if the registry offers it, in constant time.
pub const fn extension(name: &str) -> Option<&'static Extension> {
    static BY_NAME: [u32; 2 * EXTENSIONS.len() + 1] = index_extensions();
    let mut slot = first_slot(hash(name), BY_NAME.len());
    while BY_NAME[slot] != FREE {
        let extension = &EXTENSIONS[BY_NAME[slot] as usize];
        if compare(extension.name, name).is_eq() {
            return Some(extension);
        }
        slot = next_slot(slot, BY_NAME.len());
    }
    None
}
