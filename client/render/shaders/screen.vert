// One triangle over the whole screen, on the far plane.
out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    ray = lens_forward.xyz + corner.x * lens_right.xyz + corner.y * lens_up.xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
