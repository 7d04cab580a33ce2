// Tables that choose a list of steps by the words of a name. An entry is keys, a colon, and steps:
//
//     gem jewel* @planet+rock: color #40A0F0; poly 0 60 50 100 100 60 50 0 *1.3 *0.7
//         oval 30 60 45 75 #FFFFFF80
//
// A key is a word, which its plural matches too; a word's start, with *; a word of the pack, with @; or several that
// must all be there, with +. One that starts with _ matches no name. A step is a verb with numbers, colours and a text,
// and ends at a semicolon or with its line. A colour is #RRGGBB, #RRGGBBAA, or a shade of the main one: *1 or *0.5/AA.
// Lines that start with # are comments.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define RT_MOST_STEP_NUMBERS 32

// In lower case, each between spaces. Those of the pack start with @.
typedef struct RtWords {
    char text[640];
} RtWords;

// "blackSmoke04", "Black Smoke 04" and "BLACK_SMOKE_04" have the same three words.
RtWords rt_words_of(const char *pack, const char *item);
// `key` is as in a table: "gem", "explo*" or "@planet+block".
bool rt_words_match(const RtWords *words, const char *key);

// Where the next step of an entry starts. NULL has no steps.
typedef const char *RtRecipe;

// The first entry that the words match, in the embedded file `table`; or NULL.
RtRecipe rt_recipe_find(const char *table, const RtWords *words);
// The first entry that has this very key.
RtRecipe rt_recipe_named(const char *table, const char *key);

typedef struct RtStepColor {
    uint32_t rgba;   // 0xRRGGBBAA
    bool is_shade;   // of the main colour: only the alpha of `rgba` counts
    float lightness; // of a shade: 0 is black, 1 the main colour, and 2 white
} RtStepColor;

// What a step does not give is zero.
typedef struct RtStep {
    char verb[24], text[32];
    float numbers[RT_MOST_STEP_NUMBERS];
    RtStepColor colors[3];
    int number_count, color_count;
} RtStep;

// False after the last step.
bool rt_recipe_next(RtRecipe *recipe, RtStep *step);

// Red, green, blue and alpha from 0 to 1. `main` is 0xRRGGBBAA.
void rt_step_color(RtStepColor color, uint32_t main, float channels[4]);
