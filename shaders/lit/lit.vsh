// Places a vertex in the world. src/draw/lit/lit.c fills the uniforms, and defines a name for each feature in use.
uniform mat4 modelViewProjection;
uniform mat4 model;
uniform vec4 placing[4];
#define OFFSET_REPEAT placing[0]
#define TINT placing[1]
#define DISPLACEMENT placing[2].xy
#define HAS_COLORS (placing[2].z > 0.5)
#define HAS_COPIES (placing[2].w > 0.5)
#define FILL placing[3]

in vec3 position;
in vec3 normal;
in vec2 texCoord;
in vec4 color;
in mat4 copy; // the bottom row of this matrix is a tint

#ifdef DISPLACEMENT_MAP
uniform sampler2D displacementMap;
#endif

out vec3 vPosition;
out vec3 vNormal;
out vec2 vTexCoord;
out vec4 vColor;

// The inverse transpose but for its length, which a matrix that flattens has too.
vec3 turnNormal(mat4 matrix, vec3 n) {
    vec3 x = matrix[0].xyz, y = matrix[1].xyz, z = matrix[2].xyz;
    vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * n;
    float size = max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30));
    return normalize(turned / size + 1e-9) * (dot(cross(x, y), z) < 0.0 ? -1.0 : 1.0) * step(1e-29, size);
}

void displace(inout vec3 p, inout vec3 n) {
#ifdef DISPLACEMENT_MAP
    p += n / max(length(n), 1e-20) * (textureLod(displacementMap, vTexCoord, 0.0).r * DISPLACEMENT.x + DISPLACEMENT.y);
#endif
}

void main() {
    vTexCoord = texCoord * OFFSET_REPEAT.zw + OFFSET_REPEAT.xy;
    vColor = HAS_COLORS ? color : FILL;
#ifndef SRGB_COLORS
    vColor.a = 1.0;
#elif defined(STANDARD)
    vColor.rgb = pow(max(vColor.rgb, 0.0), vec3(2.2));
#endif
    vec3 p = position, n = normal;
    displace(p, n);
    mat4 place = mat4(1.0);
    if (HAS_COPIES) {
        place = mat4(copy[0].xyz, 0.0, copy[1].xyz, 0.0, copy[2].xyz, 0.0, copy[3].xyz, 1.0);
        vColor *= vec4(copy[0].w, copy[1].w, copy[2].w, copy[3].w);
    } else {
        vColor *= TINT;
    }
    vec4 placed = place * vec4(p, 1.0);
    vPosition = (model * placed).xyz;
    vNormal = turnNormal(model * place, n);
    gl_Position = modelViewProjection * placed;
}
