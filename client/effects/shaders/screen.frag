// values[0].x is the opacity. The rim and the back of a screen are dark.
void main() {
    vec2 size = vec2(textureSize(texture0, 0));
    vec2 inset = min(uv, 1.0 - uv) * size / min(size.x, size.y);
    bool lit = gl_FrontFacing && min(inset.x, inset.y) > 0.025;
    color = vec4(lit ? texture(texture0, uv).rgb : vec3(0.1), values[0].x);
}
