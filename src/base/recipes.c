#include "base/recipes.h"

#include "base/embedded.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool starts_word(const unsigned char *at) {
    return !isalnum(at[-1]) || !isdigit(at[-1]) != !isdigit(at[0]) || (islower(at[-1]) && isupper(at[0]));
}

static void add_words(RtWords *words, const char *name, const char *separator) {
    size_t length = strlen(words->text);
    for (const char *at = name; *at && length + strlen(separator) + 2 < sizeof words->text; at++) {
        if (isalnum((unsigned char)*at)) {
            if (at == name || starts_word((const unsigned char *)at)) {
                memcpy(words->text + length, separator, strlen(separator) + 1);
                length += strlen(separator);
            }
            words->text[length++] = (char)tolower((unsigned char)*at);
        }
    }
}

RtWords rt_words_of(const char *pack, const char *item) {
    RtWords words = {0};
    add_words(&words, item, " ");
    add_words(&words, pack, " @");
    words.text[strlen(words.text)] = ' ';
    return words;
}

// A plural counts too.
static bool has_word(const RtWords *words, const char *word, size_t length) {
    bool is_prefix = word[length - 1] == '*';
    length -= is_prefix;
    for (const char *at = words->text; (at = strchr(at, ' '));) {
        if (strncmp(++at, word, length) == 0 &&
            (is_prefix || at[length] == ' ' || (length > 2 && strncmp(at + length, "s ", 2) == 0))) {
            return true;
        }
    }
    return false;
}

bool rt_words_match(const RtWords *words, const char *key) {
    size_t length = strcspn(key, "+ :");
    return has_word(words, key, length) && (key[length] != '+' || rt_words_match(words, key + length + 1));
}

// By `words`, or if that is NULL by `name`.
static RtRecipe find(const char *table, const RtWords *words, const char *name) {
    for (const char *line = rt_embedded_find(table)->text; *line; line = strchr(line, '\n') + 1) {
        for (const char *key = line; !strchr("#: \n", *key); key += *key == ' ') {
            size_t length = strcspn(key, " :");
            if (words ? rt_words_match(words, key) : strlen(name) == length && strncmp(key, name, length) == 0) {
                return strchr(key, ':') + 1;
            }
            key += length;
        }
    }
    return NULL;
}

RtRecipe rt_recipe_find(const char *table, const RtWords *words) {
    return find(table, words, NULL);
}

RtRecipe rt_recipe_named(const char *table, const char *key) {
    return find(table, NULL, key);
}

static RtStepColor read_color(const char *token) {
    char *end;
    if (*token == '*') {
        float lightness = strtof(token + 1, &end);
        return (RtStepColor){*end == '/' ? (uint32_t)strtoul(end + 1, NULL, 16) : 0xFF, true, lightness};
    }
    uint32_t digits = (uint32_t)strtoul(token + 1, &end, 16);
    return (RtStepColor){end - token > 7 ? digits : digits << 8 | 0xFF};
}

static void read_token(const char *token, int length, RtStep *step) {
    if (!*step->verb) {
        snprintf(step->verb, sizeof step->verb, "%.*s", length, token);
    } else if (strchr("#*", *token) && step->color_count < (int)(sizeof step->colors / sizeof *step->colors)) {
        step->colors[step->color_count++] = read_color(token);
    } else if (strchr("-0123456789", *token) && step->number_count < RT_MOST_STEP_NUMBERS) {
        step->numbers[step->number_count++] = strtof(token, NULL);
    } else {
        snprintf(step->text, sizeof step->text, "%.*s", length, token);
    }
}

bool rt_recipe_next(RtRecipe *recipe, RtStep *step) {
    *step = (RtStep){0};
    const char *at = *recipe;
    while (at && (*at == ' ' || *at == ';' || (*at == '\n' && at[1] == ' '))) {
        at++;
    }
    for (; at && *at != ';' && *at != '\n'; at += strspn(at, " ")) {
        int length = (int)strcspn(at, " ;\n");
        read_token(at, length, step);
        at += length;
    }
    *recipe = at;
    return *step->verb;
}

void rt_step_color(RtStepColor color, uint32_t main, float channels[4]) {
    float lightness = color.is_shade ? color.lightness : 1;
    for (int i = 0; i < 3; i++) {
        float value = (float)((color.is_shade ? main : color.rgba) >> (24 - 8 * i) & 0xFF) / 255;
        channels[i] = lightness > 1 ? value + (1 - value) * (lightness - 1) : value * lightness;
    }
    channels[3] = (float)(color.rgba & 0xFF) / 255;
}
