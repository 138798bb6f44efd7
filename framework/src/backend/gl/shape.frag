#version 100
precision highp float;

uniform sampler2D page;
uniform vec2 page_size;

varying vec2 v_texel;
varying vec4 v_source;
varying vec4 v_color;
// 0 is solid, 1 nearest and 2 linear. Choosing here lets all three share a texture and a draw call.
varying float v_sampling;

const float NEAREST_BIAS = 1.0 / 256.0;

void main() {
    vec2 texel = min(max(v_texel, 0.5), v_source.zw - 0.5);
    if (v_sampling < 1.5) {
        texel = floor(texel + NEAREST_BIAS) + 0.5;
    }
    vec4 sampled = texture2D(page, (v_source.xy + texel) / page_size);
    gl_FragColor = v_sampling < 0.5 ? v_color : v_color * sampled;
}
