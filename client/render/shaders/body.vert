layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 position;
layout(location = 4) in vec4 rotation;
layout(location = 5) in vec4 scale; // w: how far the two halves move apart, to make a capsule
layout(location = 6) in vec4 color;
layout(location = 7) in vec4 finish; // roughness, metalness, glow, pattern / 255

#ifndef DEPTH_ONLY
out Surface {
    vec3 position;
    vec3 local_position;
    vec3 local_normal;
    vec2 uv;
    flat vec4 rotation;
    flat vec4 scale;
    flat vec4 color;
    flat vec4 finish;
} surface;
#endif

void main() {
#ifdef DECAL
    vec3 local = vertex_position;
#else
    vec3 local = vertex_position * scale.xyz;
#endif
    local.y += sign(vertex_position.y) * scale.w;
    vec3 placed = position + rotate(rotation, local);
    gl_Position = view_projection * vec4(placed, 1.0);
#ifdef DECAL
    // A step toward the eye puts it in front of its surface, and on the same pixels.
    gl_Position = view_projection * vec4(placed * 0.9994, 1.0);
#endif
#ifndef DEPTH_ONLY
    surface.position = placed;
    surface.local_position = local;
    surface.local_normal = vertex_normal / scale.xyz;
    surface.uv = vertex_uv;
    surface.rotation = rotation;
    surface.scale = scale;
    surface.color = vec4(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.a);
    surface.finish = finish;
#endif
}
