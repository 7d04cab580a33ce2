uniform lowp sampler2D texture;

varying lowp vec4 vColor;
varying highp vec2 vTexCoord;

void main() {
    vec4 texel = texture2D(texture, vTexCoord);
    // A mesh with no texture has one black pixel in its place.
    bool untextured = textureSize(texture, 0) == ivec2(1) && texel.rgb == vec3(0.0);
    gl_FragColor = untextured ? vColor : texel * vColor;
}
