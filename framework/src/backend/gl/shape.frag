// It follows a version line, with one of NEAREST, MATRIX, BLUR_TAPS, RELIEF and CUSTOM defined, or none.
precision highp float;

uniform sampler2D fl_texture;
// The texture's corner in texels, and the size of a texel. Rows run upwards in a target, so there the height is negative.
uniform vec4 fl_page;

varying vec2 fl_v_texel;
varying vec4 fl_v_source;
varying vec4 fl_v_color;
// 0 is solid, 1 nearest and 2 linear. Choosing here lets all three share a texture and a draw call.
varying float fl_v_sampling;

vec4 fl_sample(vec2 texel, bool is_nearest) {
    const float NEAREST_BIAS = 1.0 / 256.0;
    texel = min(max(texel, 0.5), fl_v_source.zw - 0.5);
    if (is_nearest) {
        texel = floor(texel + NEAREST_BIAS) + 0.5;
    }
    return texture2D(fl_texture, (fl_v_source.xy + texel - fl_page.xy) * fl_page.zw);
}

#if defined(NEAREST)
vec4 fl_shade() {
    return texture2D(fl_texture, clamp(fl_v_texel, fl_v_source.xy, fl_v_source.zw));
}

#elif defined(MATRIX)
uniform vec4 fl_a, fl_b, fl_c;

vec4 fl_shade() {
    vec4 color = fl_sample(fl_v_texel, fl_v_sampling < 1.5);
    // Added light has more colour than alpha.
    float most = max(max(color.r, color.g), max(color.b, color.a));
    return clamp(vec4(dot(fl_a, color), dot(fl_b, color), dot(fl_c, color), color.a), 0.0, most);
}

#elif defined(BLUR_TAPS)
// The axis, and the deviation.
uniform vec4 fl_a;

vec4 fl_shade() {
    vec4 sum = fl_sample(fl_v_texel, true);
    float total = 1.0;
    for (int tap = 1; tap <= BLUR_TAPS; tap++) {
        float offset = float(tap);
        if (offset - 1.0 >= 3.0 * fl_a.z) {
            break;
        }
        float weight = exp(-0.5 * offset * offset / (fl_a.z * fl_a.z));
        sum += weight * (fl_sample(fl_v_texel + offset * fl_a.xy, true) + fl_sample(fl_v_texel - offset * fl_a.xy, true));
        total += 2.0 * weight;
    }
    return sum / total;
}

#elif defined(RELIEF)
uniform sampler2D fl_directions;
// From pixels to that texture, and the limits of what may be read of it.
uniform vec4 fl_a, fl_b;
varying vec2 fl_v_pixel;

// With the equation for multiplying, colour lightens and alpha darkens.
vec4 fl_shade() {
    vec3 light = texture2D(fl_directions, clamp(fl_v_pixel * fl_a.xy + fl_a.zw, fl_b.xy, fl_b.zw)).rgb;
    vec2 lean = vec2(light.r - 0.5 * (light.g + light.b), 0.8660254 * (light.g - light.b));
    vec2 to_light = 2.0 * lean / (light.r + light.g + light.b + 0.01);
    vec4 texel = fl_sample(fl_v_texel, fl_v_sampling < 1.5);
    vec2 normal = vec2(2.0 * texel.r - texel.a, texel.a - 2.0 * texel.g), across = 2.0 * fl_v_color.xy - 1.0;
    vec2 facing = across * normal.x + vec2(-across.y, across.x) * (2.0 * fl_v_color.z - 1.0) * normal.y;
    float gain = clamp(fl_v_color.w * dot(facing, to_light), -1.0, 1.0);
    return vec4(vec3(max(gain, 0.0)), max(-gain, 0.0));
}

#elif defined(CUSTOM)
// The matrix from texels to local space, its inverse, and the local point of the first texel.
uniform vec4 fl_a, fl_b, fl_c;

vec4 picture(vec2 point) {
    return fl_sample(mat2(fl_b.xy, fl_b.zw) * (point - fl_c.xy), false);
}

vec4 effect(vec2 point);

vec4 fl_shade() {
    return clamp(effect(mat2(fl_a.xy, fl_a.zw) * fl_v_texel + fl_c.xy), 0.0, 1.0);
}

#else
vec4 fl_shade() {
    vec4 sampled = fl_sample(fl_v_texel, fl_v_sampling < 1.5);
    return fl_v_sampling < 0.5 ? vec4(1.0) : sampled;
}
#endif

void main() {
#ifdef RELIEF
    gl_FragColor = fl_shade();
#else
    gl_FragColor = fl_v_color * fl_shade();
#endif
}
