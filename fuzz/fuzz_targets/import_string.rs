#![no_main]

use spvreg_tables::imports::{Import, Support};

// Whatever parses is a set's own import string, but for the digits at its end.
libfuzzer_sys::fuzz_target!(|name: &str| {
    if let Some(Import {
        set,
        version,
        support,
    }) = Import::parse(name)
    {
        let stem = |text: &str| {
            text.trim_end_matches(|c: char| c.is_ascii_digit())
                .to_owned()
        };
        assert_eq!(stem(name), stem(set.import_string(0).unwrap()));
        assert!(
            support != Support::Known
                || (set.first_version()..=set.latest_version()).contains(&version)
        );
        assert!(support == Support::Known || name.ends_with(&version.to_string()));
    }
});
