#include <spirv/unified1/spirv.hpp11>

using Cap = spv::Capability;
typedef spv::Dim Shape;

#define ENABLE(name) spv::Capability::name

const spv::Op add = spv::Op::OpIAdd;                         // -> spv::Op::OpIntegerAdd
const Cap aliased = Cap::Geometry;                           // -> Cap::Geometric
const Cap through_a_macro = ENABLE(Geometry);                // -> Geometric
const Shape shape = Shape::Dim2D;                            // -> Shape::Flat
const auto bit = spv::ImageOperandsShift::ConstOffset;       // -> spv::ImageOperandsShift::FixedOffset
const auto model = spv::ExecutionModel::Geometry;
const int Geometry = 3, twice = 2 * Geometry;

using namespace spv;
const auto mask = ImageOperandsMask::ConstOffset; // -> ImageOperandsMask::FixedOffset
