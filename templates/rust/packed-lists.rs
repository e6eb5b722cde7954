static RANGES: [Range; SOURCE.len()] = PACKED.ranges;
static ROWS: [Row; COUNTS.rows] = PACKED.rows;
static ITEMS: [Option<Item>; PACKED.item_count] = *PACKED.items.first_chunk().unwrap();

/// Operands up to the first `None`.
pub(super) type List = &'static [Option<Item>];

#[inline]
fn list_at(start: Position) -> List {
    ITEMS.get(start as usize..).unwrap_or(&[])
}

impl Row {
    #[inline]
    pub(super) fn operands(&self) -> List {
        list_at(self.list)
    }
}

#[inline]
pub(super) fn parts(composite: OperandKind) -> List {
    list_at(RANGES[Table::Kind(composite).index()].parts)
}

struct Packed {
    ranges: [Range; SOURCE.len()],
    rows: [Row; COUNTS.rows],
    items: [Option<Item>; COUNTS.items],
    item_count: usize,
    /// A hash table of the lists' starts.
    lists: [Position; 2 * (COUNTS.rows + SOURCE.len())],
}

const PACKED: &Packed = &{
    let mut packed = Packed {
        ranges: [Range { first: 0, count: 0, parts: 0 }; SOURCE.len()],
        rows: [Row { number: 0, list: 0, role: Role::None, context_word: 0 }; COUNTS.rows],
        items: [None; COUNTS.items],
        item_count: 0,
        lists: [FREE; 2 * (COUNTS.rows + SOURCE.len())],
    };
    let (mut table, mut row) = (0, 0);
    while table < SOURCE.len() {
        let TableSource { parts, mut entries, .. } = SOURCE[table];
        packed.ranges[table] = Range { first: row as Position, count: entries.len() as Position, parts: packed.share(parts) };
        while let [EntrySource(number, _, role, context_word, operands), rest @ ..] = entries {
            packed.rows[row] = Row { number: *number, list: packed.share(operands), role: *role, context_word: *context_word };
            (row, entries) = (row + 1, rest);
        }
        table += 1;
    }
    packed
};

impl Packed {
    /// Appends the list, unless an equal one is there. Returns its start.
    const fn share(&mut self, mut operands: &[Written]) -> Position {
        let (start, mut end, mut key) = (self.item_count, self.item_count, 0);
        while let [operand, rest @ ..] = operands {
            self.items[end] = Some(operand.item());
            key = (31 * key + code(self.items[end])) & 0xffff_ffff;
            (end, operands) = (end + 1, rest);
        }
        self.items[end] = None;
        let mut slot = first_slot(key as u32, self.lists.len());
        while self.lists[slot] != FREE {
            let (other, mut index) = (self.lists[slot] as usize, 0);
            while code(self.items[other + index]) == code(self.items[start + index]) {
                if start + index == end {
                    return other as Position;
                }
                index += 1;
            }
            slot = next_slot(slot, self.lists.len());
        }
        (self.lists[slot], self.item_count) = (start as Position, end + 1);
        start as Position
    }
}

/// Differs for items that differ. `==` does not work in `const`.
const fn code(item: Option<Item>) -> u64 {
    match item {
        Some(Item { kind, encoding, quantifier }) => 1 + 8 * kind as u64 + 2 * quantifier as u64 + encoding.is_some() as u64,
        None => 0,
    }
}

impl Written {
    const fn item(&self) -> Item {
        let (kind, quantifier) = match *self {
            One(kind) => (kind, Quantifier::One),
            Optional(kind) => (kind, Quantifier::Optional),
            Variadic(kind) => (kind, Quantifier::Variadic),
            Misplaced(operand) => return Item { encoding: None, ..operand.item() },
        };
        let encoding = match &SOURCE[Table::Kind(kind).index()] {
            TableSource { parts: [_, ..], .. } => Encoding::Composite,
            TableSource { encoding: Encoding::Composite, .. } => Encoding::Integer,
            table => table.encoding,
        };
        Item { kind, encoding: Some(encoding), quantifier }
    }
}
