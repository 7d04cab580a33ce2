#include "gfx/text/shaper.h"

#include "base/numbers.h"
#include "gfx/text/borrowed.h"
#include "gfx/text/pairs.h"
#include "gfx/text/unicode.h"

#include <fribidi.h>
#include <hb.h>

enum {
    FIRST_RIGHT_TO_LEFT = 0x590,
    LONGEST_BORROWED_WORD = 32, // characters
    TAB_POINTS = 28
};

// Characters that are shaped together.
typedef struct RtGlyphRun {
    size_t start, end;
    RtCharacterClass class;
} RtGlyphRun;

void rt_shaper_free(RtShaper *shaper) {
    rt_array_free(&shaper->characters);
    rt_array_free(&shaper->classes);
    rt_array_free(&shaper->runs);
    hb_buffer_destroy(shaper->buffer);
    shaper->buffer = NULL;
}

static void find_directions(RtShaper *shaper) {
    const uint32_t *characters = shaper->characters.items;
    int count = (int)shaper->characters.count;
    FriBidiCharType *types = rt_alloc(count, sizeof *types);
    FriBidiBracketType *brackets = rt_alloc(count, sizeof *brackets);
    FriBidiLevel *levels = rt_alloc(count, sizeof *levels);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(characters, count, types);
    fribidi_get_bracket_types(characters, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)) {
        for (int i = 0; i < count; i++) {
            shaper->classes.items[i].level = levels[i];
        }
    }
    free(types);
    free(brackets);
    free(levels);
}

// Spaces, digits and punctuation take the script of what comes before them.
static hb_script_t script_of(uint32_t character, hb_script_t before) {
    if (character < 0x80) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z' ? HB_SCRIPT_LATIN : before;
    }
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ? before : script;
}

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

void rt_shaper_classify(RtShaper *shaper, RtFont *font) {
    size_t count = shaper->characters.count;
    rt_array_reserve(&shaper->classes, count);
    shaper->classes.count = count;
    hb_script_t script = HB_SCRIPT_LATIN;
    bool needs_directions = false;
    for (size_t i = 0; i < count;) {
        uint32_t *cluster = &shaper->characters.items[i];
        bool ascii = cluster[0] < RT_ASCII_COUNT && (i + 1 == count || cluster[1] < RT_ASCII_COUNT);
        size_t length = ascii ? 1 : rt_cluster_length(cluster, count - i);
        bool emoji = !ascii && rt_is_emoji(cluster, length);
        const RtFace *face = is_control(*cluster) ? NULL : rt_font_face(font, cluster, emoji);
        if (face && !ascii) {
            face = rt_font_face_or_borrowed(font, face, cluster, length, emoji);
        }
        script = script_of(*cluster, script);
        needs_directions |= *cluster >= FIRST_RIGHT_TO_LEFT;
        for (size_t part = 0; part < length; part++) {
            shaper->classes.items[i++] = (RtCharacterClass){face, script, .starts_cluster = part == 0};
        }
    }
    if (needs_directions) {
        find_directions(shaper);
    }
}

static void find_runs(RtShaper *shaper, size_t start, size_t end) {
    shaper->runs.count = 0;
    RtGlyphRun *run = NULL;
    for (size_t i = start; i < end; i++) {
        RtCharacterClass class = shaper->classes.items[i];
        if (!run || class.face != run->class.face || class.script != run->class.script ||
            (class.level != run->class.level && class.starts_cluster)) {
            run = rt_array_push(&shaper->runs);
            *run = (RtGlyphRun){.start = i, .class = class};
        }
        run->end = i + 1;
    }
}

static void reverse_runs(RtGlyphRun *runs, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        RtGlyphRun first = runs[i];
        runs[i] = runs[count - 1 - i];
        runs[count - 1 - i] = first;
    }
}

// From the deepest level outward, each stretch of runs at that level or deeper is reversed.
static void order_left_to_right(RtGlyphRun *runs, size_t count) {
    int deepest = 0;
    for (size_t i = 0; i < count; i++) {
        deepest = rt_max(deepest, runs[i].class.level);
    }
    for (int level = deepest; level > 0; level--) {
        size_t start = 0;
        for (size_t i = 0; i <= count; i++) {
            if (i == count || runs[i].class.level < level) {
                reverse_runs(runs + start, i - start);
                start = i + 1;
            }
        }
    }
}

// A tab becomes a glyph with no face, so that wrapping knows its width. Other control characters take no room.
static double place_tabs(const RtShaper *shaper, const RtGlyphRun *run, double pen, RtShapedGlyphs *glyphs) {
    for (size_t i = run->start; i < run->end; i++) {
        if (shaper->characters.items[i] == '\t') {
            double stop = (floor(pen / TAB_POINTS) + 1) * TAB_POINTS;
            *rt_array_push(glyphs) = (RtShapedGlyph){.character = i, .x = (float)pen, .advance = (float)(stop - pen)};
            pen = stop;
        }
    }
    return pen;
}

static double place_pairs(const RtShaper *shaper, const RtGlyphRun *run, double unit, double pen,
                          RtShapedGlyphs *glyphs) {
    const RtPairs *pairs = run->class.face->pairs;
    const uint32_t *characters = shaper->characters.items;
    for (size_t i = run->start; i < run->end; i++) {
        RtLetter letter = pairs->letters[characters[i]];
        double advance = (i + 1 < run->end ? pairs->steps[characters[i]][characters[i + 1]] : letter.advance) * unit;
        *rt_array_push(glyphs) = (RtShapedGlyph){run->class.face, letter.glyph, i, (float)pen, 0, (float)advance};
        pen += advance;
    }
    return pen;
}

// The browser shapes what one borrowed glyph holds, so it holds as much of a word as fits. Returns where it ends.
static size_t borrow_word(const RtShaper *shaper, const RtGlyphRun *run, RtShapedGlyph *glyph) {
    const uint32_t *characters = shaper->characters.items;
    size_t start = glyph->character, end = start;
    do {
        size_t next = end + rt_cluster_length(characters + end, run->end - end);
        float advance;
        uint32_t index = rt_borrow_glyph(glyph->face->style, characters + start, next - start, &advance);
        if (end > start && advance > RT_WIDEST_BORROWED) {
            break;
        }
        glyph->index = index;
        glyph->advance = advance;
        end = next;
    } while (end < run->end && end - start < LONGEST_BORROWED_WORD &&
             !rt_may_wrap_between(characters[end - 1], characters[end]));
    return end;
}

static double place_borrowed(const RtShaper *shaper, const RtGlyphRun *run, double font_size, double pen,
                             RtShapedGlyphs *glyphs) {
    size_t first = glyphs->count;
    double width = 0;
    for (size_t start = run->start; start < run->end;) {
        RtShapedGlyph glyph = {.face = run->class.face, .character = (uint32_t)start, .x = (float)width};
        start = borrow_word(shaper, run, &glyph);
        glyph.advance *= (float)font_size;
        width += glyph.advance;
        *rt_array_push(glyphs) = glyph;
    }
    for (RtShapedGlyph *glyph = glyphs->items + first; glyph < glyphs->items + glyphs->count; glyph++) {
        glyph->x = (float)(pen + (run->class.level % 2 ? width - glyph->x - glyph->advance : glyph->x));
    }
    return pen + width;
}

static double shape_run(RtShaper *shaper, const RtGlyphRun *run, double font_size, double pen, RtShapedGlyphs *glyphs) {
    const RtFace *face = run->class.face;
    if (!face->file) {
        return place_borrowed(shaper, run, font_size, pen, glyphs);
    }
    double y_unit = font_size * face->size / face->units_per_em;
    double x_unit = y_unit * face->stretch;
    if (run->class.level % 2 == 0 &&
        rt_pairs_cover(face->pairs, face->shaper, shaper->characters.items + run->start, run->end - run->start)) {
        return place_pairs(shaper, run, x_unit, pen, glyphs);
    }

    hb_buffer_t *buffer = shaper->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, shaper->characters.items, (int)shaper->characters.count, run->start,
                             (int)(run->end - run->start));
    hb_buffer_set_direction(buffer, run->class.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run->class.script);
    hb_shape(face->shaper, buffer, NULL, 0);

    unsigned count = 0;
    const hb_glyph_info_t *shaped = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        *rt_array_push(glyphs) = (RtShapedGlyph){
            .face = face,
            .index = shaped[i].codepoint,
            .character = shaped[i].cluster,
            .x = (float)(pen + places[i].x_offset * x_unit),
            .y = (float)(places[i].y_offset * y_unit),
            .advance = (float)(places[i].x_advance * x_unit),
        };
        pen += places[i].x_advance * x_unit;
    }
    return pen;
}

double rt_shaper_shape(RtShaper *shaper, size_t start, size_t end, double font_size, RtShapedGlyphs *glyphs) {
    if (!shaper->buffer) {
        shaper->buffer = hb_buffer_create();
    }
    find_runs(shaper, start, end);
    order_left_to_right(shaper->runs.items, shaper->runs.count);
    double pen = 0;
    rt_array_each (run, &shaper->runs) {
        pen = run->class.face ? shape_run(shaper, run, font_size, pen, glyphs) : place_tabs(shaper, run, pen, glyphs);
    }
    return pen;
}
