// Sunlight reaching a point, from cascades that lie side by side in one depth texture.
uniform sampler2DShadow texture0;

float filter_shadow(vec3 place) {
#if SHADOW_TAPS == 1
    return textureLod(texture0, place, 0.0);
#else
    const float middle = 0.5 * float(SHADOW_TAPS - 1);
    vec2 texel = 1.0 / vec2(textureSize(texture0, 0));
    float lit = 0.0;
    for (int y = 0; y < SHADOW_TAPS; y++)
        for (int x = 0; x < SHADOW_TAPS; x++)
            lit += textureLod(texture0, place + vec3((vec2(x, y) - middle) * texel, 0.0), 0.0);
    return lit / float(SHADOW_TAPS * SHADOW_TAPS);
#endif
}

float sun_visibility(vec3 position, vec3 normal) {
    vec3 point = mat3(to_light) * position;
    vec4 cascade = cascades[CASCADES - 1];
    float slot = float(CASCADES - 1);
    for (int i = CASCADES - 2; i >= 0; i--) {
        vec2 offset = abs(point.xy - cascades[i].xy) * cascades[i].z;
        if (max(offset.x, offset.y) < 0.97) {
            cascade = cascades[i];
            slot = float(i);
        }
    }
    // Stepping off the surface by the filter's width keeps it from shadowing itself.
    point += mat3(to_light) * normal * cascade.w * (0.6 + 0.6 * float(SHADOW_TAPS));
    vec2 within = (point.xy - cascade.xy) * cascade.z;
    vec2 uv = within * 0.5 + 0.5;
    float depth = (point.z - cascade.w) * zenith.w + 0.5;
    float lit = filter_shadow(vec3((uv.x + slot) / float(CASCADES), uv.y, depth));
    float beyond = smoothstep(0.85, 0.97, max(abs(within.x), abs(within.y)));
    return slot == float(CASCADES - 1) ? mix(lit, 1.0, beyond) : lit;
}
