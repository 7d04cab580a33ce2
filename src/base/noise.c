#include "base/noise.h"

#include "base/numbers.h"

#include <stdint.h>

static const uint8_t permutation[256] = {
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103, 30,  69,  142,
    8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,  197, 62,  94,  252, 219, 203,
    117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174, 20,  125, 136, 171, 168, 68,  175, 74,  165,
    71,  134, 139, 48,  27,  166, 77,  146, 158, 231, 83,  111, 229, 122, 60,  211, 133, 230, 220, 105, 92,  41,
    55,  46,  245, 40,  244, 102, 143, 54,  65,  25,  63,  161, 1,   216, 80,  73,  209, 76,  132, 187, 208, 89,
    18,  169, 200, 196, 135, 130, 116, 188, 159, 86,  164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250,
    124, 123, 5,   202, 38,  147, 118, 126, 255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,  182, 189,
    28,  42,  223, 183, 170, 213, 119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,
    129, 22,  39,  253, 19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,
    242, 193, 238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,
    181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,  222, 114,
    67,  29,  24,  72,  243, 141, 128, 195, 78,  66,  215, 61,  156, 180,
};

// Toward the middles of a cube's twelve edges, with four repeats to make sixteen.
static const float gradients[16][3] = {
    {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
    {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}, {1, 1, 0}, {0, -1, 1}, {-1, 1, 0}, {0, -1, -1},
};

// Where a coordinate lies in the lattice.
typedef struct Place {
    int cell;
    float offset; // from the cell's corner
    float weight; // of the next cell
} Place;

// Codea truncates where Perlin rounds down, so a negative coordinate lies outside its cell, and the noise there
// leaves the range -1 to 1. Programs were tuned to look right with that.
static Place locate(float coordinate) {
    int whole = rt_to_int(coordinate);
    float t = whole == INT_MIN || whole == INT_MAX ? 0 : coordinate - (float)whole;
    return (Place){.cell = whole & 255, .offset = t, .weight = t * t * t * (t * (t * 6 - 15) + 10)};
}

static int shuffle(int value) {
    return permutation[value & 255];
}

static float mix(float a, float b, float weight) {
    return a + weight * (b - a);
}

// The contribution of one corner of the cell; `dx`, `dy` and `dz` are 0 or 1.
static inline float corner(Place x, Place y, Place z, int dx, int dy, int dz) {
    const float *gradient = gradients[shuffle(shuffle(shuffle(x.cell + dx) + y.cell + dy) + z.cell + dz) & 15];
    return gradient[0] * (x.offset - dx) + gradient[1] * (y.offset - dy) + gradient[2] * (z.offset - dz);
}

static inline float face(Place x, Place y, Place z, int dz) {
    float bottom = mix(corner(x, y, z, 0, 0, dz), corner(x, y, z, 1, 0, dz), x.weight);
    float top = mix(corner(x, y, z, 0, 1, dz), corner(x, y, z, 1, 1, dz), x.weight);
    return mix(bottom, top, y.weight);
}

float rt_noise(const float point[3]) {
    Place x = locate(point[0]);
    Place y = locate(point[1]);
    Place z = locate(point[2]);
    return mix(face(x, y, z, 0), face(x, y, z, 1), z.weight);
}
