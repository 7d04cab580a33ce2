// A mesh whose colours are multiplied and interpolated as light is, which is what glTF asks for.
uniform mat4 modelViewProjection;
uniform vec4 fill[3]; // the share of the vertex colour; a colour to add to it; the alpha cutoff, and 1 if textured

attribute vec4 position;
attribute vec4 color;
attribute vec2 texCoord;

varying vec4 vColor;
varying vec4 vTexCoordAndMaterial;

void main() {
    vColor = color * fill[0] + fill[1];
    vec3 srgb = max(vColor.rgb, 0.0);
    vColor.rgb = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
    vTexCoordAndMaterial = vec4(texCoord, fill[2].xy);
    gl_Position = modelViewProjection * position;
}
