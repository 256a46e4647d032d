in vec2 offset;
flat in vec4 tint;

out vec4 fragment;

void main() {
    fragment = vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.2, 1.0, dot(offset, offset))));
}
