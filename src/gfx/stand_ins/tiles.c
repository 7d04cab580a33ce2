#include "gfx/stand_ins/tiles.h"

#include "base/map.h"
#include "base/numbers.h"
#include "base/str.h"

#define SIDE RT_TILE_SIDE

typedef enum Pattern {
    NO_PATTERN, // the word gives only a colour
    PLAIN,
    GRAINS,
    PEBBLES,
    ROCK,
    BRICKS,
    PLANKS,
    BARK,
    RINGS,
    FOLIAGE,
    WAVES,
    WEAVE,
    PANE,
    FRAMED_PANE,
    PANEL,
    CHECKS,
} Pattern;

// What a word does when it follows another that has a pattern.
typedef enum Role {
    NO_ROLE,
    RECOLOR,
    CAP, // a layer along the top
    ORE,
    REPATTERN,
} Role;

typedef struct Word {
    const char *text;
    uint32_t color; // 0xRRGGBB, or 0 for none
    Pattern pattern;
    Role role;
} Word;

// clang-format off
static const Word words[] = {
    {"Blank", 0xFFFFFF, PLAIN},         {"Missing", 0xE040D0, CHECKS},     {"Error", 0xE03030, CHECKS},
    {"Dirt", 0x8B6239, GRAINS, RECOLOR}, {"Grass", 0x5FA83C, GRAINS, CAP},  {"Sand", 0xE2D29A, GRAINS, CAP},
    {"Snow", 0xF0F5FA, GRAINS, CAP},    {"Greysand", 0x9A9C98, GRAINS},    {"Redsand", 0xC8703C, GRAINS},
    {"Gravel", 0x8A8680, PEBBLES},      {"Stone", 0x8E9294, ROCK, RECOLOR}, {"Greystone", 0x66696E, ROCK},
    {"Redstone", 0xA85434, ROCK},       {"Rock", 0x7C7F82, PEBBLES},       {"Brick", 0xB0523C, BRICKS},
    {"Wood", 0xBC9058, PLANKS, RECOLOR}, {"Fence", 0xBC9058, PLANKS},       {"Track", 0x7A6248, PLANKS},
    {"Trunk", 0x70502E, BARK},          {"Cactus", 0x3F9448, BARK},        {"Leaves", 0x3C8A34, FOLIAGE},
    {"Wheat", 0xD4B84C, BARK},          {"Mushroom", 0xC8A888, PEBBLES},   {"Water", 0x6CB4EC, WAVES},
    {"Lava", 0xF06A18, WAVES},          {"Ice", 0xB4DCF4, ROCK},           {"Cotton", 0xE8E4DC, WEAVE},
    {"Glass", 0xD4ECF4, PANE},          {"Table", 0xA87844, PANEL},        {"Oven", 0x6E7074, PANEL},
    {"Frame", 0, FRAMED_PANE, REPATTERN}, {"Top", 0, RINGS, REPATTERN},    {"Inside", 0, RINGS, REPATTERN},
    {"Coal", 0x26262A, .role = ORE},    {"Gold", 0xF4CC34, .role = ORE},   {"Diamond", 0x70E8EC, .role = ORE},
    {"Iron", 0xD8C0A8, .role = ORE},    {"Browniron", 0x9C6438, .role = ORE}, {"Silver", 0xE4E8F0, .role = ORE},
    {"Ruby", 0xD82C44, .role = ORE},    {"Emerald", 0x34D070, .role = ORE}, {"Moss", 0x58903C, .role = ORE},
    {"Red", 0xB8483A, .role = RECOLOR}, {"Blue", 0x4472C8, .role = RECOLOR}, {"Green", 0x4CA048, .role = RECOLOR},
    {"Grey", 0x8C9094, .role = RECOLOR}, {"Tan", 0xD0B488, .role = RECOLOR}, {"Orange", 0xDC8428, .role = RECOLOR},
    {"Brown", 0x8A5C34, .role = RECOLOR}, {"White", 0xFFFFFF, .role = RECOLOR},
};
// clang-format on

typedef struct Tile {
    Pattern pattern;
    uint32_t color, cap, ore;
    uint64_t seed;
} Tile;

static void apply(Tile *tile, const Word *word) {
    if (!tile->pattern) {
        tile->pattern = word->pattern;
        tile->color = word->color ? word->color : tile->color;
    } else if (word->role == RECOLOR) {
        tile->color = word->color;
    } else if (word->role == CAP) {
        tile->cap = word->color;
    } else if (word->role == ORE) {
        tile->ore = word->color;
    } else if (word->role == REPATTERN && (tile->pattern == BARK || tile->pattern == PANE)) {
        tile->pattern = word->pattern;
    }
}

// A number that ends a word is not part of it.
static Tile tile_for(const char *name) {
    Tile tile = {.color = 0x9A9A9A, .seed = rt_hash(name, strlen(name), 0)};
    for (size_t length; *(name += strspn(name, " _0123456789")); name += length) {
        length = strcspn(name, " _0123456789");
        for (size_t i = 0; i < RT_COUNT(words); i++) {
            if (strlen(words[i].text) == length && rt_equal_ignoring_case(words[i].text, name, length)) {
                apply(&tile, &words[i]);
            }
        }
    }
    return tile;
}

// From -1 to 1, and the same a whole tile away.
static double speckle(const Tile *tile, int x, int y, int layer) {
    uint32_t mixed = (uint32_t)tile->seed + (uint32_t)(x % SIDE + y % SIDE * SIDE + layer * SIDE * SIDE) * 0x9E3779B1U;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6BU;
    mixed = (mixed ^ mixed >> 13) * 0xC2B2AE35U;
    return (mixed >> 8) / (double)(1 << 23) - 1;
}

// How bright a texel is, around 1. y counts from the bottom.
static double shade(const Tile *tile, int x, int y) {
    double grain = speckle(tile, x, y, 0);
    int from_edge = rt_min(rt_min(x, SIDE - 1 - x), rt_min(y, SIDE - 1 - y));
    int brick_x = (x + y / 4 % 2 * 4) % SIDE;
    switch (tile->pattern) {
    case PLAIN:
        return 1;
    case PEBBLES:
        return 1 + 0.22 * speckle(tile, (x + y / 2 % 2) % SIDE / 2, y / 2, 1) + 0.04 * grain;
    case ROCK:
        return 1 + 0.09 * speckle(tile, (x + 3 * (y / 2)) % SIDE / 4, y / 2, 1) + 0.04 * grain;
    case BRICKS:
        return y % 4 == 0 || brick_x % 8 == 0 ? 1.5 : 1 + 0.1 * speckle(tile, brick_x / 8, y / 4, 1) + 0.04 * grain;
    case PLANKS:
        return y % 4 == 0 || x == (y / 4 * 7 + 3) % SIDE ? 0.72 : 1 + 0.06 * speckle(tile, x / 4, y, 1);
    case BARK:
        return 1 + 0.16 * speckle(tile, x, 0, 1) + 0.1 * speckle(tile, x, (y + 3 * x) % SIDE / 4, 2);
    case RINGS:
        return from_edge == 0 ? 1 + 0.1 * grain : 1.7 - 0.25 * (from_edge % 2) + 0.04 * grain;
    case FOLIAGE:
        return grain < -0.55 ? 0.62 : 1 + 0.2 * grain;
    case WAVES:
        return 1 + 0.08 * sin(2 * RT_PI * (y / 4.0 + 0.25 * sin(2 * RT_PI * x / SIDE))) + 0.02 * grain;
    case WEAVE:
        return 1 + 0.05 * ((x + y) % 2) + 0.02 * grain;
    case PANEL:
        return from_edge == 0 ? 0.6
                              : (from_edge == 3 || (from_edge > 3 && (x == 7 || y == 8)) ? 0.72 : 1 + 0.05 * grain);
    case CHECKS:
        return (x / 4 + y / 4) % 2 ? 1 : 0.25;
    default:
        return 1 + 0.09 * grain;
    }
}

// Above 1 it tends to white, rather than past it.
static RtPixel shaded(uint32_t color, double light, uint8_t alpha) {
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        double value = color >> (16 - 8 * i) & 255;
        channels[i] =
            (uint8_t)rt_clamp(light > 1 ? value + (light - 1) * (255 - value / 2) / 1.5 : value * light, 0, 255);
    }
    return (RtPixel){channels[0], channels[1], channels[2], alpha};
}

static RtPixel texel(const Tile *tile, int x, int y) {
    if (tile->pattern == PANE || tile->pattern == FRAMED_PANE) {
        bool framed = tile->pattern == FRAMED_PANE;
        bool edge = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || (framed && (x == 8 || y == 8));
        bool gleam = (y - x == 6 || y - x == 8) && x > 1 && y < SIDE - 2;
        return edge ? shaded(framed ? 0x9C7444 : tile->color, 1, 255) : shaded(tile->color, 1, gleam ? 170 : 60);
    }
    if (tile->cap && y >= SIDE - 4 + speckle(tile, x, 0, 3) * 1.5) {
        return shaded(tile->cap, 1 + 0.09 * speckle(tile, x, y, 0), 255);
    }
    if (tile->ore && speckle(tile, x / 2, y / 2, 4) > 0.6) {
        return shaded(tile->ore, 1 + 0.15 * speckle(tile, x, y, 0), 255);
    }
    return shaded(tile->color, shade(tile, x, y), 255);
}

void rt_tile_texels(const char *name, RtPixel texels[RT_TILE_SIDE][RT_TILE_SIDE]) {
    Tile tile = tile_for(name);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            texels[y][x] = texel(&tile, x, y);
        }
    }
}
