//! The ways to ask for a release or an extension: CMake, pkg-config and the preprocessor.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;
use serde_json::json;

use super::super::{CURRENT, current_release, program, release};
use crate::support::*;

const OLDEST_CMAKE: &str = "\"$SPVREG_TOOLS\"/cmake-3.14/bin/cmake";
pub const CMAKES: [&str; 3] = [OLDEST_CMAKE, "cmake", "\"$SPVREG_TOOLS\"/cmake-4/bin/cmake"];

/// Installs the registry's tree under `prefix`, which is emptied first: CMake does not replace a
/// file that was written in the same second.
fn install(project: &Project, cmake: &str, prefix: &str) {
    let script = format!(
        "rm -rf headers build {prefix}; spvreg generate --out headers --target cmake --target c
         {cmake} -Werror=dev -S headers -B build -DSPIRV_HEADERS_ENABLE_TESTS=OFF -DCMAKE_INSTALL_PREFIX=$PWD/{prefix}
         {cmake} --build build --target install"
    );
    project.shell(&script).exits(0);
}

/// Those of the requests that the package under `prefix` meets.
fn met<'r>(project: &Project, cmake: &str, prefix: &str, requests: &[&'r str]) -> Vec<&'r str> {
    // Ranges came with CMake 3.19.
    let is_known = |request: &&str| cmake != OLDEST_CMAKE || !request.contains("...");
    let asked = Vec::from_iter(requests.iter().copied().filter(is_known)).join(";");
    let user = program("requests");
    let script = format!(
        "rm -rf build; {cmake} -S {user} -B build -DPREFIX=$PWD/{prefix} '-DREQUESTS={asked}'"
    );
    let run = project.shell(&script).exits(0);
    assert_eq!(run.err, "", "QUIET was not quiet");
    let is_met = |request: &&str| run.out.contains(&format!("met <{request}>"));
    requests.iter().copied().filter(is_met).collect()
}

fn pkg_config(project: &Project, prefix: &str, arguments: &str) -> Run {
    project.shell(&format!(
        "PKG_CONFIG_LIBDIR={prefix}/share/pkgconfig pkg-config {arguments} SPIRV-Headers"
    ))
}

/// A registry whose core has the version 1.9.4.
fn with_release(project: &Project, release: &str) {
    project.edit(CORE, |core| {
        core["minor_version"] = 9.into();
        core["revision"] = 4.into();
    });
    project.edit(MANIFEST, |manifest| manifest["release"] = release.into());
}

#[test]
fn a_later_release_has_a_higher_version() {
    let project = Project::small();
    for (release, version) in [
        ("grammar-1.9.4", "1.9.4"),
        ("nightly-99999999999.1.1", "1.9.4"),
        ("1.9.4.raytracing", "1.9.4"),
        ("sdk-1.3.296.0", "1.9.4.296"),
        ("1.4.304", "1.9.4.304"),
        ("vulkan-sdk-1.4.304.1", "1.9.4.304.1"),
        ("1.6.1+1.4.313.0-2", "1.9.4.313"),
        ("v2026.08.0", "1.9.4.357.20260800"),
        ("v2026.08.1", "1.9.4.357.0.20260801"),
        ("1.4.363.0", "1.9.4.363"),
        ("2026.9.0", "1.9.4.363.0.20260900"),
        ("1.4.370.0+v2026.11.0", "1.9.4.370.20261100"),
        ("1.5.0.0", "1.9.4.1050000"),
    ] {
        with_release(&project, release);
        project.run("generate --target cmake").exits(0);
        let package = project.read("generated/cmake/SPIRV-Headers.pc.in");
        assert!(
            package.contains(&format!("\nVersion: {version}\n")),
            "{release}: {package}"
        );
    }
}

#[test]
#[ignore = "needs CMake 3.14, 3 and 4, pkg-config and Khronos' releases"]
fn installed_releases_meet_their_own_requests_and_those_of_earlier_ones() {
    let current = current_release();
    let releases = [
        ("1.4.341.0", "1.4.341.0"),
        ("1.4.350.0", "1.4.350.0"),
        (CURRENT, &current),
    ];
    let project = Project::empty();
    let (mut versions, mut named) = (Vec::new(), Vec::new());
    for (index, (folder, name)) in releases.into_iter().enumerate() {
        let tree = release(folder);
        let import = format!(
            "rm -rf registry; spvreg import '{}' --release {name} --out registry",
            tree.display()
        );
        project.shell(&import).exits(0);
        install(&project, CMAKES[index], &index.to_string());
        let count = name.split('.').nth(2).unwrap();
        versions.push(format!("{}.{count}", super::version(&project)));
        named.push(extensions_in_grammars(&project));
    }
    // One extension that each later release brought.
    let arrivals = [1, 2].map(|index| named[index].difference(&named[index - 1]).next().unwrap());
    let components = arrivals.map(|extension| format!("COMPONENTS {extension}"));
    let requests = [&versions[..], &components].concat();
    let requests = Vec::from_iter(requests.iter().map(String::as_str));
    for index in 0..releases.len() {
        let prefix = index.to_string();
        let expected = [&requests[..=index], &requests[3..3 + index]].concat();
        for cmake in CMAKES {
            assert_eq!(met(&project, cmake, &prefix, &requests), expected);
        }
        for (other, version) in versions.iter().enumerate() {
            pkg_config(&project, &prefix, &format!("--atleast-version={version}"))
                .exits(i32::from(other > index));
        }
        let offered = pkg_config(&project, &prefix, "--variable=extensions").out;
        let offered = BTreeSet::from_iter(offered.split_whitespace().map(str::to_owned));
        assert!(offered.is_superset(&named[index]));
        let has_arrived = arrivals.map(|extension| offered.contains(extension));
        assert_eq!(has_arrived, [index >= 1, index >= 2]);
    }
}

fn extensions_in_grammars(project: &Project) -> BTreeSet<String> {
    let mut named = BTreeSet::new();
    for bytes in project.files("registry/unified1").values() {
        let grammar = serde_json::from_slice(bytes).unwrap();
        for table in tables(&grammar) {
            let entries = items(grammar.pointer(&table).unwrap()).iter();
            let names = entries.flat_map(|entry| items(&entry["extensions"]));
            named.extend(names.map(|name| text(name).to_owned()));
        }
    }
    named
}

#[test]
#[ignore = "needs CMake 3.14, 3 and 4, and pkg-config"]
fn three_numbers_mean_what_they_did_and_more_numbers_ask_for_a_release() {
    let project = Project::small();
    for (prefix, release) in [("named", "1.4.341.1"), ("unnamed", "snapshot")] {
        with_release(&project, release);
        install(&project, "cmake", prefix);
    }
    let (stock, version) = (program("three_numbers"), "1.9.4");
    let script = format!("cmake -S {stock} -B other -DVERSION={version} -DPREFIX=$PWD/stock");
    project.shell(&script).exits(0);

    let short = "0.9;1;1.4.99;1.9;1.9.4;1.9.4.0;1.9.5;1.10;2;1.9 EXACT;1.9.3 EXACT;1.9.4 EXACT;1.9.5 EXACT;\
        1.5...1.9;1.5...1.9.4;1.9.4...1.9.4;1.5...<1.9.4;1.5...<1.9.5;1...<2;1.9.5...<2;0.9...1.10";
    let short = Vec::from_iter(short.split(';'));
    let fitting = "1.9.4.335;1.9.4.341;1.9.4.341.1;1.9.4.341 EXACT;1.9.4.341.1 EXACT;\
        1.9.4.341...1.9.5;1.9.4.335...1.9.4.341;1.9.4.335...<1.9.4.350";
    let unfitting = "1.9.4.350;1.9.4.341.2;1.9.4.335 EXACT;1.9.4.341.0 EXACT;\
        1.9.4.350...<2;1.9.4.304...1.9.4.335;1.9.4.335...<1.9.4.341";
    let long = Vec::from_iter(fitting.split(';').chain(unfitting.split(';')));
    for cmake in CMAKES {
        let before = met(&project, cmake, "stock", &short);
        assert!(before.contains(&"1.9.4 EXACT") && !before.contains(&"1.9.5"));
        for prefix in ["named", "unnamed"] {
            assert_eq!(met(&project, cmake, prefix, &short), before, "{cmake}");
        }
        let mut expected = Vec::from_iter(fitting.split(';'));
        expected.retain(|request| cmake != OLDEST_CMAKE || !request.contains("..."));
        assert_eq!(met(&project, cmake, "named", &long), expected, "{cmake}");
        assert_eq!(met(&project, cmake, "unnamed", &long), [""; 0], "{cmake}");
    }
    for (least, codes) in [
        ("1.9.4", [0, 0]),
        ("1.9.4.341", [0, 1]),
        ("1.9.4.341.1", [0, 1]),
        ("1.9.4.1000", [1, 1]),
    ] {
        for (prefix, code) in ["named", "unnamed"].into_iter().zip(codes) {
            pkg_config(&project, prefix, &format!("--atleast-version={least}")).exits(code);
        }
    }
}

#[test]
#[ignore = "needs CMake 3.14, 3 and 4"]
fn a_request_in_the_sdk_s_numbers_means_that_release() {
    let project = Project::small();
    let requests = "1.3.296;1.4.350;1.4.350.0;1.4.350.1;1.4.350 EXACT;1.4.357 EXACT;1.4.341...1.4.357;1.4.350...<2;\
        1.4.357.20260800;1.4.363;1.4.370.20261100;1.9.4.363.0.20261100;1.5.100";
    let requests = Vec::from_iter(requests.split(';'));
    // A mark for each request that the release meets.
    for (release, marks) in [
        ("1.4.335.0", "x............"),
        ("1.4.350.0", "xxx.x.xx....."),
        ("1.4.350.1", "xxxxx.xx....."),
        ("1.4.357.0", "xxxx.xxx....."),
        ("v2026.08.0", "xxxx...xx...."),
        ("1.4.363.0", "xxxx...xxx..."),
        // This one and the next could have come in either order, for all that their names say.
        ("1.4.370.0", "xxxx...xxx..."),
        ("v2026.11.0", "xxxx...xxxxx."),
        ("1.4.375.0", "xxxx...xxxx.."),
        ("1.5.100.0", "xxxx...xxxx.x"),
        // These cannot tell their SDK release, and are asked for a version of the grammar.
        ("nightly", "xxxx...xxxx.x"),
        ("0.3.1", "xxxx...xxxx.x"),
    ] {
        with_release(&project, release);
        install(&project, "cmake", "prefix");
        for cmake in CMAKES {
            let expected = requests
                .iter()
                .zip(marks.chars())
                .filter(|(_, mark)| *mark == 'x');
            let mut expected = Vec::from_iter(expected.map(|(request, _)| *request));
            expected.retain(|request| cmake != OLDEST_CMAKE || !request.contains("..."));
            assert_eq!(
                met(&project, cmake, "prefix", &requests),
                expected,
                "{release}, {cmake}"
            );
        }
    }
    // Khronos' own package says 1.5.5.
    let stock = program("three_numbers");
    project
        .shell(&format!(
            "cmake -S {stock} -B other -DVERSION=1.5.5 -DPREFIX=$PWD/stock"
        ))
        .exits(0);
    let lines = ["1.4.350 COMPONENTS SPV_KHR_fma", "1.4.357.20260800"];
    assert_eq!(met(&project, "cmake", "stock", &lines), lines);
}

#[test]
#[ignore = "needs CMake 3.14, 3 and 4"]
fn after_a_rejected_package_the_fetched_tree_answers() {
    let (old, project) = (Project::small(), with_extensions());
    with_release(&old, "1.4.335.0");
    install(&old, "cmake", "prefix");
    with_release(&project, "1.4.350.0");
    project
        .run("generate --out headers --target cmake --target c")
        .exits(0);
    let (user, prefix) = (program("fetching"), old.path("prefix"));
    let configure = |cmake: &str, options: &str| {
        let places = format!(
            "-DHEADERS=$PWD/headers -DCMAKE_PREFIX_PATH={}",
            prefix.display()
        );
        let script =
            format!("rm -rf build; {cmake} -S {user} -B build {places} '-DOPTIONS={options}'");
        project
            .shell(&script)
            .exits(0)
            .prints("offered by <1.4.350.0>")
    };
    configure(OLDEST_CMAKE, "");
    for cmake in &CMAKES[1..] {
        configure(cmake, "");
        for options in [
            "FIND_PACKAGE_ARGS COMPONENTS SPV_ACME_widgets",
            "OVERRIDE_FIND_PACKAGE",
        ] {
            let out = configure(cmake, options).out;
            let met = Vec::from_iter(out.lines().filter_map(|line| line.strip_prefix("-- met ")));
            assert_eq!(
                met,
                ["<COMPONENTS;SPV_ACME_widgets>", "<1.4.350>"],
                "{cmake} {options}"
            );
        }
    }
    // An older package of ours leaves its variables behind.
    old.replace(
        "prefix/share/cmake/SPIRV-Headers/SPIRV-HeadersConfig.cmake",
        "if(NOT TARGET",
        "if(TARGET",
    );
    configure("cmake", "");
}

/// With three extensions of Acme's: one of an instruction, one with no token, and one not offered.
fn with_extensions() -> Project {
    let project = Project::small();
    project.edit(CORE, |core| {
        entry(core, "OpNop")["extensions"] = json!(["SPV_ACME_widgets"]);
    });
    project.edit(MANIFEST, |manifest| {
        manifest["release"] = "9.8.7".into();
        manifest["extensions"] = json!({
            "SPV_ACME_widgets": { "version": "1.4" },
            "SPV_ACME_rules": { "adds_no_token": true },
            "SPV_ACME_absent": { "version": "1.0" },
        });
    });
    project
}

#[test]
#[ignore = "needs CMake 3.14, 3 and 4"]
fn a_missing_component_is_named_with_the_release() {
    let project = with_extensions();
    install(&project, "cmake", "prefix");
    let user = program("find_release");
    for cmake in CMAKES {
        let find = |arguments: &str| {
            let mut run = project.shell(&format!(
                "rm -rf build; {cmake} -S {user} -B build -DCMAKE_PREFIX_PATH=$PWD/prefix '-DARGUMENTS={arguments}'"
            ));
            // CMake wraps its messages.
            run.err = Vec::from_iter(run.err.split_whitespace()).join(" ");
            run
        };
        find("REQUIRED COMPONENTS SPV_ACME_widgets SPV_ACME_absent SPV_ACME_widget")
            .exits(1)
            .says("(release 9.8.7) does not offer SPV_ACME_absent, SPV_ACME_widget.");
        find("REQUIRED COMPONENTS SPV_ACME_widgets OPTIONAL_COMPONENTS SPV_ACME_absent SPV_ACME_rules")
            .exits(0)
            .prints("release <9.8.7>")
            .prints("SPV_ACME_widgets <TRUE>")
            .prints("SPV_ACME_absent <FALSE>")
            .prints("SPV_ACME_rules <TRUE>");
        let quiet = find("QUIET COMPONENTS SPV_ACME_absent");
        assert_eq!(quiet.exits(0).prints("no target").err, "");
    }
}

#[test]
#[ignore = "needs gcc, g++, clang, cmake and pkg-config"]
fn the_header_the_lists_and_the_package_offer_the_same() {
    let project = with_extensions();
    install(&project, "cmake", "prefix");
    let header = project.read("prefix/include/spirv/unified1/spirv_extensions.h");
    assert!(!header.contains("#include"));
    let defined = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define SPVREG_HAS_")?.strip_suffix(" 1"));
    let defined = sorted(defined);
    let named = extensions_in_grammars(&project);
    assert!(named.iter().all(|name| defined.contains(&name.as_str())));
    let package = pkg_config(&project, "prefix", "--variable=extensions").out;
    assert_eq!(sorted(package.split_whitespace()), defined);

    let source = program("offers.c");
    for compiler in ["gcc -std=c89", "clang -std=c89", "g++ -xc++ -std=c++98"] {
        let script = format!(
            "{compiler} -pedantic -Wall -Wextra -Wundef -Werror -Iprefix/include {source}; ./a.out"
        );
        let run = project.shell(&script).exits(0);
        let run = run
            .prints("SPV_ACME_widgets 10400\n")
            .prints("SPV_ACME_rules 0\n");
        let listed = run.out.lines().filter_map(|line| line.split(' ').next());
        assert_eq!(sorted(listed), defined);
    }
}

fn sorted<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    names
}
