/// The tool with this id, which is the upper half of a module's generator word.
pub const fn generator(id: u16) -> Option<&'static Generator> {
    // Ids are given out in order, so one stands at its own index, or very near it.
    let mut index = if (id as usize) < GENERATORS.len() { id as usize } else { GENERATORS.len() };
    while index > 0 && GENERATORS[index - 1].id >= id {
        index -= 1;
    }
    while index < GENERATORS.len() && GENERATORS[index].id < id {
        index += 1;
    }
    if index < GENERATORS.len() && GENERATORS[index].id == id { Some(&GENERATORS[index]) } else { None }
}
