// Screens the glow, at the strength values[0].x, over the picture, so that it never clips.
void main() {
    vec3 glow = 1.0 - exp(-values[0].x * texture(texture1, uv).rgb);
    color = vec4(mix(texture(texture0, uv).rgb, vec3(1.0), glow), 1.0);
}
