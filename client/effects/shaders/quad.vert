out vec2 uv;

void main() {
    int corner = (0xDA4 >> 2 * gl_VertexID) & 3; // 0 1 2, 2 1 3
    uv = vec2(corner & 1, corner >> 1);
    gl_Position = corners[corner];
}
