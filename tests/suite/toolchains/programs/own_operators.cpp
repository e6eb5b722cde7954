// A compiler without operators on enums, or a project with its own, turns ours off.
#define SPV_DISABLE_ENUM_OPERATORS
#include HEADER

namespace spv {
inline int operator|(LoopControlMask, LoopControlMask) { return 0; }
inline int operator~(LoopControlMask) { return 0; }
}
