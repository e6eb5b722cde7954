rules! {
    "Manifest and templates";

    INVALID_MANIFEST = "invalid-manifest", FATAL, MANIFEST_FILE,
    "The manifest, a target.json or a lock file has an unknown key or format, or a value that cannot go into code or a build file.",
    bad r#"{ "format" : 1, "sets" : { "example" : { "header" : "../Example.h" } } }"#,
    good r#"{ "format" : 1, "sets" : { "example" : { "header" : "Example.h" } } }"#;

    TEMPLATE_ERROR = "template-error", FATAL, Template,
    "A template does not parse, or uses something that the view does not have.",
    bad "{{ edition.revison }}",
    good "{{ edition.revision }}";

    UNUSED_INPUT = "unused-input", WARNING, MANIFEST_FILE,
    "A folder, file, key or name that you gave has no effect: an empty overlay, a set or class that the registry lacks, a template that nothing uses.",
    bad r#"{ "format" : 1, "sets" : { "exampel" : { "prefix" : "Ex" } } }"#,
    good r#"{ "format" : 1, "sets" : { "example" : { "prefix" : "Ex" } } }"#;

    GUESSED_IMPORT = "guessed-import", WARNING, MANIFEST_FILE,
    "Neither the built-in facts nor the manifest state the import string of a set. No grammar holds that string, and a decoder with a wrong one does not recognise the set. In these examples the facts lack the set `acme`.",
    bad r#"{ "format" : 1, "sets" : { "acme" : { "header" : "AcmeOps.h" } } }"#,
    good r#"{ "format" : 1, "sets" : { "acme" : { "import" : "Acme.Ops", "header" : "AcmeOps.h" } } }"#;

    IRREGULAR_HEADER = "irregular-header", WARNING, File("unified1/Example.h"),
    "The tree has a header for a set that the built-in facts lack, and it has no `enum <prefix>Instructions`. A header in the standard style would break the code that includes it.",
    bad "enum Example { ExampleBad = 0, ExampleCount };",
    good "enum ExampleInstructions { ExampleInstructionsMax = 0x7fffffff };";

    KEPT_HEADER = "kept-header", WARNING, File("include/spirv/unified1/Example.h"),
    "A header that `generate.keep` leaves to be kept by hand is missing, or has other names or values than its grammar.",
    bad r#"enum ExampleInstructions { ExampleGone = 1, ExampleInstructionsMax = 0x7fffffff };"#,
    good r#"enum ExampleInstructions { ExampleInstructionsMax = 0x7fffffff };"#;

    KEPT_BUILD_FILE = "kept-build-file", WARNING, File("BUILD.gn"),
    "A BUILD.bazel or BUILD.gn that is kept by hand does not list a set's header, or lists a file that is not there. Builds that use it then fail.",
    bad "sources = []",
    good r#"sources = [ "include/spirv/unified1/Example.h" ]"#;

    STALE_WAIVER = "stale-waiver", WARNING, MANIFEST_FILE,
    "A waiver matches no finding, so it could only hide a future mistake. A waiver of a change is spent instead, and stays for the release notes.",
    bad r#"{ "format" : 1, "waivers" : [ { "rule" : "order", "entry" : "OpA", "reason" : "as published" } ] }"#,
    good r#"{ "format" : 1, "waivers" : [ { "rule" : "entry-removed", "entry" : "OpA", "reason" : "never shipped" } ] }"#;
}
