//! The names of `walk`, against the tables of entries.

use spvreg_tables::imports::Set;
use spvreg_tables::tables;
use spvreg_tables::walk::{OperandKind, Table};

#[test]
fn every_name_and_number_is_found() {
    let sets = Set::ALL.iter().map(|set| (Table::Set(*set), set.grammar()));
    for (table, grammar) in sets.chain([(Table::Core, &tables::CORE)]) {
        check(table, grammar.name, &grammar.instructions);
        for kind in grammar.kinds {
            check(Table::Kind(kind.id), kind.name, &kind.enumerants);
        }
    }
    assert_eq!(Table::Kind(OperandKind::Dim).number_of("OpNop"), None);
    assert_eq!(Table::Core.number_of("OpSDot OpSDotKHR"), None);
}

fn check(table: Table, name: &str, entries: &tables::Table) {
    assert_eq!(table.name(), name);
    for entry in entries.entries() {
        assert_eq!(table.name_of(entry.number), Some(entry.name));
        for name in entry.aliases.iter().chain([&entry.name]) {
            assert_eq!(table.number_of(name), Some(entry.number));
        }
    }
    assert_eq!(
        (table.name_of(0x7fff_ffff), table.number_of("")),
        (None, None)
    );
}
