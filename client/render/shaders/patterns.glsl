// Markings that show an untextured body's size and spin. The numbers mirror orr_pattern. `pixel` is
// a pixel's width in metres: each marking fades as it nears that size, so that none shimmers.
const int PATTERN_TILES = 1;
const int PATTERN_TILED_BOX = 2;
const int PATTERN_CRATE = 3;
const int PATTERN_BALL = 4;
const int PATTERN_WHEEL = 5;

float inside(float distance, float pixel) {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

vec3 tiles(vec3 color, vec3 point, vec3 normal) {
    vec3 facing = abs(normal);
    vec2 plane = facing.y > max(facing.x, facing.z) * 0.99 ? point.xz
                 : facing.x > facing.z                     ? point.zy
                                                           : point.xy;
    vec2 pixel = fwidth(plane) + 1e-5;
    vec2 to_line = abs(fract(plane + 0.5) - 0.5);
    vec2 lines = clamp((0.012 - to_line) / pixel + 0.5, 0.0, 1.0) * min(0.024 / pixel, 1.0);
    vec2 squares = clamp((abs(fract(plane * 0.125 + 0.25) - 0.5) - 0.25) * 16.0 / pixel, -1.0, 1.0);
    return color * (1.0 + 0.055 * squares.x * squares.y) * (1.0 - 0.3 * max(lines.x, lines.y));
}

vec3 crate(vec3 color, vec3 point, vec3 half_size, float pixel) {
    vec3 gap = half_size - abs(point);
    float to_edge = max(min(gap.x, gap.y), min(max(gap.x, gap.y), gap.z));
    float frame = 0.2 * min(half_size.x, min(half_size.y, half_size.z));
    float groove = inside(abs(to_edge - frame) - 0.07 * frame, pixel) * min(0.3 * frame / pixel, 1.0);
    return color * mix(1.0, 0.74, inside(to_edge - frame, pixel)) * (1.0 - 0.4 * groove);
}

vec3 ball(vec3 color, vec3 point, float radius, float pixel) {
    float band = inside(abs(point.x) - 0.17 * radius, pixel);
    float cap = inside(0.93 * radius - abs(point.x), pixel);
    float seam = inside(abs(point.z) - 0.03 * radius, pixel) * min(0.1 * radius / pixel, 1.0);
    return mix(color, vec3(0.85), max(band, cap) * 0.9) * (1.0 - 0.55 * seam);
}

vec3 wheel(vec3 color, vec3 point, float radius, float pixel) {
    float hub = inside(length(point.xz) - 0.6 * radius, pixel);
    float spoke = inside(min(abs(point.x), abs(point.z)) - 0.09 * radius, pixel);
    return mix(color, mix(color * 0.5, vec3(0.75), spoke), hub);
}

// Bends the normal over a box's edges, which then catch the light as if they were rounded.
vec3 bevel(vec3 normal, vec3 point, vec3 half_size, float pixel) {
    float width = min(0.035, 0.14 * min(half_size.x, min(half_size.y, half_size.z)));
    vec3 bent = sign(point) * max(1.0 - (half_size - abs(point)) / width, 0.0);
    return normalize(mix(normal, bent, min(width / pixel, 1.0)) + normal * 1e-3);
}

void apply_pattern(int pattern, vec3 point, vec4 scale, inout vec3 color, inout vec3 normal) {
    float pixel = 0.7 * length(fwidth(point)) + 1e-5;
    if (pattern == PATTERN_TILES || pattern == PATTERN_TILED_BOX)
        color = tiles(color, point, normal);
    else if (pattern == PATTERN_CRATE)
        color = crate(color, point, scale.xyz, pixel);
#ifndef MIXED // which is only for boxes, and a software rasteriser takes every branch
    else if (pattern == PATTERN_BALL)
        color = ball(color, point, scale.x, pixel);
    else if (pattern == PATTERN_WHEEL)
        color = wheel(color, point, scale.x, pixel);
#endif
    if (pattern == PATTERN_TILED_BOX || pattern == PATTERN_CRATE)
        normal = bevel(normal, point, scale.xyz, pixel);
}
