//! The members and the entries of every unit, for the templates and for the `rows` filter.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use tera::Value;

use super::UnitId;
use super::entries::{EditionIndex, Entries};
use super::enums::{EnumFields, Enums};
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
pub enum RowType {
    Members,
    Entries,
}

/// Each part is built when it is first asked for.
pub struct Store {
    registry: Checked,
    editions: Vec<OnceLock<Arc<EditionIndex>>>,
    /// Sorted.
    units: Vec<UnitRows>,
}

struct UnitRows {
    unit_id: UnitId,
    enums: OnceLock<Enums>,
    entries: OnceLock<Entries>,
}

/// A handle is a number with this bit, then perhaps `OF_ENTRY`, its unit's place, and 32 bits for
/// its row.
const HANDLE: u64 = 1 << 63;
const OF_ENTRY: u64 = 1 << 62;

impl Store {
    pub fn new(registry: &Checked) -> Self {
        let unit = |unit_id| UnitRows {
            unit_id,
            enums: OnceLock::new(),
            entries: OnceLock::new(),
        };
        Self {
            registry: registry.clone(),
            editions: registry.editions.iter().map(|_| OnceLock::new()).collect(),
            units: UnitId::all(registry).map(unit).collect(),
        }
    }

    fn place(&self, unit_id: UnitId) -> usize {
        self.units.partition_point(|unit| unit.unit_id < unit_id)
    }

    pub(super) fn enum_fields(&self, unit_id: UnitId, layout: Layout) -> EnumFields {
        let enums = self.enums_of(&self.units[self.place(unit_id)]);
        enums.fields(|rows| self.list(unit_id, RowType::Members, rows, layout))
    }

    pub(super) fn entries(&self, unit_id: UnitId) -> &Entries {
        self.entries_of(&self.units[self.place(unit_id)])
    }

    fn enums_of<'a>(&self, unit: &'a UnitRows) -> &'a Enums {
        unit.enums
            .get_or_init(|| Enums::of(&self.registry, unit.unit_id))
    }

    fn entries_of<'a>(&self, unit: &'a UnitRows) -> &'a Entries {
        unit.entries.get_or_init(|| {
            let edition = unit.unit_id.edition;
            let index = self.editions[edition]
                .get_or_init(|| Arc::new(EditionIndex::of(&self.registry.editions[edition])));
            Entries::of(&self.registry, unit.unit_id, index.clone())
        })
    }

    /// Some of a unit's members or entries, as a template gets them.
    pub(super) fn list(
        &self,
        unit_id: UnitId,
        row_type: RowType,
        rows: Range<usize>,
        layout: Layout,
    ) -> Value {
        let tag = match row_type {
            RowType::Members => HANDLE,
            RowType::Entries => HANDLE | OF_ENTRY,
        };
        let first = tag | (self.place(unit_id) as u64) << 32;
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
