// What both stages of a quad's shader know. Mirrors quad_uniforms.
layout(std140) uniform View {
    vec4 corners[4];
    vec4 values[8];
};
