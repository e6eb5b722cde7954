impl Capability {
    /// Whether declaring this capability also declares `other`, directly or through others.
    pub const fn implies(self, other: Self) -> bool {
        !self.info().capabilities.is_empty() && Implied::by(self).has(position(other))
    }

    /// Every capability that this one implies, in numerical order.
    pub fn implied(self) -> impl Iterator<Item = Self> {
        let implied = Implied::by(self);
        let entries = CAPABILITIES.iter().enumerate().filter(move |(position, _)| implied.has(*position));
        entries.filter_map(|(_, entry)| Self::from_u32(entry.number))
    }
}

static CAPABILITIES: &[Entry] = kind_Capability.enumerants.entries();

/// A bit for each of `CAPABILITIES`.
struct Implied([u64; CAPABILITIES.len() / 64 + 1]);

impl Implied {
    /// Visits each capability once, and with no recursion, whose depth `const` limits.
    const fn by(capability: Capability) -> Self {
        let mut implied = Self([0; CAPABILITIES.len() / 64 + 1]);
        let (mut pending, mut count) = ([0; CAPABILITIES.len() + 1], 1);
        pending[0] = position(capability) as u32;
        while count > 0 {
            count -= 1;
            let mut rest = CAPABILITIES[pending[count] as usize].capabilities;
            while let [direct, tail @ ..] = rest {
                let position = position(*direct);
                if !implied.has(position) {
                    implied.0[position / 64] |= 1 << (position % 64);
                    pending[count] = position as u32;
                    count += 1;
                }
                rest = tail;
            }
        }
        implied
    }

    const fn has(&self, position: usize) -> bool {
        self.0[position / 64] & (1 << (position % 64)) != 0
    }
}

const fn position(capability: Capability) -> usize {
    let (mut low, mut high) = (0, CAPABILITIES.len());
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        if CAPABILITIES[middle].number <= capability as u32 { low = middle } else { high = middle }
    }
    low
}
