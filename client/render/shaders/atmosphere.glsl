// The sky's colour in a direction, and the step from linear light to the display.

vec3 sky_color(vec3 direction) {
    float nearness = 1.0 - max(direction.y, 0.0);
    nearness *= nearness;
    float sunward = max(dot(direction, to_sun.xyz), 0.0);
    sunward *= sunward;
    return mix(zenith.rgb, horizon.rgb, nearness * nearness * nearness) +
           sunlight.rgb * 0.06 * sunward * sunward;
}

// Colours are left alone up to a knee, so that a world's palette survives; brighter ones roll off
// toward white. Doing this for each fragment lets multisampling average what the eye will see.
vec3 to_display(vec3 light) {
    const float knee = 0.7;
    light *= sunlight.w;
    float peak = max(light.r, max(light.g, light.b));
    float excess = max(peak - knee, 0.0);
    float rolled = min(peak, knee) + (1.0 - knee) * excess / (excess + 1.0 - knee);
    light = mix(light * rolled / max(peak, 1e-5), vec3(rolled), 1.0 - 1.0 / (1.0 + 0.25 * excess));

    // The sRGB curve, from square roots, which a software rasteriser takes far faster than pow.
    vec3 root = sqrt(light);
    return max(root * (0.78 - 0.1 * root) + sqrt(root) * 0.375 - 0.055, 0.0);
}
