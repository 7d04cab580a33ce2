// Comes before the source of a vertex shader that draws a posed mesh, whose `position` and `normal` pass through these
// functions first. src/gfx/meshes/posing.c fills the inputs, and src/aim/figure does the same on the CPU.

layout(std140) uniform rtE_Pose {
    vec4 rtE_boneRows[3 * 256];
    vec4 rtE_morphs[256]; // a target's first texel in rtE_morphTexels, its weight, and how many there are of these
};
uniform sampler2D rtE_morphTexels;

in vec4 rtE_bones;
in vec4 rtE_boneWeights;
in float rtE_original;

// `which` is 0 for the position and 1 for the normal.
vec3 rtE_morph(vec3 value, int which) {
    int width = textureSize(rtE_morphTexels, 0).x;
    for (int i = 0; i < int(rtE_morphs[0].z); i++) {
        int texel = int(rtE_morphs[i].x) + 2 * int(rtE_original) + which;
        value += rtE_morphs[i].y * texelFetch(rtE_morphTexels, ivec2(texel % width, texel / width), 0).xyz;
    }
    return value;
}

vec4 rtE_blendRow(int row) {
    ivec4 at = 3 * ivec4(rtE_bones) + row;
    return rtE_boneRows[at.x] * rtE_boneWeights.x + rtE_boneRows[at.y] * rtE_boneWeights.y +
           rtE_boneRows[at.z] * rtE_boneWeights.z + rtE_boneRows[at.w] * rtE_boneWeights.w;
}

vec3 rtE_pose_position(vec3 stored) {
    return vec4(rtE_morph(stored, 0), 1.0) * mat3x4(rtE_blendRow(0), rtE_blendRow(1), rtE_blendRow(2));
}

// By the inverse transpose, but for its length.
vec3 rtE_pose_normal(vec3 stored) {
    vec3 x = rtE_blendRow(0).xyz, y = rtE_blendRow(1).xyz, z = rtE_blendRow(2).xyz;
    vec3 turned = rtE_morph(stored, 1) * mat3(cross(y, z), cross(z, x), cross(x, y));
    return turned * inversesqrt(max(dot(turned, turned), 1e-36)) * (dot(cross(x, y), z) < 0.0 ? -1.0 : 1.0);
}

vec2 rtE_pose_position(vec2 stored) { return rtE_pose_position(vec3(stored, 0.0)).xy; }
vec4 rtE_pose_position(vec4 stored) { return vec4(rtE_pose_position(stored.xyz), stored.w); }
vec2 rtE_pose_normal(vec2 stored) { return rtE_pose_normal(vec3(stored, 0.0)).xy; }
vec4 rtE_pose_normal(vec4 stored) { return vec4(rtE_pose_normal(stored.xyz), stored.w); }
