precision highp float;
struct DirectionalLight {
    vec3 direction, color;
};
uniform DirectionalLight directionalLights[NUM_DIR_LIGHTS];
uniform float gain;
uniform vec3 tint;
uniform vec4 extra;
uniform sampler2D map;
uniform samplerCube sky;
varying vec3 vNormal, vColor;
varying vec2 vUv;

void main() {
    vec3 color = vColor * tint * gain * directionalLights[0].color * dot(vNormal, directionalLights[0].direction);
#if defined(BROKEN)
    color = undeclared;
#elif defined(USE_SKY)
    color = textureCube(sky, vec3(0.0, 0.0, 1.0)).rgb;
#elif defined(USE_MAP)
    color *= texture2D(map, vUv).rgb;
#endif
    gl_FragColor = vec4(color + extra.rgb, 1.0);
}
