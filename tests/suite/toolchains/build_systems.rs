//! After a set is added, each real build system builds a consumer of every header.

mod asking;

use super::{headers, program};
use crate::support::*;

/// Our output under `headers/`, and beside it a source file for each header. Returns their names.
fn consumer() -> (Project, Vec<String>) {
    let project = Project::whole();
    project.run("generate --out headers").exits(0);
    crate::generate::add_set(&project);
    project.run("generate --out headers").exits(0);
    let mut sources = vec!["main.cpp".to_owned()];
    project.write(
        "main.cpp",
        "#include \"spirv/unified1/AcmeRayTools.h\"\nint main() { return AcmeRayToolsTrace - 1; }\n",
    );
    let headers = headers(&project, "headers/include");
    assert!(headers.contains(&"spirv/unified1/spirv_extensions.h".to_owned()));
    for (index, header) in headers.iter().enumerate() {
        sources.push(format!("use{index}.cpp"));
        project.write(&sources[index + 1], format!("#include \"{header}\"\n"));
    }
    (project, sources)
}

/// What a loop over a `sets.*` fragment prints for the new set, and for an old one.
#[track_caller]
fn lists_the_sets(run: Run) {
    // CMake and Bazel print to stderr; GN and make to stdout.
    let printed = run.out + &run.err;
    for line in [
        "include/spirv/unified1/extinst.acme.ray-tools.grammar.json include/spirv/unified1/AcmeRayTools.h AcmeRayTools Acme.RayTools\n",
        "TOSA.001000.1.h TOSA TOSA.001000.1\n",
    ] {
        assert!(printed.contains(line), "{printed}");
    }
}

fn version(project: &Project) -> String {
    let core = project.json(CORE);
    format!(
        "{}.{}.{}",
        core["major_version"], core["minor_version"], core["revision"]
    )
}

#[test]
#[ignore = "needs cmake and ninja"]
fn cmake_by_subdirectory_fetch_content_and_package() {
    let (project, sources) = consumer();
    let install = "cmake -Werror=dev -GNinja -S headers -B build; cmake --build build; ctest --test-dir build; cmake --install build --prefix prefix";
    project.shell(install).exits(0).prints("100% tests passed");
    assert_same_files(
        &project.files("prefix/include"),
        &project.files("headers/include"),
    );
    let in_tree = "\nif(SPIRV_HEADERS_ENABLE_TESTS OR SPIRV_HEADERS_ENABLE_INSTALL OR NOT TARGET SPIRV-Headers)\nmessage(FATAL_ERROR options)\nendif()\n\
        include(${SPIRV-Headers_SOURCE_DIR}/sets.cmake)\nforeach(s IN LISTS SPIRV_SETS)\n\
        message(\"${SPIRV_SET_${s}_GRAMMAR} ${SPIRV_SET_${s}_HEADER} ${SPIRV_SET_${s}_PREFIX} ${SPIRV_SET_${s}_IMPORT_STRING}\")\nendforeach()";
    let build = |way: &str| {
        let sources = sources.join(" ");
        let lists = format!(
            "cmake_minimum_required(VERSION 3.14)\nproject(user VERSION 9.9 LANGUAGES CXX)\n{way}\nadd_executable(user {sources})\ntarget_link_libraries(user SPIRV-Headers::SPIRV-Headers)\n"
        );
        project.write("CMakeLists.txt", lists);
        project.shell("rm -rf build; cmake -Werror=dev -GNinja -B build -DCMAKE_PREFIX_PATH=$PWD/prefix; cmake --build build; build/user")
    };
    lists_the_sets(build(&format!("add_subdirectory(headers){in_tree}")).exits(0));
    lists_the_sets(build(&format!("include(FetchContent)\nFetchContent_Declare(h SOURCE_DIR ${{CMAKE_SOURCE_DIR}}/headers)\nFetchContent_MakeAvailable(h){in_tree}")).exits(0));
    build(&format!(
        "find_package(SPIRV-Headers {} EXACT REQUIRED)",
        version(&project)
    ))
    .exits(0);
    build("find_package(SPIRV-Headers 2 REQUIRED)").exits(1);
}

#[test]
#[ignore = "needs CMake 3 and 4, and pkg-config"]
fn cmake_installs_with_no_language_and_passes_on_the_release() {
    let project = Project::small();
    project.edit(MANIFEST, |manifest| manifest["release"] = "9.8.7".into());
    project.run("generate --out headers").exits(0);
    let (parent, user) = (program("late_language"), program("find_release"));
    for cmake in &asking::CMAKES[1..] {
        let configure = |arguments: &str| {
            let script = format!("rm -rf build; {cmake} -Werror=dev -B build {arguments}");
            project.shell(&script).exits(0)
        };
        configure(&format!("-S {parent} -DHEADERS=$PWD/headers"))
            .prints("libraries go to <lib>, release <9.8.7>");
        configure("-S headers -DSPIRV_HEADERS_ENABLE_TESTS=OFF");
        let install = format!("rm -rf prefix; {cmake} --install build --prefix prefix");
        project.shell(&install).exits(0);
        configure(&format!("-S {user} -DCMAKE_PREFIX_PATH=$PWD/prefix")).prints("release <9.8.7>");
        let variable =
            "PKG_CONFIG_LIBDIR=prefix/share/pkgconfig pkg-config --variable=release SPIRV-Headers";
        project.shell(variable).exits(0).prints("9.8.7");
    }
}

#[test]
#[ignore = "needs cmake and pkg-config"]
fn pkg_config_holds_for_any_prefix_and_parent() {
    let (project, sources) = consumer();
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.14)\nproject(parent VERSION 9.9 LANGUAGES CXX)\nadd_subdirectory(headers)\n",
    );
    let elsewhere = Project::empty();
    for options in [
        String::new(),
        format!(
            "-DCMAKE_INSTALL_INCLUDEDIR={}",
            elsewhere.path("include").display()
        ),
    ] {
        let script = format!(
            "rm -rf build prefix; cmake -B build -DSPIRV_HEADERS_ENABLE_INSTALL=ON {options}; cmake --install build --prefix prefix
             export PKG_CONFIG_LIBDIR=$PWD/prefix/share/pkgconfig; pkg-config --atleast-version={} SPIRV-Headers
             g++ $(pkg-config --cflags SPIRV-Headers) {}; ./a.out",
            version(&project),
            sources.join(" ")
        );
        project.shell(&script).exits(0);
    }
}

#[test]
#[ignore = "needs gn and ninja"]
fn gn_with_ninja() {
    let (project, sources) = consumer();
    project.write(".gn", "buildconfig = \"//BUILDCONFIG.gn\"\n");
    project.write("BUILDCONFIG.gn", "set_default_toolchain(\"//:gcc\")\n");
    let toolchain = r#"toolchain("gcc") {
        tool("cxx") { command = "g++ {{include_dirs}} -c {{source}} -o {{output}}" outputs = [ "{{source_name_part}}.o" ] }
        tool("link") { command = "g++ {{inputs}} -o {{output}}" outputs = [ "{{target_output_name}}" ] }
        tool("stamp") { command = "touch {{output}}" } }
        import("//headers/sets.gni")
        assert(spirv_sets_root == "//headers/")
        foreach(set, spirv_sets) { print(set.grammar, set.header, set.prefix, set.import_string) }"#;
    project.write(
        "BUILD.gn",
        format!("{toolchain}\nexecutable(\"user\") {{ sources = {sources:?} deps = [ \"//headers:spv_headers\" ] }}\n"),
    );
    lists_the_sets(
        project
            .shell("gn gen --check out; ninja -C out; out/user")
            .exits(0),
    );
    let listed = project
        .shell("gn desc out //headers:spv_headers")
        .exits(0)
        .out;
    assert!(
        headers(&project, "headers/include")
            .iter()
            .all(|header| listed.contains(&format!("{header}\n")))
    );
}

#[test]
#[ignore = "needs make"]
fn make_loops_over_the_sets() {
    let (project, _) = consumer();
    let line = "$(foreach fact,GRAMMAR HEADER PREFIX IMPORT_STRING,$(SPIRV_SET_$(set)_$(fact)))";
    project.write("Makefile", format!("include headers/sets.mk\n$(foreach set,$(SPIRV_SETS),$(info {line}))\n$(info <$(SPIRV_EXTENSIONS_HEADER)>)\nall: $(foreach set,$(SPIRV_SETS),$(SPIRV_SETS_ROOT)/$(SPIRV_SET_$(set)_HEADER))\n"));
    let run = project.shell("make").exits(0);
    lists_the_sets(run.prints("<include/spirv/unified1/spirv_extensions.h>"));
}

#[test]
#[ignore = "needs Debian's bazel and clang"]
fn bazel_with_the_layering_check() {
    let (project, sources) = consumer();
    // Offline, `rules_cc` is a stand-in that forwards to the native rules.
    let forward = [
        "cc_library",
        "cc_binary",
        "cc_toolchain",
        "cc_toolchain_suite",
    ]
    .map(|rule| format!("def {rule}(**arguments):\n    native.{rule}(**arguments)\n"))
    .concat();
    for (name, text) in [
        ("WORKSPACE", ""),
        ("cc/BUILD", ""),
        ("cc/defs.bzl", &forward),
        ("cc/cc_library.bzl", &forward),
    ] {
        project.write(&format!("rules_cc/{name}"), text);
    }
    project.write(
        "WORKSPACE",
        "local_repository(name = \"spirv_headers\", path = \"headers\")\n",
    );
    let labels = "spirv_xml_registry spirv_core_grammar_1.0 spirv_glsl_grammar_1.1 spirv_opencl_grammar_1.2 spirv_core_grammar_unified1 spirv_all_files LICENSE \
        spirv_ext_inst_tosa_001000_1 spirv_ext_inst_arm_motion_engine_100 spirv_ext_inst_spv_amd_gcn_shader_grammar_unified1";
    let external = |labels: &str| {
        labels
            .split_whitespace()
            .map(|label| format!("@spirv_headers//:{label}"))
            .collect::<Vec<_>>()
    };
    let build = |libraries: &str| {
        let rules = format!(
            r#"load("@spirv_headers//:sets.bzl", "SPIRV_SETS")
[print(s.grammar, s.header, s.prefix, s.import_string) for s in SPIRV_SETS]
genrule(name = "data", srcs = depset({:?} + ["@spirv_headers//:" + s.grammar_label for s in SPIRV_SETS]).to_list(), outs = ["all.txt"], cmd = "cat $(SRCS) > $@")
cc_binary(name = "user", srcs = {sources:?}, deps = {:?})
"#,
            external(labels),
            external(libraries)
        );
        project.write("BUILD", rules);
        project.shell(
            "CC=clang bazel --batch --output_user_root=$PWD/.bazel build //:user //:data --features=layering_check --experimental_repository_disable_download \
             --override_repository=rules_cc=$PWD/rules_cc --override_repository=rules_java=/usr/share/bazel/rules/java && bazel-bin/user",
        )
    };
    lists_the_sets(
        build("spirv_common_headers spirv_c_headers spirv_cpp_headers spirv_cpp11_headers")
            .exits(0),
    );
    build("spirv_c_headers spirv_cpp_headers spirv_cpp11_headers")
        .exits(1)
        .says("does not depend on a module exporting");
}
