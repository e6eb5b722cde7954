// A `match` on all opcodes costs a program 28 KB. So what `Op` knows stands in arrays, at each
// instruction's position. The names start with `_`, as none from the registry does.

/// Takes each variant and its name, in numerical order.
macro_rules! opcodes {
    ($($variant:ident $name:literal)*) => {
        const _COUNT: usize = <[&str]>::len(&[$($name),*]);
        pub(super) static _OPS: [Op; _COUNT] = [$(Op::$variant),*];
        static _NAMES: &str = concat!($($name),*);
        static _NAME_STARTS: [u32; _COUNT + 1] = _starts(&[$($name),*]);
    };
}

/// Takes the place of the macro of that name, so that `Op::from_u32` uses the arrays too.
#[allow(unused_macros)]
macro_rules! member {
    (Op, $number:ident, $($arms:tt)*) => {
        match _position($number) {
            Some(position) => Some(_OPS[position]),
            None => None,
        }
    };
    ($name:ident, $number:ident, $($arms:tt)*) => { match $number { $($arms)* } };
}

const _PAGE_COUNT: usize = if let [.., last] = _OPS.as_slice() { *last as usize / 32 + 1 } else { 0 };

/// For each 32 opcodes: a bit for those that exist, and how many exist before them.
static _PAGES: [(u32, u32); _PAGE_COUNT] = {
    let (mut pages, mut position) = ([(0, 0); _PAGE_COUNT], _COUNT);
    while position > 0 {
        position -= 1;
        let opcode = _OPS[position] as usize;
        pages[opcode / 32] = (pages[opcode / 32].0 | (1 << (opcode % 32)), position as u32);
    }
    pages
};

#[inline]
const fn _position(opcode: u32) -> Option<usize> {
    let (page, bit) = (opcode as usize / 32, 1 << (opcode % 32));
    let (bits, before) = if page < _PAGES.len() { _PAGES[page] } else { (0, 0) };
    if bits & bit == 0 { None } else { Some((before + (bits & (bit - 1)).count_ones()) as usize) }
}

const fn _starts(names: &[&str]) -> [u32; _COUNT + 1] {
    let (mut starts, mut position) = ([0; _COUNT + 1], 0);
    while position < names.len() {
        starts[position + 1] = starts[position] + names[position].len() as u32;
        position += 1;
    }
    starts
}

const fn _name(op: Op) -> &'static str {
    let position = _position(op as u32).unwrap();
    let (up_to_end, _) = _NAMES.as_bytes().split_at(_NAME_STARTS[position + 1] as usize);
    match ::core::str::from_utf8(up_to_end.split_at(_NAME_STARTS[position] as usize).1) {
        Ok(name) => name,
        Err(_) => unreachable!(),
    }
}

static _PREDICATES: [OpPredicates; _COUNT] = {
    let (mut all, mut position) = ([OpPredicates::NONE; _COUNT], _COUNT);
    while position > 0 {
        position -= 1;
        all[position] = OpPredicates::of(_OPS[position]);
    }
    all
};

#[inline]
const fn _predicates(op: Op) -> &'static OpPredicates {
    &_PREDICATES[_position(op as u32).unwrap()]
}
