//! Each known fault of Khronos' headers: the same script fails on theirs and passes on ours.

use super::{headers, side_by_side};
use crate::support::*;

const STRICT: &str = "-Wall -Wextra -Wpedantic -Wswitch-enum -Werror -DSPV_ENABLE_UTILITY_CODE";

#[track_caller]
fn is_mended(files: &[(&str, &str)], script: &str) {
    let project = side_by_side();
    files
        .iter()
        .for_each(|(name, text)| project.write(name, text));
    let run = |tree: &str| {
        project.shell(&format!(
            "export CPATH={tree}/include/spirv/unified1; {script}"
        ))
    };
    run("ours").exits(0);
    assert_ne!(run("theirs").code, Some(0), "Khronos' headers pass too");
}

#[test]
#[ignore = "needs gcc, clang and the packaged releases"]
fn the_utility_functions_link_in_c99() {
    let first = "#include \"spirv.h\"\nconst char *other(void);\nint main(void) { return *SpvOpToString(SpvOpNop) != *other(); }\n";
    let second =
        "#include \"spirv.h\"\nconst char *other(void) { return SpvOpToString(SpvOpUndef); }\n";
    for compiler in ["gcc", "clang"] {
        is_mended(
            &[("a.c", first), ("b.c", second)],
            &format!("{compiler} -std=c99 -O0 -DSPV_ENABLE_UTILITY_CODE a.c b.c; ./a.out"),
        );
    }
}

#[test]
#[ignore = "needs clang and the packaged releases"]
fn the_complement_of_a_mask_is_defined() {
    let source = "#include \"spirv.hpp\"\nint main() { volatile spv::MemoryAccessMask rest = ~spv::MemoryAccessVolatileMask; \
        return (spv::MemoryAccessAlignedMask & rest) != spv::MemoryAccessAlignedMask; }";
    is_mended(
        &[("a.cpp", source)],
        "clang++ -fsanitize=undefined -fno-sanitize-recover=all a.cpp; ./a.out",
    );
}

#[test]
#[ignore = "needs gcc and the packaged releases"]
fn the_two_cpp_headers_can_share_a_program() {
    // With one symbol for both, the linker keeps one of two different functions.
    let template = "#include <type_traits>\ntemplate <class T> bool is_plain() { return std::is_convertible<T, int>::value; }\n";
    let first = format!(
        "#include \"spirv.hpp\"\n{template}bool other(); int main() {{ return !is_plain<spv::Op>() || other(); }}"
    );
    let second = format!(
        "#include \"spirv.hpp11\"\n{template}bool other() {{ return is_plain<spv::Op>(); }}"
    );
    is_mended(
        &[("a.cpp", &first), ("b.cpp", &second)],
        "g++ -O0 -DSPV_ENABLE_INLINE_NAMESPACE a.cpp b.cpp; ./a.out",
    );

    let project = side_by_side();
    project.write("a.cpp", "namespace spv { enum class Op : unsigned; }\n#include \"spirv.hpp11\"\nspv::Op op = spv::Op::OpNop;\n#ifndef spirv_HPP\n#error\n#endif");
    project
        .shell("g++ -c -Iours/include/spirv/unified1 a.cpp; g++ -c -Dspv=renamed -Iours/include/spirv/unified1 a.cpp")
        .exits(0);
}

#[test]
#[ignore = "needs gcc and the packaged releases"]
fn mask_operators_are_constexpr() {
    let source = "#include \"spirv.hpp\"\nstatic_assert((~spv::LoopControlUnrollMask & (spv::LoopControlUnrollMask | spv::LoopControlDontUnrollMask)) == 2, \"\");";
    is_mended(&[("a.cpp", source)], "g++ -std=c++11 -c a.cpp");
}

#[test]
#[ignore = "needs gcc, libx11-dev and the packaged releases"]
fn x11_c89_and_switch_enum_each_work() {
    is_mended(
        &[(
            "a.cpp",
            "#include <X11/Xlib.h>\n#include \"spirv.hpp11\"\nlong still_a_macro = None;",
        )],
        "g++ -c a.cpp",
    );
    is_mended(
        &[("a.c", "#include \"spirv.h\"\n")],
        "gcc -std=c89 -Wpedantic -Werror -c a.c",
    );
    is_mended(
        &[("a.cpp", "#include \"spirv.hpp\"\n")],
        "g++ -Wswitch-enum -Werror -DSPV_ENABLE_UTILITY_CODE -c a.cpp",
    );
}

#[test]
#[ignore = "needs gcc and the packaged releases"]
fn the_revision_follows_the_grammar() {
    let revision = Project::whole().json(CORE)["revision"].clone();
    is_mended(
        &[(
            "a.cpp",
            &format!(
                "#include \"spirv.hpp\"\nstatic_assert(SPV_REVISION == {revision} && spv::Revision == {revision}, \"\");"
            ),
        )],
        "g++ -c a.cpp",
    );
}

#[test]
#[ignore = "needs gcc, clang and libx11-dev"]
fn every_header_compiles_strictly_in_every_standard_after_platform_macros() {
    let project = Project::whole();
    crate::overlays::add_full_overlay(&project);
    project.run("generate --overlay private").exits(0);
    let windows = "#define min(a, b) a\n#define max(a, b) a\n#define RGB(r, g, b) r\n#define near\n#define far\n#define IN\n#define OUT\n#define CONST const\n\
        #define ERROR 0\n#define OPAQUE 2\n#define MemoryBarrier fence\n#define interface struct\n#define small char\n";
    let all = headers(&project, "generated/include");
    for edition in ["1.0", "1.1", "1.2", "unified1"] {
        for (main, language, standards) in [
            ("spirv.h", "c", "c89 c99 c11 c17"),
            ("spirv.hpp", "c++", "c++98 c++11 c++14 c++17 c++20"),
            ("spirv.hpp11", "c++", "c++11 c++14 c++17 c++20"),
        ] {
            let wanted = all.iter().filter(|header| {
                header.contains(&format!("/{edition}/"))
                    && (header.ends_with(".h") || header.ends_with(main))
            });
            let includes: String = wanted
                .map(|header| format!("#include \"{header}\"\n"))
                .collect();
            project.write(
                "all.txt",
                format!("#include <X11/Xlib.h>\n{windows}{includes}"),
            );
            let compile = format!(
                "$compiler -x {language} -std=$standard {STRICT} -Igenerated/include -fsyntax-only all.txt"
            );
            project
                .shell(&format!("for compiler in gcc clang; do for standard in {standards}; do {compile}; done; done"))
                .exits(0);
        }
    }
}
