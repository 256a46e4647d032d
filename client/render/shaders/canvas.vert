layout(location = 0) in vec4 box;     // left, top, width and height, in pixels
layout(location = 1) in vec4 picture; // the same within the atlas; no width means a plain panel
layout(location = 2) in float radius;
layout(location = 3) in vec4 color;

layout(std140) uniform View {
    vec4 screen_size;
};

out vec2 offset;
flat out vec4 quad_picture;
flat out vec3 outline; // half size and corner radius
flat out vec4 quad_color;

void main() {
    offset = vec2((0x34 >> gl_VertexID) & 1, (0x16 >> gl_VertexID) & 1) * box.zw;
    quad_picture = picture;
    outline = vec3(box.zw * 0.5, radius);
    quad_color = color;
    vec2 place = (box.xy + offset) / screen_size.xy;
    gl_Position = vec4(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, 0.0, 1.0);
}
