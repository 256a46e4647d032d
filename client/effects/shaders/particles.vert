layout(location = 0) in vec4 origin;   // w: the time of birth
layout(location = 1) in vec4 velocity; // w: the spread
layout(location = 2) in float seed;

layout(std140) uniform View {
    mat4 view_projection;
    vec4 eye;     // w: the time
    vec4 right;   // w: a particle's size
    vec4 up;      // w: its life
    vec4 gravity; // w: drag
    vec4 first_color, last_color;
    vec4 radius; // of the emitter
};

out vec2 offset;
flat out vec4 tint;

float next_random(inout uint state) {
    state += 0x9e3779b9u;
    uint bits = (state ^ state >> 16) * 0x85ebca6bu; // the finaliser of MurmurHash3
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return float(bits >> 8) / 16777216.0;
}

vec3 next_in_ball(inout uint state) {
    float y = 2.0 * next_random(state) - 1.0, angle = 6.2831853 * next_random(state);
    vec2 around = sqrt(1.0 - y * y) * vec2(cos(angle), sin(angle));
    return vec3(around.x, y, around.y) * pow(next_random(state), 1.0 / 3.0);
}

// How far a unit of first velocity (x) and a unit of acceleration (y) carry a particle against
// linear drag. The series takes over where the exact form would cancel.
vec2 travel(float age, float drag) {
    float slowing = drag * age;
    float coasting = (1.0 - exp(-slowing)) / max(drag, 1e-6);
    return slowing < 0.02 ? vec2(age * (1.0 - slowing / 2.0), age * age * (0.5 - slowing / 6.0))
                          : vec2(coasting, (age - coasting) / drag);
}

void main() {
    uint state = uint(seed) * 0x2545f491u;
    float age = eye.w - origin.w;
    vec2 way = travel(age, gravity.w);
    vec3 place = origin.xyz - eye.xyz + radius.x * next_in_ball(state);
    place += (velocity.xyz + velocity.w * next_in_ball(state)) * way.x + gravity.xyz * way.y;

    // One triangle around the unit disc.
    offset = vec2(1.7320508 * float(gl_VertexID - 1), gl_VertexID == 1 ? 2.0 : -1.0);
    float size = age >= 0.0 && age < up.w ? right.w / 2.0 : 0.0;
    tint = mix(first_color, last_color, age / up.w);
    place += size * (offset.x * right.xyz + offset.y * up.xyz);
    gl_Position = view_projection * vec4(place, 1.0);
}
