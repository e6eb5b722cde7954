//! Outputs made from hostile free text and unusual kinds load in the real toolchains.

use crate::support::*;

#[test]
#[ignore = "needs gcc, clang, python3, lua5.4, mono-mcs, ldc and a JDK"]
fn every_binding_still_loads() {
    let project = Project::small();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project.run("generate --overlay private").exits(0);
    let script = r##"cd generated/include/spirv/unified1
        for header in *.h *.hpp *.hpp11; do
          grep -q BOOM $header || [ $header = Acme.h ]
          echo "#include \"$header\"" > test.cpp
          for compiler in g++ clang++; do
            $compiler -std=c++11 -trigraphs -Wall -Wextra -Werror -fsyntax-only test.cpp
            [ "$($compiler -std=c++11 -E test.cpp | grep -c BOOM)" = 0 ]
          done
        done
        python3 -B -c "import spirv; assert spirv.spv['WarpFlagsMask']['Top'] == 1 << 31"
        lua5.4 -e "dofile('spirv.lua') assert(spv.WarpFlagsMask.Top == 1 << 31)"
        mcs -warnaserror -target:library spirv.cs
        ldc2 -w -c spv.d
        javac -encoding UTF-8 -Werror org/khronos/spv/Spv.java"##;
    project.shell(script).exits(0);
}
