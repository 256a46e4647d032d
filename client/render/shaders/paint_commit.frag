// first.x: the first link of the tile's list of marks. texture2: scratch.
void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    ivec4 texel = fetch(texture1, here);
    for (int link = first.x; link != 0; link = number(link + 1)) {
        int mark = number(link);
        ivec2 corner = pair(mark);
        if (any(lessThan(here, corner)) || any(greaterThanEqual(here, pair(mark + 1))))
            continue;
        ivec4 ink = word(mark + 3), manner = word(mark + 4);
        int share = (fetch(texture2, here - corner + pair(mark + 2)).x * manner.x + 127) / 255;
        // The client's own layers take only full cover, so they never show beyond the dry paint.
        if (manner.z == 0)
            texel = (ink * share + texel * (255 - share) + manner.y) / 255;
        else if (share >= 64)
            texel = share >= 250 ? ink : ivec4(0);
    }
    store(texel);
}
