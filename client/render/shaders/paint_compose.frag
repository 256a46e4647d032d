// Builds a material texture from the layers. first: the word of the first layer's style, the number
// of layers, the height of one, and the one that drips run on. SIMPLE is for one layer, of colour.
const int COLOR = 0, ROUGHNESS = 1, METALNESS = 2, NORMAL = 3;

// Dividing integers is slow on many devices. With the half added, floats round down to the same.
ivec3 straight(ivec4 texel) {
    return min(ivec3((vec3(texel.rgb * 255 + (texel.a >> 1)) + 0.5) / float(max(texel.a, 1))), 255);
}

ivec3 blended(int blend, ivec3 below, ivec3 above) {
    ivec3 both = below * above, neither = (255 - below) * (255 - above), light = below >> 7;
    switch (blend) {
    case 1: return (both + 127) / 255;
    case 2: return min(below + above, 255);
    case 3: return min(below, above);
    case 4: return max(below, above);
    case 5: return 255 - (neither + 127) / 255;
    case 6: return (1 - light) * ((2 * both + 127) / 255) + light * (255 - (2 * neither + 127) / 255);
    }
    return above;
}

ivec4 compose(ivec4 below, ivec4 above, int blend, int opacity) {
    int over = (above.a * opacity + 127) / 255, under = below.a;
    ivec3 top = straight(above);
    ivec3 shown = (top * (255 - under) + blended(blend, straight(below), top) * under + 127) / 255;
    return ivec4((shown * over + below.rgb * (255 - over) + 127) / 255,
                 over + under - (over * under + 127) / 255);
}

ivec4 layer(int index) {
    return fetch(texture1, ivec2(gl_FragCoord.xy) + ivec2(0, index * first.z));
}

#ifdef FINISH
// Slopes in x and y, roughness, metalness.
void main() {
    ivec4 roughness = ivec4(120, 0, 0, 255), metalness = ivec4(0, 0, 0, 255);
    ivec2 slope = ivec2(128);
#ifndef SIMPLE
    for (int i = 0; i < first.y; i++) {
        ivec4 style = word(first.x + i), texel = layer(i);
        if (style.x == ROUGHNESS)
            roughness = compose(roughness, texel, style.y, style.z);
        else if (style.x == METALNESS)
            metalness = compose(metalness, texel, style.y, style.z);
        else if (style.x == NORMAL)
            slope += (texel.xy * 255 - 128 * texel.a) * style.z / (255 * 255);
    }
#endif
    int gloss = max(layer(first.y).a - DRY, 0);
    store(ivec4(slope, roughness.x * (255 - gloss) / 255, metalness.x));
}
#else
void main() {
    ivec4 color = ivec4(0), drip = layer(first.y), preview = layer(first.y + 1);
#ifdef SIMPLE
    color = compose(color, drip.a > 0 ? ivec4(drip.rgb, 255) : layer(0), 0, word(first.x).z);
#else
    for (int i = 0; i < first.y; i++) {
        ivec4 style = word(first.x + i);
        ivec4 texel = i == first.w && drip.a > 0 ? ivec4(drip.rgb, 255) : layer(i);
        if (style.x == COLOR)
            color = compose(color, texel, style.y, style.z);
    }
#endif
    store(compose(color, ivec4(preview.rgb, 255), 0, min(3 * preview.a, 255)));
}
#endif
