// The hash tables use linear probing, and each has a free slot.

const FREE: Position = Position::MAX;

/// Fibonacci hashing, which spreads runs of numbers evenly.
#[inline]
pub(super) const fn first_slot(key: u32, size: usize) -> usize {
    ((key.wrapping_mul(0x9e37_79b9) as u64 * size as u64) >> 32) as usize
}

#[inline]
pub(super) const fn next_slot(slot: usize, size: usize) -> usize {
    if slot + 1 == size { 0 } else { slot + 1 }
}

/// FNV-1a.
pub(super) const fn hash(name: &str) -> u32 {
    let (mut bytes, mut hash) = (name.as_bytes(), 0x811c_9dc5_u64);
    while let [byte, rest @ ..] = bytes {
        // No call and no overflow, as this runs in the compiler for every byte of every name.
        (hash, bytes) = (((hash ^ *byte as u64) * 0x0100_0193) & 0xffff_ffff, rest);
    }
    hash as u32
}

/// One table's part of a hash table whose values are rows.
#[derive(Clone, Copy)]
struct Slots {
    start: usize,
    size: usize,
}

impl Slots {
    /// Each table has its own part of `BY_NUMBER`.
    #[inline]
    const fn by_number(table: usize, range: Range) -> Self {
        Self { start: 2 * range.first as usize + table, size: 2 * range.count as usize + 1 }
    }

    const fn insert(self, all: &mut [Position], key: u32, row: usize) {
        let mut slot = first_slot(key, self.size);
        while all[self.start + slot] != FREE {
            slot = next_slot(slot, self.size);
        }
        all[self.start + slot] = row as Position;
    }
}

static BY_NUMBER: [Position; 2 * COUNTS.rows + SOURCE.len()] = {
    let (mut all, mut table, mut row) = ([FREE; 2 * COUNTS.rows + SOURCE.len()], 0, 0);
    while table < SOURCE.len() {
        let range = PACKED.ranges[table];
        while row < range.first as usize + range.count as usize {
            Slots::by_number(table, range).insert(&mut all, PACKED.rows[row].number, row);
            row += 1;
        }
        table += 1;
    }
    all
};

/// All tables share it.
static BY_NAME: [Position; NAME_SLOTS.size] = {
    let (mut all, mut table, mut row) = ([FREE; NAME_SLOTS.size], 0, 0);
    while table < SOURCE.len() {
        let mut entries = SOURCE[table].entries;
        while let [entry, rest @ ..] = entries {
            let mut names = entry.1;
            while let [name, aliases @ ..] = names {
                NAME_SLOTS.insert(&mut all, hash(name) ^ table as u32, row);
                names = aliases;
            }
            (row, entries) = (row + 1, rest);
        }
        table += 1;
    }
    all
};

const NAME_SLOTS: Slots = Slots { start: 0, size: 2 * COUNTS.names + 1 };

/// A row that a look-up has found.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) row: &'static Row,
    /// Among all rows.
    pub(super) index: usize,
    /// Among the rows of its table.
    pub(super) position: usize,
}

/// The row with this number, in the table with this index.
#[inline]
pub(super) const fn find(table: usize, number: u32) -> Option<Found> {
    if table >= RANGES.len() {
        return None;
    }
    let range = RANGES[table];
    let Slots { start, size } = Slots::by_number(table, range);
    let mut slot = first_slot(number, size);
    while start + slot < BY_NUMBER.len() && (BY_NUMBER[start + slot] as usize) < ROWS.len() {
        let index = BY_NUMBER[start + slot] as usize;
        if ROWS[index].number == number {
            return Some(Found { row: &ROWS[index], index, position: index - range.first as usize });
        }
        slot = next_slot(slot, size);
    }
    None
}

/// The row of each of the lowest opcodes, which nearly all instructions of a module have.
static BY_COMMON_OPCODE: [Position; 512] = {
    let (mut all, mut row) = ([FREE; 512], 0);
    while row < PACKED.ranges[0].count as usize && (PACKED.rows[row].number as usize) < all.len() {
        all[PACKED.rows[row].number as usize] = row as Position;
        row += 1;
    }
    all
};

/// As `find` in core's instructions, whose rows come first.
#[inline]
pub(super) fn find_instruction(opcode: u32) -> Option<Found> {
    let Some(&index) = BY_COMMON_OPCODE.get(opcode as usize) else { return find(Table::Core.index(), opcode) };
    Some(Found { row: ROWS.get(index as usize)?, index: index as usize, position: index as usize })
}

/// The rows of a table that may have a name. The caller compares the names, in whichever form it has them.
pub(super) struct Candidates {
    range: Range,
    slot: usize,
}

impl Candidates {
    pub(super) const fn of(table: usize, name: &str) -> Self {
        Self { range: RANGES[table], slot: first_slot(hash(name) ^ table as u32, NAME_SLOTS.size) }
    }

    pub(super) const fn pop(&mut self) -> Option<Found> {
        while BY_NAME[self.slot] != FREE {
            let index = BY_NAME[self.slot] as usize;
            let position = index.wrapping_sub(self.range.first as usize);
            self.slot = next_slot(self.slot, NAME_SLOTS.size);
            if position < self.range.count as usize {
                return Some(Found { row: &ROWS[index], index, position });
            }
        }
        None
    }
}
