#version 450

layout(binding = 0) uniform Pose { mat4 view; mat4 bones[8]; } pose;
layout(location = 0) in vec3 position;
layout(location = 1) in ivec4 joints;
layout(location = 2) in vec4 weights;
layout(location = 0) out vec3 world;

void main() {
    mat4 skin = mat4(0.0);
    for (int index = 0; index < 4; ++index) skin += weights[index] * pose.bones[joints[index]];
    world = (skin * vec4(position, 1.0)).xyz;
    gl_Position = pose.view * vec4(world, 1.0);
}
