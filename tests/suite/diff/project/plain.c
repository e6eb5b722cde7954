/* A line that ends in an arrow loses a name, and must be written with the one after the arrow. */
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.h>

#define ADD SpvOpIAdd /* -> SpvOpIntegerAdd */
#define NAME(op) #op

const unsigned numbers[] = {
    ADD,
    SpvOpISub,
    SpvCapabilityGeometry,            /* -> SpvCapabilityGeometric */
    SpvExecutionModelGeometry,
    SpvImageOperandsConstOffsetMask,  /* -> SpvImageOperandsFixedOffsetMask */
    SpvImageOperandsConstOffsetShift, /* -> SpvImageOperandsFixedOffsetShift */
    SpvImageOperandsConstOffsetsMask,
    SpvDim2D,                         /* -> SpvDimFlat */
    GLSLstd450Sin,                    /* -> GLSLstd450Sine */
    GLSLstd450Sinh,
    OpenCLstd_Round,                  /* -> OpenCLstd_Nearest */
    '"' + SpvOpIAdd,                  /* -> SpvOpIntegerAdd */
};

/* SpvOpIAdd
   SpvOpIAdd */
const char *const words = "SpvOpIAdd \" SpvOpIAdd";

#if 0
SpvOpIAdd doesn't count
#if 1
SpvOpIAdd
#endif
#else
const unsigned live = SpvOpIAdd; /* -> SpvOpIntegerAdd */
#endif
