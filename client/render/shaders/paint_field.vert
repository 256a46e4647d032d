// Lays a surface's triangles out as they lie in its layers.
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_texel;
layout(location = 2) in vec4 gravity;
layout(location = 3) in vec4 size;

out vec3 position;
flat out vec3 down;

void main() {
    gl_Position = vec4(vertex_texel / size.xy * 2.0 - 1.0, 0.0, 1.0);
    position = vertex_position;
    down = gravity.xyz;
}
