#include <assert.h>
#include <string.h>

#include "spirv/unified1/NonSemanticShaderDebugInfo.h"
#include "spirv/unified1/spirv_imports.h"

#define DEBUG_INFO SpvregSet_NonSemanticShaderDebugInfo

/* Emits an instruction, and returns the import string that the module needs from then on. */
static const char *emit(unsigned int *version, unsigned int opcode, unsigned int operands) {
    unsigned int least = SpvregLeastVersion(DEBUG_INFO, opcode, operands);
    if (least > *version) *version = least;
    return SpvregImportString(DEBUG_INFO, *version);
}

static int parses(const char *name, SpvregMatch match, SpvregSet set, unsigned int version) {
    SpvregImport found = SpvregParseImport(name);
    return found.match == match && found.set == set && found.version == version;
}

int main(void) {
    unsigned int module = 0, other = 0;
    assert(!strcmp(emit(&module, NonSemanticShaderDebugInfoDebugTypeBasic, 4), "NonSemantic.Shader.DebugInfo.100"));
    assert(!strcmp(emit(&module, NonSemanticShaderDebugInfoDebugTypeBasic, 5), "NonSemantic.Shader.DebugInfo.101"));
    assert(!strcmp(emit(&module, NonSemanticShaderDebugInfoDebugTypeBasic, 4), "NonSemantic.Shader.DebugInfo.101"));
    assert(!strcmp(emit(&other, NonSemanticShaderDebugInfoDebugTypeVectorIdEXT, 2), "NonSemantic.Shader.DebugInfo.101"));
    assert(!strcmp(SpvregImportString(DEBUG_INFO, NonSemanticShaderDebugInfoVersion), SPVREG_IMPORT_NonSemanticShaderDebugInfo));
    assert(other == 101 && !*SpvregImportString(DEBUG_INFO, 199));

    assert(parses("NonSemantic.Shader.DebugInfo.100", SpvregMatchKnown, DEBUG_INFO, 100));
    assert(parses("NonSemantic.Shader.DebugInfo.199", SpvregMatchLater, DEBUG_INFO, 199));
    assert(parses("NonSemantic.Shader.DebugInfo.200", SpvregMatchOutside, DEBUG_INFO, 200));
    assert(parses("NonSemantic.Shader.DebugInfo.300", SpvregMatchKnown, DEBUG_INFO, 101));
    assert(parses("NonSemantic.VkspReflection.1", SpvregMatchOutside, SpvregSet_NonSemanticVkspReflection, 1));
    assert(parses("NonSemantic.ClspvReflection.5", SpvregMatchKnown, SpvregSet_NonSemanticClspvReflection, 5));
    assert(parses("GLSL.std.450", SpvregMatchKnown, SpvregSet_GLSLstd450, 100));
    assert(parses("NonSemantic.Shader.DebugInfo.99", SpvregMatchNone, SpvregSetNone, 0));
    assert(parses("NonSemantic.Shader.DebugInfo.0100", SpvregMatchNone, SpvregSetNone, 0));
    assert(parses("NonSemantic.Shader.DebugInfo.4294967396", SpvregMatchNone, SpvregSetNone, 0));
    assert(parses("NonSemantic.Shader.DebugInfo.", SpvregMatchNone, SpvregSetNone, 0));
    assert(parses("GLSL.std.4500", SpvregMatchNone, SpvregSetNone, 0));
    assert(parses("", SpvregMatchNone, SpvregSetNone, 0));
    return 0;
}
