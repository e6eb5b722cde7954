//! From typed operands to a module's words.
//!
//! [`Module`] has a method for each instruction of core, and [`sets`] the same for each set. One
//! with a result takes `None` for a new id, or an id from [`Module::id`], and returns it. An
//! instruction that cannot be written makes [`Module::finish`] fail.
//!
//! Instructions come out in the order of the calls, and nothing checks their types or their sense.

#![allow(dead_code, unreachable_code, unused_imports, unused_macros, non_snake_case, non_upper_case_globals)]
// The registry chooses the names and the number of arguments.
#![allow(clippy::too_many_arguments, clippy::wrong_self_convention, clippy::should_implement_trait, clippy::upper_case_acronyms)]

extern crate alloc;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::{fmt, mem};

use super::imports::Set;
use super::MAGIC_NUMBER;

/// An id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

/// A module that is being written.
#[derive(Clone, Debug)]
pub struct Module {
    /// The SPIR-V version, as major and minor.
    pub version: (u8, u8),
    /// The registered id of the tool that makes it, or 0.
    pub generator: u16,
    /// That tool's own version.
    pub generator_version: u16,
    /// The header's last word.
    pub schema: u32,
    /// Wider than an id, so that running out of them shows.
    pub(super) bound: u64,
    /// Holds the words of the current section.
    writer: Writer,
    section: u32,
    other_sections: BTreeMap<u32, Vec<u32>>,
    pub(super) imports: Vec<Import>,
    /// Where the latest result id ends.
    result_end: usize,
    error: Option<Error>,
}

/// An import, which is written last since its version may still rise.
#[derive(Clone, Debug)]
pub(super) struct Import {
    id: Id,
    set: Set,
    version: u32,
    section: u32,
    position: usize,
}

impl Module {
    /// An empty module of this SPIR-V version, as major and minor.
    pub const fn new(version: (u8, u8)) -> Self {
        Self {
            version,
            generator: 0,
            generator_version: 0,
            schema: 0,
            bound: 1,
            writer: Writer::new(),
            section: 0,
            other_sections: BTreeMap::new(),
            imports: Vec::new(),
            result_end: 0,
            error: None,
        }
    }

    /// A new id, for a result that is used before it is defined.
    #[inline]
    pub fn id(&mut self) -> Id {
        self.bound += 1;
        Id((self.bound - 1) as u32)
    }

    /// Keeps the bound and all new ids above this one. A result that is written needs no such call.
    #[inline]
    pub fn reserve(&mut self, id: Id) {
        self.bound = self.bound.max(u64::from(id.0) + 1);
    }

    /// Sends what follows to the end of the section with this number. The numbers are the caller's
    /// own: writing starts in 0, and [`Self::finish`] joins the sections in rising order.
    pub fn section(&mut self, number: u32) {
        self.other_sections.insert(self.section, mem::take(&mut self.writer.words));
        self.writer.words = self.other_sections.remove(&number).unwrap_or_default();
        self.section = number;
    }

    /// Has the set's import string name this version at least. Call it for an enumerant that you
    /// pass as the id of a constant, since the writer cannot see that one.
    pub fn require_version(&mut self, set: impl Into<Id>, version: u32) {
        let set = set.into();
        if self.imports.iter().any(|import| import.id == set && version <= import.set.latest_version()) {
            self.require(set, |_| version);
        } else {
            self.error.get_or_insert(Error { opcode: None, fault: Fault::UnknownVersion });
        }
    }

    /// Writes any instruction from bare words. The bound does not follow the ids among them.
    pub fn raw(&mut self, opcode: u16, operands: &[u32]) {
        self.begin(opcode).put(&operands).end();
    }

    /// The header and all that was written, or the first error.
    pub fn finish(mut self) -> Result<Vec<u32>, Error> {
        // Last first, so that the positions of the others still hold.
        for import in mem::take(&mut self.imports).into_iter().rev() {
            self.section(import.section);
            let after = self.writer.words.split_off(import.position);
            let name = import.set.import_string(import.version).expect("the set has every version that its entries need");
            self.begin_known(IMPORT_OPCODE).id(import.id).put(&name).end();
            self.writer.words.extend(after);
        }
        if let Some(error) = self.error {
            return Err(error);
        }
        let bound = u32::try_from(self.bound).map_err(|_| Error { opcode: None, fault: Fault::OutOfIds })?;
        let version = u32::from_be_bytes([0, self.version.0, self.version.1, 0]);
        let generator = (u32::from(self.generator) << 16) | u32::from(self.generator_version);
        self.other_sections.insert(self.section, self.writer.words);
        let header = [MAGIC_NUMBER, version, generator, bound, self.schema];
        let mut parts = alloc::vec![&header[..]];
        parts.extend(self.other_sections.values().map(Vec::as_slice));
        Ok(parts.concat())
    }

    fn import(&mut self, set: Set) -> Id {
        if let Some(import) = self.imports.iter().find(|import| import.set == set) {
            return import.id;
        }
        let (id, position) = (self.id(), self.writer.words.len());
        self.imports.push(Import { id, set, version: set.first_version(), section: self.section, position });
        id
    }

    /// Raises the version of the set with this id, if it is one of the module's own imports.
    pub(super) fn require(&mut self, set: Id, version: impl FnOnce(Set) -> u32) {
        if let Some(import) = self.imports.iter_mut().find(|import| import.id == set) {
            import.version = import.version.max(version(import.set));
        }
    }
}
