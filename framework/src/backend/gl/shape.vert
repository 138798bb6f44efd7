// It follows a version line, with INSTANCED defined for quads, STAMPS for stamps, and neither for triangles.
// Its names begin with fl_, to keep clear of those in a custom shader.
precision highp float;

#if defined(STAMPS)
attribute vec2 fl_unit;
attribute vec4 fl_place;
// The matrix to pixels; its offset, and the image's size; the source; the tint; and the sampling.
uniform vec4 fl_a, fl_b, fl_c, fl_d, fl_e;
#define fl_source fl_c
#define fl_style fl_e
#elif defined(INSTANCED)
attribute vec2 fl_unit;
attribute vec4 fl_sides;
attribute vec2 fl_origin;
// The matrix to pixels, its offset, and the tint.
uniform vec4 fl_a, fl_b, fl_c;
#else
attribute vec2 fl_position;
attribute vec2 fl_texel;
#endif
#ifndef STAMPS
attribute vec4 fl_source;
attribute vec4 fl_style;
#endif
attribute vec4 fl_color;

// The corner and the size of the pixels that the target stands for.
uniform vec4 fl_target;
uniform vec4 fl_page;

// Texels count from the source's corner: small numbers lose less when they are interpolated.
varying vec2 fl_v_texel;
varying vec4 fl_v_source;
varying vec4 fl_v_color;
varying float fl_v_sampling;
#ifdef RELIEF
varying vec2 fl_v_pixel;
#endif

void main() {
    vec2 source_size = fl_source.zw - fl_source.xy;
    fl_v_color = fl_color / 255.0;
#if defined(STAMPS)
    vec2 corner = (fl_unit - 0.5) * fl_b.zw;
    vec2 local = fl_place.xy + fl_place.zw * corner.x + vec2(-fl_place.w, fl_place.z) * corner.y;
    vec2 position = mat2(fl_a.xy, fl_a.zw) * local + fl_b.xy;
    fl_v_texel = source_size * fl_unit;
    fl_v_color *= fl_d;
#elif defined(INSTANCED)
    // The origin goes by itself, so that a quad far out in the world keeps its size.
    mat2 axes = mat2(fl_a.xy, fl_a.zw);
    vec2 position = (axes * fl_origin + fl_b.xy) + axes * (fl_sides.xy * fl_unit.x + fl_sides.zw * fl_unit.y);
    fl_v_texel = source_size * fl_unit;
    fl_v_color *= fl_c;
#else
    vec2 position = fl_position;
    fl_v_texel = fl_texel - fl_source.xy;
#endif
#ifdef NEAREST
    // Here they are the point to sample and its limits, as shares of the texture. The bias is that of the other shaders.
    fl_v_texel = (fl_source.xy + fl_v_texel + 1.0 / 256.0) * fl_page.zw;
    fl_v_source = (fl_source + vec4(0.5, 0.5, -0.5, -0.5)) * fl_page.zwzw;
#else
    fl_v_source = vec4(fl_source.xy, source_size);
#endif
#ifdef RELIEF
    fl_v_pixel = position;
#endif
    fl_v_sampling = fl_style.x;
    gl_Position = vec4(((position - fl_target.xy) / fl_target.zw - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
