// first: x, y, radius, hardness. second: whether it is square, its image's side and first word.
int coverage(int radius, ivec2 offset) {
    int farthest = max(abs(offset.x), abs(offset.y)), side = second.y;
    if (farthest >= radius)
        return 0;
    if (side > 0) {
        ivec2 pixel = (offset + radius) * side / (2 * radius);
        return word(second.z + pixel.y * side + pixel.x).x;
    }
    int core = max(min(radius * first.w / 255, radius - 16), 0);
    uint here = uint(second.x != 0 ? farthest * farthest : offset.x * offset.x + offset.y * offset.y);
    uint inner = uint(core * core), outer = uint(radius * radius);
    return here >= outer ? 0 : here <= inner ? 255 : int((outer - here) * 255u / (outer - inner));
}

void main() {
    store(ivec4(coverage(first.z, ivec2(gl_FragCoord.xy) * 16 + 8 - first.xy)));
}
