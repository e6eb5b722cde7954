/// A slot that holds no position.
const FREE: u32 = u32::MAX;

/// Fibonacci hashing, which spreads runs of numbers evenly.
#[inline]
const fn first_slot(key: u32, size: usize) -> usize {
    ((key.wrapping_mul(0x9e37_79b9) as u64 * size as u64) >> 32) as usize
}

#[inline]
const fn next_slot(slot: usize, size: usize) -> usize {
    if slot + 1 == size { 0 } else { slot + 1 }
}

/// FNV-1a.
const fn hash(name: &str) -> u32 {
    let (mut bytes, mut hash) = (name.as_bytes(), 0x811c_9dc5_u64);
    while let [byte, rest @ ..] = bytes {
        // No call and no overflow, as this runs in the compiler for every byte of every name.
        (hash, bytes) = (((hash ^ *byte as u64) * 0x0100_0193) & 0xffff_ffff, rest);
    }
    hash as u32
}

const fn insert(slots: &mut [u32], key: u32, position: usize) {
    let mut slot = first_slot(key, slots.len());
    while slots[slot] != FREE {
        slot = next_slot(slot, slots.len());
    }
    slots[slot] = position as u32;
}

const fn index_numbers<const SIZE: usize>(entries: &[Entry]) -> [u32; SIZE] {
    let (mut slots, mut position) = ([FREE; SIZE], 0);
    while position < entries.len() {
        insert(&mut slots, entries[position].number, position);
        position += 1;
    }
    slots
}

const fn index_names<const SIZE: usize>(entries: &[Entry]) -> [u32; SIZE] {
    let (mut slots, mut position) = ([FREE; SIZE], 0);
    while position < entries.len() {
        insert(&mut slots, hash(entries[position].name), position);
        let mut aliases = entries[position].aliases;
        while let [alias, rest @ ..] = aliases {
            insert(&mut slots, hash(alias), position);
            aliases = rest;
        }
        position += 1;
    }
    slots
}

const fn index_extensions<const SIZE: usize>() -> [u32; SIZE] {
    let (mut slots, mut position) = ([FREE; SIZE], 0);
    while position < EXTENSIONS.len() {
        insert(&mut slots, hash(EXTENSIONS[position].name), position);
        position += 1;
    }
    slots
}

const fn count_names(mut entries: &[Entry]) -> usize {
    let mut count = 0;
    while let [entry, rest @ ..] = entries {
        (count, entries) = (count + 1 + entry.aliases.len(), rest);
    }
    count
}

/// An insertion sort.
const fn by_name<const COUNT: usize>(mut kinds: [&'static Kind; COUNT]) -> [&'static Kind; COUNT] {
    let mut sorted = 0;
    while sorted < COUNT {
        let mut place = sorted;
        while place > 0 && compare(kinds[place - 1].name, kinds[place].name).is_gt() {
            (kinds[place - 1], kinds[place]) = (kinds[place], kinds[place - 1]);
            place -= 1;
        }
        sorted += 1;
    }
    kinds
}

const fn compare(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    loop {
        match (a, b) {
            ([], []) => return Ordering::Equal,
            ([x, a_rest @ ..], [y, b_rest @ ..]) if *x == *y => (a, b) = (a_rest, b_rest),
            ([x, ..], [y, ..]) if *x > *y => return Ordering::Greater,
            (_, []) => return Ordering::Greater,
            _ => return Ordering::Less,
        }
    }
}
