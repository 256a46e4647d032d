// Averages what is brighter than the threshold, values[0].z, over a texel of size values[0].xy.
void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec3 light = texture(texture0, uv + vec2(i % 3 - 1, i / 3 - 1) * values[0].xy / 3.0).rgb;
        float peak = max(light.r, max(light.g, light.b));
        sum += light * clamp((peak - values[0].z) / max(1.0 - values[0].z, 0.01), 0.0, 1.0);
    }
    color = vec4(sum / 9.0, 1.0);
}
