#version 450

struct Light { vec3 position; vec3 colour; };

layout(binding = 0) uniform Scene { Light lights[4]; vec3 eye; int mode; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 colour;

vec3 shade(Light light, vec3 base) {
    vec3 toward = normalize(light.position - position);
    float shine = pow(max(dot(reflect(-toward, normal), normalize(scene.eye - position)), 0.0), 32.5);
    return light.colour * (base * max(dot(normal, toward), 0.1) + shine);
}

void main() {
    vec4 base = textureLodOffset(albedo, uv, 1.0, ivec2(1, -2));
    if (base.a < 0.25 && length(uv) > scene.eye.x) discard;
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 4; ++index) sum += shade(scene.lights[index], base.rgb);
    switch (scene.mode) {
    case 1: sum = mix(sum, normal, 0.5); break;
    case -7: sum = fract(sum); break;
    default: break;
    }
    colour = vec4(sum, base.a);
}
