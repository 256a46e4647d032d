layout(location = 0) in vec4 corners;
layout(location = 1) in vec4 first_numbers;
layout(location = 2) in vec4 second_numbers;

flat out ivec4 first;
flat out ivec4 second;

void main() {
    bvec2 far = bvec2((0x16 >> gl_VertexID & 1) != 0, (0x34 >> gl_VertexID & 1) != 0);
    gl_Position = vec4(mix(corners.xy, corners.zw, far), 0.0, 1.0);
    first = ivec4(first_numbers);
    second = ivec4(second_numbers);
}
