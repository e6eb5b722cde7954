//! The members and the entries of every unit, for the templates and for the `rows` filter.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use tera::Value;

use super::Subject;
use super::entries::{EditionIndex, Entries};
use super::headers::Enums;
use super::item::Item;
use super::object::list;
use crate::check::Checked;

/// How a template gets the objects that exist once for each entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// As maps, which any Tera expression can read.
    Maps,
    /// As handles, which cost nothing to build, and which only `rows` can read.
    Packed,
}

#[derive(Clone, Copy)]
pub enum Sort {
    Members,
    Entries,
}

/// Each part is built when it is first asked for.
pub struct Store {
    registry: Checked,
    editions: Vec<OnceLock<Arc<EditionIndex>>>,
    places: BTreeMap<Subject, usize>,
    units: Vec<UnitRows>,
}

struct UnitRows {
    subject: Subject,
    enums: OnceLock<Enums>,
    entries: OnceLock<Entries>,
}

/// A handle is a number with this bit, then perhaps `OF_ENTRY`, its unit's place, and 32 bits for
/// its row.
const HANDLE: u64 = 1 << 63;
const OF_ENTRY: u64 = 1 << 62;

impl Store {
    pub fn new(registry: &Checked) -> Self {
        let subjects = || Subject::all(registry);
        let unit = |subject| UnitRows {
            subject,
            enums: OnceLock::new(),
            entries: OnceLock::new(),
        };
        Self {
            registry: registry.clone(),
            editions: registry.editions.iter().map(|_| OnceLock::new()).collect(),
            places: subjects().zip(0..).collect(),
            units: subjects().map(unit).collect(),
        }
    }

    pub(super) fn enums(&self, subject: Subject) -> &Enums {
        self.enums_of(&self.units[self.places[&subject]])
    }

    pub(super) fn entries(&self, subject: Subject) -> &Entries {
        self.entries_of(&self.units[self.places[&subject]])
    }

    fn enums_of<'a>(&self, unit: &'a UnitRows) -> &'a Enums {
        unit.enums
            .get_or_init(|| Enums::of(&self.registry, unit.subject))
    }

    fn entries_of<'a>(&self, unit: &'a UnitRows) -> &'a Entries {
        unit.entries.get_or_init(|| {
            let edition = unit.subject.edition;
            let index = self.editions[edition]
                .get_or_init(|| Arc::new(EditionIndex::of(&self.registry.editions[edition])));
            Entries::of(&self.registry, unit.subject, index.clone())
        })
    }

    /// Some of a unit's members or entries, as a template gets them.
    pub(super) fn list(
        &self,
        subject: Subject,
        sort: Sort,
        rows: Range<usize>,
        layout: Layout,
    ) -> Value {
        let tag = match sort {
            Sort::Members => HANDLE,
            Sort::Entries => HANDLE | OF_ENTRY,
        };
        let first = tag | (self.places[&subject] as u64) << 32;
        let handles = rows.map(|row| Value::from(first | row as u64));
        match layout {
            Layout::Packed => list(handles),
            Layout::Maps => list(handles.map(|handle| self.item(&handle).to_value())),
        }
    }

    /// The row that a handle stands for. Any other value stands for itself.
    pub fn item<'a>(&'a self, value: &'a Value) -> Item<'a> {
        self.row(value).unwrap_or(Item::Tera(value))
    }

    fn row(&self, value: &Value) -> Option<Item<'_>> {
        let handle = value.as_u64().filter(|number| number & HANDLE != 0)?;
        let place = (handle & !(HANDLE | OF_ENTRY)) >> 32;
        let (unit, row) = (self.units.get(place as usize)?, handle as u32 as usize);
        if handle & OF_ENTRY == 0 {
            self.enums_of(unit).members.get(row).map(Item::Member)
        } else {
            self.entries_of(unit).row(row).map(Item::Entry)
        }
    }
}
