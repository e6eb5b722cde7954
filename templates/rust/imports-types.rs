/// How much is known about the version that an import string names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Support {
    /// This crate describes it.
    Known,
    /// A later version of a rolling set: what is known still decodes, but its meaning may differ.
    Later,
    /// A version outside the rolling rule, or another one of a set that does not roll.
    Outside,
}

/// What the string of an `OpExtInstImport` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Import {
    /// The set.
    pub set: Set,
    /// Its version; for one that is mapped to a published version, that version.
    pub version: u32,
    /// Whether this crate describes that version.
    pub support: Support,
}

struct Facts {
    /// Version and import string, oldest first.
    imports: &'static [(u32, &'static str)],
    /// Opcode, least number of operands and version, newest first.
    arrivals: &'static [(u32, usize, u32)],
}
