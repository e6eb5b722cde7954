#[test]
fn every_entry_is_found_by_number_name_and_alias() {
    for grammar in tables::SETS.iter().chain([&&tables::CORE]) {
        check(&grammar.instructions);
        for kind in grammar.kinds {
            assert!(std::ptr::eq(grammar.kind(kind.name).unwrap(), *kind));
            check(&kind.enumerants);
        }
    }
}

fn check(table: &tables::Table) {
    for entry in table.entries() {
        assert!(std::ptr::eq(table.get(entry.number).unwrap(), entry));
        for name in entry.aliases.iter().chain([&entry.name]) {
            assert!(std::ptr::eq(table.named(name).unwrap(), entry));
        }
    }
    assert!(table.get(0x7fff_ffff).is_none());
    assert!(table.named("").is_none());
}
