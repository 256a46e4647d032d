// What the passes over paint share. They work in whole bytes, as proto/paint/arithmetic.c does.
flat in ivec4 first;
flat in ivec4 second;
out vec4 fragment;

uniform sampler2D texture0; // words; see paint/marks.c
uniform sampler2D texture1; // layers
uniform sampler2D texture2;

const int DRY = 96; // the wetness that a drip keeps for good

ivec4 fetch(sampler2D source, ivec2 at) {
    return ivec4(texelFetch(source, at, 0) * 255.0 + 0.5);
}

void store(ivec4 bytes) {
    fragment = vec4(bytes) / 255.0;
}

ivec4 word(int at) {
    return fetch(texture0, ivec2(at & 1023, at >> 10));
}

ivec2 pair(int at) {
    ivec4 bytes = word(at);
    return bytes.xz | bytes.yw << 8;
}

int number(int at) {
    ivec2 halves = pair(at);
    return halves.x | halves.y << 16;
}
