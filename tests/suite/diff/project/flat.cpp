#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.hpp>

#include "own.h"

namespace short_name = spv;

const unsigned qualified[] = {
    spv::OpIAdd,               // -> spv::OpIntegerAdd
    ::spv::CapabilityGeometry, // -> spv::CapabilityGeometric
    spv::Op::OpIAdd,           // -> spv::Op::OpIntegerAdd
    spv::Capability::CapabilityGeometry, // -> spv::Capability::CapabilityGeometric
    short_name::OpIAdd,        // -> short_name::OpIntegerAdd
    product::OpIAdd,           // -> product::OpIntegerAdd
    OpenCLLIB::Round,          // -> OpenCLLIB::Nearest
    1'000 + spv::Dim2D,        // -> spv::DimFlat
    machine::OpIAdd,
    static_cast<unsigned>(Stage::Geometry),
};

const char *const raw = R"x(spv::OpIAdd )" spv::OpIAdd
spv::OpIAdd)x";

namespace machine {
unsigned own() { return OpIAdd; }
} // namespace machine

namespace product {
unsigned opened() { return OpIAdd; } // -> OpIntegerAdd
unsigned mask() { return ImageOperandsConstOffsetMask; } // -> ImageOperandsFixedOffsetMask
} // namespace product

unsigned rounded() {
    using namespace OpenCLLIB;
    return Round; // -> Nearest
}

struct Counts {
    int Round, Dim2D;
};
int members(const Counts &counts, const Counts *more) { return counts.Dim2D + more->Round; }

#define ROW(name, number) static_assert(spv::Op##name == number, #name);
#include "opcodes.inc"
#undef ROW

#define MEMBER(kind, name) spv::kind##name
#define CAPABILITY(name) MEMBER(Capability, name)
const unsigned pasted[] = {
    MEMBER(Capability, Geometry), // -> Geometric
    MEMBER(ExecutionModel, Geometry),
    CAPABILITY(Geometry),         // -> Geometric
};

#define ROW(name, number) static_assert(spv::OpAtomic##name == number, #name);
ROW(IAdd, 234)
#undef ROW

#define EACH_OPCODE(X) \
    X(IAdd) /* -> IntegerAdd */ \
    X(ISub)
#define CASE(name) case spv::Op##name:
bool is_listed(spv::Op op) {
    const unsigned spv = 0;
    switch (op) {
        EACH_OPCODE(CASE)
        return spv == spv::OpIAdd; // -> spv::OpIntegerAdd
    default:
        return false;
    }
}
#undef CASE

namespace spv {
namespace internal {
#define PRIVATE(kind, name) constexpr kind kind##name = static_cast<kind>(7);
PRIVATE(Op, IAdd)
#undef PRIVATE
} // namespace internal
} // namespace spv
const spv::Op own_copy = spv::internal::OpIAdd;
