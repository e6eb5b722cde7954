impl Set {
    /// The set's instructions and kinds.
    pub const fn grammar(self) -> &'static Grammar {
        SETS[self as usize]
    }
}

/// The grammar that decodes an import string's instructions: that of a known version, or of a
/// rolling set for a later one. [`Import::parse`] tells more.
pub const fn set(import_string: &str) -> Option<&'static Grammar> {
    match Import::parse(import_string) {
        Some(Import { set, support: Support::Known | Support::Later, .. }) => Some(set.grammar()),
        _ => None,
    }
}
