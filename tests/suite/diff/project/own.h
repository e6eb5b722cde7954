#pragma once

// Names of the project's own, spelt like generated ones.
namespace machine {
enum Code { OpIAdd, OpHalt };
} // namespace machine

enum class Stage { Vertex, Geometry };

namespace product {
using namespace spv;
} // namespace product
