uniform sampler2D texture0;

in vec2 offset;
flat in vec4 quad_picture;
flat in vec3 outline;
flat in vec4 quad_color;

out vec4 fragment;

void main() {
    vec2 corner = abs(offset - outline.xy) - outline.xy + outline.z;
    float outside = length(max(corner, 0.0)) - outline.z;
    float panel = outline.z > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : 1.0;
    float glyph = texelFetch(texture0, ivec2(quad_picture.xy + offset), 0).r;
    fragment = vec4(quad_color.rgb, quad_color.a * (quad_picture.z > 0.0 ? glyph : panel));
}
