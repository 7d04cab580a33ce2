#include "gfx/text/names.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

// The Liberation fonts have the letter widths of Helvetica, Arial, Times and Courier.
static const RtStandIn sans = {"Liberation Sans", "sans-serif", {400}, 1};
static const RtStandIn arial = {"Liberation Sans", "sans-serif", {400}, 1, .keeps_line = true};
static const RtStandIn times = {"Liberation Serif", "serif", {400}, 1, .keeps_line = true};
static const RtStandIn serif = {"Liberation Serif", "serif", {400}, 1};
static const RtStandIn courier = {"Liberation Mono", "monospace", {400}, 1};
static const RtStandIn wide_sans = {"DejaVu Sans", "sans-serif", {400}, 1};
static const RtStandIn wide_serif = {"Liberation Serif", "serif", {400}, 1.09f};
static const RtStandIn code = {"DejaVu Sans Mono", "monospace", {400}, 1};
static const RtStandIn poster = {"Liberation Sans", "sans-serif", {900, .condensed = true}, 1};
static const RtStandIn signpost = {"Liberation Sans", "sans-serif", {900, .condensed = true}, 0.84f};
static const RtStandIn interface = {"Inter", "sans-serif", {400}, 0.96f};
static const RtStandIn humanist = {"Cabin", "sans-serif", {400}, 1};
static const RtStandIn geometric = {"League Spartan", "sans-serif", {500}, 1.05f};
static const RtStandIn rounded = {"Quicksand", "sans-serif", {700}, 1};
static const RtStandIn slab = {"Roboto Slab", "serif", {400}, 1};
static const RtStandIn engraved = {"Cabin", "sans-serif", {400}, 1.16f, .small_caps = true};
static const RtStandIn handwriting = {"Comic Neue", "sans-serif", {700}, 1};
static const RtStandIn marker = {"Comic Neue", "sans-serif", {700}, 0.9f};
static const RtStandIn script = {"Dancing Script", "serif", {400}, 1.1f};

// The first of these words that a name contains decides.
static const struct {
    const char *word;
    const RtStandIn *stand_in;
} stand_ins[] = {
    {"courier", &courier},
    {"menlo", &code},
    {"mona", &code},
    {"mono", &code},
    {"consol", &code},
    {"sourcecode", &code},
    {"systemfont", &interface},
    {"sanfrancisco", &interface},
    {"sfpro", &interface},
    {"avenir", &interface},
    {"verdana", &wide_sans},
    {"rounded", &rounded},
    {"arial", &arial},
    {"futura", &geometric},
    {"gillsans", &humanist},
    {"optima", &humanist},
    {"trebuchet", &humanist},
    {"myriad", &humanist},
    {"sourcesans", &humanist},
    {"impact", &poster},
    {"dincond", &signpost},
    {"copperplate", &engraved},
    {"typewriter", &slab},
    {"rockwell", &slab},
    {"clarendon", &slab},
    {"markerfelt", &marker},
    {"noteworthy", &marker},
    {"chalk", &handwriting},
    {"bradley", &handwriting},
    {"comic", &handwriting},
    {"papyrus", &handwriting},
    {"zapfino", &script},
    {"snell", &script},
    {"savoye", &script},
    {"party", &script},
    {"georgia", &wide_serif},
    {"palatino", &wide_serif},
    {"charter", &wide_serif},
    {"iowan", &wide_serif},
    {"didot", &wide_serif},
    {"times", &times},
    {"baskerville", &serif},
    {"cochin", &serif},
    {"hoefler", &serif},
    {"bodoni", &serif},
    {"academy", &serif},
    {"sans", &sans},
    {"serif", &serif},
};

// A word comes before any that it starts or ends with.
static const struct {
    const char *word;
    RtFontStyle style;
} style_words[] = {
    {"ultralight", {200}},
    {"extralight", {200}},
    {"semibold", {600}},
    {"demibold", {600}},
    {"extrabold", {800}},
    {"ultrabold", {800}},
    {"thin", {100}},
    {"light", {300}},
    {"medium", {500}},
    {"bold", {700}},
    {"heavy", {800}},
    {"black", {900}},
    {"italic", {.italic = true}},
    {"oblique", {.italic = true}},
    {"condensed", {.condensed = true}},
    {"narrow", {.condensed = true}},
    {"regular"},
    {"roman"},
    {"book"},
    {"mt"},
    {"ps"},
};

typedef struct Letters {
    char text[128];
} Letters;

static Letters lower_case_letters(const char *name) {
    Letters letters = {0};
    for (size_t count = 0; *name && count < sizeof letters.text - 1; name++) {
        unsigned char byte = (unsigned char)*name;
        if (byte >= 0x80 || isalnum(byte)) {
            letters.text[count++] = (char)tolower(byte);
        }
    }
    return letters;
}

// Applies the style word that `text` starts with and returns its length, or returns 0.
static size_t take_style_word(const char *text, RtFontStyle *style) {
    for (size_t i = 0; i < RT_COUNT(style_words); i++) {
        size_t length = strlen(style_words[i].word);
        if (strncmp(text, style_words[i].word, length) == 0) {
            RtFontStyle asked = style_words[i].style;
            style->weight = asked.weight ? asked.weight : style->weight;
            style->italic |= asked.italic;
            style->condensed |= asked.condensed;
            return length;
        }
    }
    return 0;
}

bool rt_font_name_has_family(const char *name, const char *family, RtFontStyle *style) {
    Letters whole = lower_case_letters(name);
    Letters start = lower_case_letters(family);
    size_t length = strlen(start.text);
    if (length == 0 || strncmp(whole.text, start.text, length) != 0) {
        return false;
    }
    RtFontStyle asked = *style;
    for (const char *rest = whole.text + length; *rest; rest += length) {
        length = take_style_word(rest, &asked);
        if (length == 0) {
            return false;
        }
    }
    *style = asked;
    return true;
}

const RtStandIn *rt_font_stand_in(const char *name, RtFontStyle *style) {
    Letters letters = lower_case_letters(name);
    const RtStandIn *stand_in = &sans;
    for (size_t i = 0; i < RT_COUNT(stand_ins); i++) {
        if (strstr(letters.text, stand_ins[i].word)) {
            stand_in = stand_ins[i].stand_in;
            break;
        }
    }
    *style = stand_in->style;
    for (const char *rest = letters.text; *rest;) {
        size_t length = take_style_word(rest, style);
        rest += length ? length : 1;
    }
    return stand_in;
}

const char *rt_font_stand_in_word(size_t index) {
    return index < RT_COUNT(stand_ins) ? stand_ins[index].word : NULL;
}
