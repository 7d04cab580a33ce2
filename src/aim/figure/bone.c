#include "aim/figure/figure.h"

// Of a triangle's corners, at a place on it.
static void find_shares(const float *corners, RtVec3 position, double shares[3]) {
    RtVec3 corner = {corners[0], corners[1], corners[2]};
    RtVec3 first = rt_vec3_sub((RtVec3){corners[3], corners[4], corners[5]}, corner);
    RtVec3 second = rt_vec3_sub((RtVec3){corners[6], corners[7], corners[8]}, corner);
    RtVec3 normal = rt_vec3_cross(first, second);
    RtVec3 swing = rt_vec3_cross(normal, rt_vec3_sub(position, corner));
    double scale = 1 / rt_vec3_dot(normal, normal);
    shares[1] = rt_vec3_dot(swing, second) * scale;
    shares[2] = -rt_vec3_dot(swing, first) * scale;
    // A triangle may have no area until it is posed.
    if (!isfinite(shares[1] + shares[2])) {
        shares[1] = shares[2] = 1.0 / 3;
    }
    shares[0] = 1 - shares[1] - shares[2];
}

size_t rt_heaviest_bone(const RtMeshSnapshot *mesh, size_t triangle, RtVec3 position) {
    const RtSkin *skin = mesh->skin;
    if (!skin->bones || triangle >= skin->bones->count / 3 || triangle >= mesh->geometry->triangle_count) {
        return 0;
    }
    double shares[3];
    find_shares(rt_block_at(mesh->geometry->positions, 3 * triangle), position, shares);
    const float *bones = rt_block_at(skin->bones, 3 * triangle);
    const float *weights = rt_block_at(skin->weights, 3 * triangle);
    int heaviest = 0;
    double most = 0;
    for (int i = 0; i < 12; i++) {
        double total = 0;
        for (int j = i; j < 12 && weights[i] > 0; j++) {
            total += bones[j] == bones[i] ? weights[j] * shares[j / 4] : 0;
        }
        heaviest = total > most ? i : heaviest;
        most = total > most ? total : most;
    }
    return (size_t)bones[heaviest];
}
