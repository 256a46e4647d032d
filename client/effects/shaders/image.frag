// A tile, whose top row comes first and which has a border of one pixel. values[0] is the tint.
// values[1].x asks for the placeholder.
void main() {
    vec2 size = vec2(textureSize(texture0, 0));
    vec4 pixel = texture(texture0, (1.0 + vec2(uv.x, 1.0 - uv.y) * (size - 2.0)) / size);
    float odd = mod(floor(uv.x * 4.0) + floor(uv.y * 4.0), 2.0);
    color = values[0] * (values[1].x > 0.0 ? vec4(odd, 0.0, odd, 1.0) : pixel);
}
