// The pull of gravity along each axis of the layers.
in vec3 position;
flat in vec3 down;
out vec4 fragment;

void main() {
    vec2 pull = vec2(dot(down, normalize(dFdx(position))), dot(down, normalize(dFdy(position))));
    fragment = vec4(pull * 0.5 + 0.5, 0.0, 1.0);
}
