// The result is premultiplied if there is a texture, which must be premultiplied too.
uniform sampler2D texture;

varying vec4 vColor;
varying vec4 vTexCoordAndMaterial;

vec3 toLinear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 toSrgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

void main() {
    float cutoff = vTexCoordAndMaterial.z;
    bool textured = vTexCoordAndMaterial.w > 0.5;
    vec4 texel = texture2D(texture, vTexCoordAndMaterial.xy);
    texel = textured ? texel : vec4(1.0);
    float alpha = texel.a * vColor.a;
    if (alpha < cutoff - 0.00001) {
        discard;
    }
    alpha = cutoff > 0.0 ? 1.0 : alpha;
    vec3 color = toSrgb(max(toLinear(texel.rgb / max(texel.a, 0.0001)) * vColor.rgb, 0.0));
    gl_FragColor = vec4(textured ? color * alpha : color, alpha);
}
