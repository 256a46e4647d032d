// Comes before an effect's own source, whose lines the driver then counts from 1.
in vec2 uv;
out vec4 color;
uniform sampler2D texture0, texture1, texture2, texture3;
#line 1
