// One step of a layer of the client's own. first: the layer's top row, and whether it is the wet
// one. texture2: the flow field.
//
// Wet paint is carried a texel downhill, upwind fashion, and leaves some of its wetness behind:
// more on a gentle slope, and much more outside the lanes in which drips form. One lane in each
// four is such, so that no blot is left without drips by chance.
int wetness_lost(ivec2 place, vec2 way, float slope) {
    uint lane = uint(floor(dot(vec2(place) + 0.5, vec2(-way.y, way.x)) + 8192.25));
    uint chance = (lane >> 2) * 0x9e3779b1u;
    chance = (chance ^ chance >> 15) * 0x85ebca6bu >> 26;
    return int(float((lane & 3u) == (chance & 3u) ? 6u + (chance >> 2) : 90u) / slope);
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy), place = here - ivec2(0, first.x);
    ivec4 texel = fetch(texture1, here);
    if (first.y == 0) {
        store(ivec4(texel.rgb, max(texel.a - 17, 0)));
        return;
    }
    texel.a = max(texel.a - 4, min(texel.a, DRY));
    vec2 pull = texelFetch(texture2, place, 0).xy * 2.0 - 1.0;
    float slope = min(length(pull), 1.0);
    if (slope > 0.15) {
        vec2 way = round(pull / max(abs(pull.x), abs(pull.y)));
        ivec2 above = clamp(place - ivec2(way), ivec2(0), textureSize(texture2, 0) - 1);
        ivec4 arriving = fetch(texture1, above + ivec2(0, first.x));
        arriving.a -= wetness_lost(place, way, slope);
        if (arriving.a > max(texel.a, DRY))
            texel = arriving;
    }
    store(texel);
}
