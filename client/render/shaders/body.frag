// Metalness-roughness shading under one sun and the sky.
in Surface {
    vec3 position;
    vec3 local_position;
    vec3 local_normal;
    vec2 uv;
    flat vec4 rotation;
    flat vec4 scale;
    flat vec4 color;
    flat vec4 finish;
} surface;

out vec4 fragment;

#if defined(TEXTURED) || defined(DECAL)
uniform sampler2D texture1; // colour
uniform sampler2D texture2; // normals

// A cubic that is within 0.002 of the sRGB curve, and far faster than pow on a software rasteriser.
vec3 to_linear(vec3 color) {
    return color * (0.0125 + color * (0.682 + color * 0.3055));
}

// The tangents come from screen-space derivatives, so meshes need not carry them.
vec3 apply_normal_map(vec3 normal, vec3 bump) {
    vec3 across = cross(dFdy(surface.position), normal);
    vec3 along = cross(normal, dFdx(surface.position));
    vec2 uv_x = dFdx(surface.uv), uv_y = dFdy(surface.uv);
    vec3 tangent = across * uv_x.x + along * uv_y.x;
    vec3 bitangent = across * uv_x.y + along * uv_y.y;
    float unit = inversesqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    return normalize((tangent * bump.x - bitangent * bump.y) * unit + normal * bump.z);
}
#endif

#if OCCLUSION
uniform sampler2D texture3;

float sky_visibility() {
    vec2 place = floor(gl_FragCoord.xy * 0.5 + 0.5) / vec2(textureSize(texture3, 0));
    return 0.25 * (textureLodOffset(texture3, place, 0.0, ivec2(-1, -1)).r +
                   textureLodOffset(texture3, place, 0.0, ivec2(1, -1)).r +
                   textureLodOffset(texture3, place, 0.0, ivec2(-1, 1)).r +
                   textureLodOffset(texture3, place, 0.0, ivec2(1, 1)).r);
}
#else
float sky_visibility() {
    return 1.0;
}
#endif

// The GGX lobe with Kelemen's visibility term, times pi.
float highlight(vec3 normal, vec3 to_eye, float roughness) {
    vec3 halfway = normalize(to_eye + to_sun.xyz);
    float alpha = max(roughness * roughness, 0.01);
    float aligned = max(dot(normal, halfway), 0.0);
    float lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float grazing = max(dot(to_sun.xyz, halfway), 0.3);
    return lobe * lobe * 0.25 / (grazing * grazing);
}

vec3 shade(vec3 color, vec3 normal, vec3 to_eye, float sun, vec2 finish) {
    float roughness = finish.x, metalness = finish.y;
    vec3 diffuse = color * (1.0 - metalness);
    vec3 specular = mix(vec3(0.04), color, metalness);
    vec3 direct = sunlight.rgb * sun * max(dot(normal, to_sun.xyz), 0.0);
    vec3 ambient = mix(earth.rgb, mix(zenith.rgb, horizon.rgb, 0.55) * 0.62, normal.y * 0.5 + 0.5);
    ambient *= 1.0 + 0.16 * normal.x; // so that two shaded faces of a box still differ

    vec3 mirrored = reflect(-to_eye, normal);
    float blur = 0.05 + roughness;
    vec3 surroundings = mix(earth.rgb, sky_color(mirrored), smoothstep(-blur, blur, mirrored.y));
    float rim = 1.0 - max(dot(normal, to_eye), 0.0);
    rim *= rim;
    float gloss = 1.0 - roughness;
    vec3 fresnel = specular + (max(vec3(gloss * gloss), specular) - specular) * rim * rim;

    float open = surface.color.a < 1.0 ? 1.0 : sky_visibility();
    return diffuse * direct * (0.5 + 0.5 * open) + (diffuse * ambient + surroundings * fresnel) * open +
           direct * specular * highlight(normal, to_eye, roughness) + color * surface.finish.z * 2.0;
}

void main() {
    vec4 color = surface.color;
    vec2 finish = surface.finish.xy;
    vec3 local_normal = normalize(gl_FrontFacing ? surface.local_normal : -surface.local_normal);
    vec3 smooth_normal = rotate(surface.rotation, local_normal);
    int pattern = int(surface.finish.w * 255.0 + 0.5);
#ifdef TEXTURED
    vec4 texel = texture(texture1, surface.uv);
    vec3 normal = apply_normal_map(smooth_normal, texture(texture2, surface.uv).xyz * 2.0 - 1.0);
    if (texel.a < 0.5)
        discard;
    color.rgb *= texel.rgb;
#elif defined(DECAL)
    vec2 place = surface.uv / vec2(textureSize(texture1, 0));
    vec4 texel = texture(texture1, place), coat = texture(texture2, place);
    vec3 paint = to_linear(texel.rgb / max(texel.a, 1e-4));
#ifdef FLAT
    vec3 normal = smooth_normal;
#else
    vec2 slope = coat.xy * 2.0 - 256.0 / 255.0;
    vec3 normal = apply_normal_map(smooth_normal, vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.01))));
#endif
#ifdef MIXED
    apply_pattern(pattern, surface.local_position, surface.scale, color.rgb, local_normal);
    // Square roots mix as the display's values do, which is how the layers blend. What the display
    // gets includes the little that every surface mirrors.
    const float mirrored = 0.03;
    color.rgb = mix(sqrt(color.rgb + mirrored), sqrt(paint + mirrored), texel.a);
    color.rgb = color.rgb * color.rgb - mirrored;
    normal = normalize(mix(rotate(surface.rotation, local_normal), normal, texel.a));
    finish = mix(finish, coat.zw, texel.a);
#else
    if (texel.a == 0.0)
        discard;
    color = vec4(paint, texel.a);
    finish = coat.zw;
#endif
#else
    apply_pattern(pattern, surface.local_position, surface.scale, color.rgb, local_normal);
    vec3 normal = rotate(surface.rotation, local_normal);
#endif
    float distance = length(surface.position);
    vec3 to_eye = -surface.position / distance;
    vec3 light = shade(color.rgb, normal, to_eye, sun_visibility(surface.position, smooth_normal), finish);

    float haze = distance * horizon.w;
    light = mix(sky_color(-to_eye), light, 1.0 / (1.0 + haze * haze));
    fragment = vec4(to_display(light), color.a);
}
