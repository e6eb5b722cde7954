#version 450
#extension GL_EXT_debug_printf : require
#extension GL_ARB_gpu_shader_int64 : require

layout(local_size_x = 64) in;
layout(constant_id = 0) const uint STEP = 3;
const uint STRIDE = STEP * 2 + 1;

layout(binding = 0) buffer Data { uint total; int64_t wide; double precise_sum; uint values[]; } data;
shared uint partial[64];

void main() {
    uint index = gl_LocalInvocationIndex;
    partial[index] = data.values[gl_GlobalInvocationID.x * STRIDE];
    for (uint width = 32; width > 0; width >>= 1) {
        barrier();
        if (index < width) partial[index] += partial[index + width];
    }
    if (index == 0) {
        atomicAdd(data.total, partial[0]);
        data.wide = -5000000000L;
        data.precise_sum *= 2.5LF;
        debugPrintfEXT("a \"sum\" of %u", partial[0]);
    }
}
