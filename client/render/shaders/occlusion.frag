// How much of the sky reaches each point, judged from the depths around it. The estimate is that of
// Alchemy ambient obscurance (McGuire and others, 2011). Neighbouring pixels turn their samples by
// sixteen different angles, which the four-by-four average in body.frag then evens out.
uniform sampler2D texture0; // depth

out vec4 fragment;

const int SAMPLES = 14;
const float REACH = 1.1; // metres

vec3 position_at(ivec2 pixel) {
    ivec2 size = textureSize(texture0, 0);
    vec2 place = (vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0;
    float depth = texelFetch(texture0, clamp(pixel, ivec2(0), size - 1), 0).r;
    vec3 ray = lens_forward.xyz + place.x * lens_right.xyz + place.y * lens_up.xyz;
    return ray * lens_forward.w / max(1.0 - depth, 1e-5);
}

// Of the two neighbours along an axis, the nearer is the one on the same surface.
vec3 slope(ivec2 pixel, vec3 here, ivec2 axis) {
    vec3 onward = position_at(pixel + axis) - here, back = here - position_at(pixel - axis);
    return dot(onward, onward) < dot(back, back) ? onward : back;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 here = position_at(pixel);
    vec3 normal = normalize(cross(slope(pixel, here, ivec2(1, 0)), slope(pixel, here, ivec2(0, 1))));
    float depth = dot(here, lens_forward.xyz);
    float height = float(textureSize(texture0, 0).y);
    float radius = min(REACH / depth * 0.5 / length(lens_up.xyz), 0.2) * height;
    float turn = float(((pixel.x & 3) * 4 + (pixel.y & 3)) * 7 & 15) / 16.0;

    float hidden = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        float angle = float(i) * 2.39996 + turn * 6.28319;
        float along = 1.0 + radius * (float(i) + turn) / float(SAMPLES);
        vec3 offset = position_at(pixel + ivec2(along * vec2(cos(angle), sin(angle)))) - here;
        float squared = dot(offset, offset);
        float rise = (dot(offset, normal) - 0.002 * depth) * inversesqrt(squared + 1e-4);
        hidden += max(rise - 0.05, 0.0) * max(1.0 - squared / (2.0 * REACH * REACH), 0.0);
    }
    fragment = vec4(max(1.0 - 3.2 * hidden / float(SAMPLES), 0.15));
}
