// values[0].x is the opacity. The back of a screen is dark.
void main() {
    color = vec4(gl_FrontFacing ? texture(texture0, uv).rgb : vec3(0.1), values[0].x);
}
