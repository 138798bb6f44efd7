// Compiled twice, after a version line: with INSTANCED for quads, and without for triangles.
precision highp float;

#ifdef INSTANCED
attribute vec2 unit;
attribute vec4 sides;
attribute vec2 origin;
#else
attribute vec2 position;
attribute vec2 texel;
#endif
attribute vec4 source;
attribute vec4 color;
attribute vec4 style;

uniform vec2 target_size;

// Texels count from the source's corner: small numbers lose less when they are interpolated.
varying vec2 v_texel;
varying vec4 v_source;
varying vec4 v_color;
varying float v_sampling;

void main() {
    vec2 source_size = source.zw - source.xy;
#ifdef INSTANCED
    vec2 position = origin + sides.xy * unit.x + sides.zw * unit.y;
    v_texel = source_size * unit;
#else
    v_texel = texel - source.xy;
#endif
    v_source = vec4(source.xy, source_size);
    v_color = color / 255.0;
    v_sampling = style.x;
    gl_Position = vec4((position / target_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
