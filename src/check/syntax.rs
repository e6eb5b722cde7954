use super::Checker;
use crate::diagnostic::Scope;
use crate::diagnostic::catalogue::MISNAMED_FILE;

pub fn check(checker: &mut Checker) {
    let registry = checker.registry;
    for &file in &registry.input.base.misnamed {
        let source = &registry.sources[file];
        let file_name = source.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let finding = MISNAMED_FILE.at(
            source.char_at(0),
            format!("{file_name} is not read, since it is not named as a grammar"),
        );
        checker.report(
            finding
                .entry(Scope::default().other(file_name))
                .help("rename it to extinst.<set>.grammar.json"),
        );
    }
}
