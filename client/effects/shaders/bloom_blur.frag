// A Gaussian along the step values[0].xy. Each tap falls between two texels, and so reads both.
void main() {
    vec3 sum = vec3(0.0);
    float weights = 0.0;
    for (int i = 0; i < 10; i++) {
        float offset = 2.0 * float(i) - (i < 5 ? 8.5 : 9.5);
        float weight = exp(-offset * offset / 32.0) * (abs(offset) < 1.0 ? 0.75 : 1.0);
        sum += weight * texture(texture0, uv + offset * values[0].xy).rgb;
        weights += weight;
    }
    color = vec4(sum / weights, 1.0);
}
