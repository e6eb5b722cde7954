/// A slot that holds no position.
const FREE: u32 = u32::MAX;

const fn index_extensions<const SIZE: usize>() -> [u32; SIZE] {
    let (mut slots, mut position) = ([FREE; SIZE], 0);
    while position < EXTENSIONS.len() {
        let mut slot = first_slot(hash(EXTENSIONS[position].name), SIZE);
        while slots[slot] != FREE {
            slot = next_slot(slot, SIZE);
        }
        (slots[slot], position) = (position as u32, position + 1);
    }
    slots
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
