void main() {
    fragment = texelFetch(texture1, ivec2(gl_FragCoord.xy), 0);
}
