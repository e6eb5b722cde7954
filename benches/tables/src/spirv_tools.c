/* Visits every operand of a module, and returns its number of instructions. */

#include <spirv-tools/libspirv.h>

static volatile unsigned int sink;

static spv_result_t visit(void *decoded, const spv_parsed_instruction_t *instruction) {
    for (size_t index = 0; index < instruction->num_operands; ++index) {
        sink = instruction->words[instruction->operands[index].offset] + instruction->operands[index].type;
    }
    ++*(size_t *)decoded;
    return SPV_SUCCESS;
}

size_t parse_with_spirv_tools(const unsigned int *words, size_t count) {
    static spv_context context;
    size_t decoded = 0;
    if (!context) context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spvBinaryParse(context, &decoded, words, count, NULL, visit, NULL);
    return decoded;
}
