// Unlit (BASIC), Blinn-Phong (SPECULAR) or physically based (STANDARD) shading, in the world's space. A light's colour
// is what it gives a white matt surface that faces it, so the usual factors of pi cancel.
uniform vec4 surface[6];
#define EMISSIVE surface[0].rgb
#define CUTOFF surface[0].a
#define SPECULAR_COLOR surface[1].rgb
#define SHININESS surface[1].a
#define ROUGHNESS surface[2].x
#define METALNESS surface[2].y
#define AO_INTENSITY surface[2].z
#define ENVIRONMENT_INTENSITY surface[2].w
#define NORMAL_SCALE surface[3].xy
#define REFLECTIVITY surface[3].z
#define FLIP_ENVIRONMENT surface[3].w
#define IS_OPAQUE (surface[4].x > 0.5)
#define MAP_IS_PREMULTIPLIED (surface[4].y > 0.5)
#define PREMULTIPLIES (surface[4].z > 0.5)
#define IS_TWO_SIDED (surface[4].w > 0.5)
#define AMBIENT surface[5].rgb
#define LIGHT_COUNT int(surface[5].a)

uniform vec4 view[4];
#define EYE view[0] // a position, or with w = 0 the direction of an orthographic camera
#define DEPTH_PLANE view[1]
#define FOG_COLOR view[2] // alpha is 0 without fog
#define FOG_NEAR view[3].x
#define FOG_SPAN view[3].y

uniform vec4 lights[4 * MOST_LIGHTS]; // each is an RtLight

uniform sampler2D colorMap, normalMap, roughnessMap, metalnessMap, aoMap, emissiveMap;
uniform samplerCube environmentMap;

in vec3 vPosition;
in vec3 vNormal;
in vec2 vTexCoord;
in vec4 vColor;
out vec4 result;

vec3 toLight(vec3 encoded) {
#ifdef STANDARD
    return pow(max(encoded, 0.0), vec3(2.2));
#else
    return encoded;
#endif
}

vec3 unit(vec3 v) {
    return v * inversesqrt(max(dot(v, v), 1e-36));
}

// Without normals, the surface is flat.
vec3 surfaceNormal(vec3 toEye) {
    vec3 across = dFdx(vPosition), up = dFdy(vPosition);
    vec3 face = unit(cross(unit(across), unit(up)));
    face = dot(face, toEye) < 0.0 ? -face : face;
    vec3 n = dot(vNormal, vNormal) > 1e-8 ? normalize(vNormal) : face;
    n = IS_TWO_SIDED && dot(n, face) < 0.0 ? -n : n;
#ifdef NORMAL_MAP
    vec2 uvAcross = dFdx(vTexCoord), uvUp = dFdy(vTexCoord);
    float handedness = sign(uvAcross.x * uvUp.y - uvAcross.y * uvUp.x);
    vec3 alongU = (across * uvUp.y - up * uvAcross.y) * handedness;
    vec3 alongV = (up * uvAcross.x - across * uvUp.x) * handedness;
    vec3 bent = texture(normalMap, vTexCoord).xyz * 2.0 - 1.0;
    bent.xy *= NORMAL_SCALE;
    n = unit(unit(alongU - n * dot(n, alongU)) * bent.x + unit(alongV - n * dot(n, alongV)) * bent.y + n * bent.z);
#endif
    return n;
}

// What light number `i` gives a surface that faces it.
vec3 incoming(int i, out vec3 toLamp) {
    vec4 place = lights[4 * i], axis = lights[4 * i + 1], color = lights[4 * i + 2], cone = lights[4 * i + 3];
    toLamp = axis.xyz;
    if (color.w < 0.5) {
        return color.rgb;
    }
    vec3 offset = place.xyz - vPosition;
    toLamp = unit(offset);
    float left = place.w > 0.0 ? 1.0 - length(offset) / place.w : 1.0;
    float share = left > 0.0 ? pow(left, axis.w) : 0.0;
    if (color.w > 1.5) {
        float inside = clamp((dot(toLamp, axis.xyz) - cone.x) / max(cone.y - cone.x, 1e-6), 0.0, 1.0);
        share *= inside * inside * (3.0 - 2.0 * inside);
    }
    return color.rgb * share;
}

// The highlight, per unit of irradiance: Schlick's Fresnel term with GGX and Smith's shadowing, or with Blinn-Phong.
vec3 highlight(vec3 n, vec3 toEye, vec3 toLamp, vec3 headOn, float roughness) {
    vec3 halfway = unit(toEye + toLamp);
    float nh = max(dot(n, halfway), 1e-6);
    float grazing = 1.0 - max(dot(toEye, halfway), 0.0);
    vec3 sideOn = min(50.0 * headOn, 1.0); // what mirrors nothing head on is matt from every side
    vec3 fresnel = headOn + (sideOn - headOn) * (grazing * grazing * grazing * grazing * grazing);
#ifdef STANDARD
    float a2 = roughness * roughness * roughness * roughness;
    float nl = max(dot(n, toLamp), 0.0), nv = max(dot(n, toEye), 0.0);
    float spread = nh * nh * (a2 - 1.0) + 1.0;
    float shadowing = nl * sqrt(a2 + (1.0 - a2) * nv * nv) + nv * sqrt(a2 + (1.0 - a2) * nl * nl);
    return fresnel * (a2 / max(spread * spread, 1e-14) * 0.5 / max(shadowing, 1e-6));
#else
    return fresnel * (0.25 * (SHININESS * 0.5 + 1.0) * pow(nh, SHININESS));
#endif
}

// `blur` runs from 0, sharp, to 1, a few texels for each face.
vec3 environment(vec3 direction, float blur) {
    direction.x *= FLIP_ENVIRONMENT;
    float levels = max(log2(float(textureSize(environmentMap, 0).x)) - 1.0, 0.0);
    return toLight(textureLod(environmentMap, direction, blur * levels).rgb);
}

// The share of an even environment that a surface mirrors, by Karis's fit to the split sum.
vec3 mirrored(vec3 headOn, float roughness, float nv) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 terms = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * nv)) * fit.x + fit.y) + fit.zw;
    return headOn * terms.x + terms.y;
}

vec3 shade(vec3 albedo, vec3 n, vec3 toEye) {
    float roughness = ROUGHNESS, metalness = METALNESS;
#ifdef ROUGHNESS_MAP
    roughness *= texture(roughnessMap, vTexCoord).g;
#endif
#ifdef METALNESS_MAP
    metalness *= texture(metalnessMap, vTexCoord).b;
#endif
    roughness = clamp(roughness, 0.04, 1.0);
    metalness = clamp(metalness, 0.0, 1.0);
#ifdef STANDARD
    vec3 matt = albedo * (1.0 - metalness), headOn = mix(vec3(0.04), albedo, metalness);
#else
    vec3 matt = albedo, headOn = SPECULAR_COLOR;
#endif

    // Metal mirrors the ambient light that other surfaces scatter, so both take it in their own colour.
    vec3 light = AMBIENT * albedo;
#if defined(STANDARD) && defined(ENVIRONMENT_MAP)
    vec3 reflection = environment(reflect(-toEye, n), roughness) * mirrored(headOn, roughness, max(dot(n, toEye), 0.0));
    light = AMBIENT * matt + ENVIRONMENT_INTENSITY * (environment(n, 1.0) * matt + reflection * REFLECTIVITY);
#endif
#ifdef AO_MAP
    light *= 1.0 + (texture(aoMap, vTexCoord).r - 1.0) * AO_INTENSITY;
#endif
    for (int i = 0; i < LIGHT_COUNT; i++) {
        vec3 toLamp;
        vec3 color = incoming(i, toLamp);
        light += color * max(dot(n, toLamp), 0.0) * (matt + highlight(n, toEye, toLamp, headOn, roughness));
    }
#ifdef EMISSIVE_MAP
    return light + EMISSIVE * toLight(texture(emissiveMap, vTexCoord).rgb);
#else
    return light + EMISSIVE;
#endif
}

void main() {
    vec4 color = vColor;
#ifdef COLOR_MAP
    vec4 texel = texture(colorMap, vTexCoord);
    color *= vec4(toLight(MAP_IS_PREMULTIPLIED ? texel.rgb / max(texel.a, 1e-4) : texel.rgb), texel.a);
#endif
    vec3 toEye = unit(EYE.xyz - vPosition * EYE.w);
    vec3 n = surfaceNormal(toEye);
#if !defined(BASIC) && !defined(UNLIT)
    color.rgb = shade(color.rgb, n, toEye);
#endif
#ifdef CUT_OUT
    if (color.a < CUTOFF - 1e-5) {
        discard;
    }
#endif
#ifdef STANDARD
    color.rgb = pow(max(color.rgb, 0.0), vec3(1.0 / 2.2));
#elif defined(ENVIRONMENT_MAP)
    color.rgb *= mix(vec3(1.0), environment(reflect(-toEye, n), 0.0) * ENVIRONMENT_INTENSITY, REFLECTIVITY);
#endif
    float fog = clamp((dot(DEPTH_PLANE, vec4(vPosition, 1.0)) - FOG_NEAR) / FOG_SPAN, 0.0, 1.0);
    color.rgb = mix(clamp(color.rgb, 0.0, 1000.0), FOG_COLOR.rgb, FOG_COLOR.a * fog * fog * (3.0 - 2.0 * fog));
    color.a = IS_OPAQUE ? 1.0 : clamp(color.a, 0.0, 1.0);
    result = vec4(PREMULTIPLIES ? color.rgb * color.a : color.rgb, color.a);
}
