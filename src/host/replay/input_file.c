#include "host/replay/input_file.h"

#include "files/encoding.h"
#include "host/replay/input_syntax.h"
#include "platform/window.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

#define SPACES " \t"
#define LAST_FRAME 2e9

static const char *skip_spaces(const char *text) {
    return text + strspn(text, SPACES);
}

static bool at_end(const char *text) {
    return *text == '\0' || *text == '#';
}

static int word_length(const char *text) {
    return (int)strcspn(text, SPACES "#");
}

// Moves past `words` if the text starts with them, however it spaces them.
static bool take_words(const char **text, const char *words) {
    const char *at = *text;
    while (*words) {
        int length = word_length(words);
        if (word_length(at) != length || strncmp(at, words, (size_t)length) != 0) {
            return false;
        }
        at = skip_spaces(at + length);
        words = skip_spaces(words + length);
    }
    *text = at;
    return true;
}

static bool take_number(const char **text, const RtInputField *field, double *value, RtError *error) {
    int length = word_length(*text);
    char *end;
    *value = strtod(*text, &end);
    if (length == 0 || end != *text + length || !(*value >= field->low && *value <= field->high) ||
        (field->kind == RT_FIELD_WHOLE && *value != floor(*value))) {
        return rt_fail(error, "%s must be a %snumber from %.16g to %.16g, got '%.*s'", field->name,
                       field->kind == RT_FIELD_WHOLE ? "whole " : "", field->low, field->high, length, *text);
    }
    *text = skip_spaces(end);
    return true;
}

static bool take_quoted(const char **text, RtBuffer *value) {
    const char *at = *text;
    if (*at++ != '"') {
        return false;
    }
    for (; *at != '"'; at++) {
        if (*at == '\0') {
            return false;
        }
        const char *escape = at[0] == '\\' && at[1] ? strchr(RT_INPUT_ESCAPES, at[1]) : NULL;
        rt_buffer_append(value, escape ? &RT_INPUT_ESCAPED[escape - RT_INPUT_ESCAPES] : at, 1);
        at += escape != NULL;
    }
    *text = skip_spaces(at + 1);
    return true;
}

static void take_string(const char **text, RtInputFieldKind kind, RtBuffer *value) {
    const char *start = *text;
    if (take_quoted(text, value) && (kind == RT_FIELD_WORD || at_end(*text))) {
        return;
    }
    size_t length = strcspn(start, kind == RT_FIELD_WORD ? SPACES "#" : kind == RT_FIELD_CODE ? "" : "#");
    *text = skip_spaces(start + length);
    while (length > 0 && strchr(SPACES, start[length - 1])) {
        length--;
    }
    value->count = 0;
    rt_buffer_append(value, start, length);
}

typedef struct Draft {
    RtEvent event;
    RtBuffer name, text;
} Draft;

static bool take_field(const char **text, const RtInputField *field, Draft *draft, RtError *error) {
    void *place = (char *)&draft->event + field->offset;
    if (field->kind == RT_FIELD_NUMBER || field->kind == RT_FIELD_WHOLE) {
        return take_number(text, field, place, error);
    }
    RtBuffer *value = place == &draft->event.name ? &draft->name : &draft->text;
    take_string(text, field->kind, value);
    *(const char **)place = rt_buffer_text(value);
    return true;
}

static bool check_names(Draft *draft, RtError *error) {
    const RtEvent *event = &draft->event;
    if (event->kind == RT_EVENT_KEY) {
        rt_array_each (letter, &draft->name) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        return rt_is_key_name(event->name) ||
               rt_fail(error, "no key is named '%s'; names are like w, space, left and left shift", event->name);
    }
    if (event->kind == RT_EVENT_BUTTON) {
        return strcmp(event->name, "left") == 0 || strcmp(event->name, "right") == 0 ||
               strcmp(event->name, "middle") == 0 ||
               rt_fail(error, "BUTTON must be left, right or middle, got '%s'", event->name);
    }
    if (event->kind == RT_EVENT_RECORDING && event->value > RT_RECORDING_VERSION) {
        return rt_fail(error, "this recording has version %g, and needs a newer Reticle", event->value);
    }
    return true;
}

static bool take_fields(const char *text, const RtInputForm *form, Draft *draft, RtError *error) {
    for (const char *usage = form->fields; *usage;) {
        bool optional = *usage == '[';
        const RtInputField *field = rt_input_next_field(&usage);
        if (at_end(text) && !(*text && field->kind == RT_FIELD_CODE)) {
            if (optional) {
                break;
            }
            return rt_fail(error, "%s is missing; write '%s %s'", field->name, form->words, form->fields);
        }
        if (!take_field(&text, field, draft, error)) {
            return false;
        }
    }
    return at_end(text) ? check_names(draft, error)
                        : rt_fail(error, "'%s' is too much; write '%s %s'", text, form->words, form->fields);
}

static bool fail_unknown(const char *text, RtError *error) {
    // List the forms that start with this word or, failing that, every first word.
    RtBuffer similar = {0};
    RtBuffer all = {0};
    const char *previous = "";
    for (const RtInputForm *form = rt_input_forms; form->words; form++) {
        int length = word_length(form->words);
        if (length == word_length(text) && strncmp(form->words, text, (size_t)length) == 0) {
            rt_buffer_printf(&similar, "%s%s", similar.count ? ", " : "", form->words);
        }
        if (strncmp(form->words, previous, (size_t)length) != 0) {
            rt_buffer_printf(&all, "%s%.*s", all.count ? ", " : "", length, form->words);
        }
        previous = form->words;
    }
    rt_fail(error, "'%.80s' is not an event; expected one of: %s", text,
            rt_buffer_text(similar.count ? &similar : &all));
    rt_array_free(&similar);
    rt_array_free(&all);
    return false;
}

bool rt_input_parse_event(const char *line, RtEvents *events, RtError *error) {
    line = skip_spaces(line);
    const RtInputForm *form = rt_input_forms;
    while (form->words && !take_words(&line, form->words)) {
        form++;
    }
    if (!form->words) {
        return fail_unknown(line, error);
    }
    Draft draft = {.event = {.kind = form->kind, .phase = form->phase, .id = RT_FIRST_TOUCH_ID, .text = ""}};
    bool good = take_fields(line, form, &draft, error);
    if (good) {
        rt_events_push(events, draft.event);
    }
    rt_array_free(&draft.name);
    rt_array_free(&draft.text);
    return good;
}

static bool parse_line(const char *line, RtEvents *events, RtError *error) {
    static const RtInputField frame_field = {"FRAME", RT_FIELD_WHOLE, 0, 0, LAST_FRAME};
    line = skip_spaces(line);
    if (at_end(line)) {
        return true;
    }
    double frame;
    if (!take_number(&line, &frame_field, &frame, error) || !rt_input_parse_event(line, events, error)) {
        return false;
    }
    events->items[events->count - 1].frame = (long)frame;
    return true;
}

static int compare_by_frame(const void *a, const void *b) {
    const RtEvent *first = *(const RtEvent *const *)a;
    const RtEvent *second = *(const RtEvent *const *)b;
    if (first->frame != second->frame) {
        return first->frame < second->frame ? -1 : 1;
    }
    return (first > second) - (first < second);
}

// Events of one frame keep their order.
static void sort_by_frame(RtEvents *events) {
    RT_ARRAY(const RtEvent *) order = {0};
    rt_array_each (event, events) {
        *rt_array_push(&order) = event;
    }
    if (order.count > 0) {
        qsort(order.items, order.count, sizeof *order.items, compare_by_frame);
    }
    RtEvents sorted = {0};
    rt_array_each (event, &order) {
        *rt_array_push(&sorted) = **event;
    }
    rt_array_free(&order);
    rt_array_free(events);
    *events = sorted;
}

bool rt_input_parse(const char *name, const char *text, size_t size, RtEvents *events, RtError *error) {
    char *copy = rt_to_plain_text(text, &size);
    rt_warn_of_encoding(name, copy, size);
    char *line = copy;
    bool good =
        strlen(copy) == size || rt_fail(error, "%s:1: this is not text; an input file has one event a line", name);
    for (long number = 1; good && *line; number++) {
        char *end = line + strcspn(line, "\n");
        char *next = end + (*end != '\0');
        *end = '\0';
        good = parse_line(line, events, error) || rt_fail(error, "%s:%ld: %s", name, number, error->message);
        line = next;
    }
    free(copy);
    sort_by_frame(events);
    return good;
}

static void format_number(double value, RtBuffer *text) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value) {
        snprintf(digits, sizeof digits, "%.17g", value);
    }
    rt_buffer_printf(text, " %s", digits);
}

static void format_string(const char *value, RtBuffer *text) {
    if (*value && !strpbrk(value, RT_INPUT_ESCAPED " #")) {
        rt_buffer_printf(text, " %s", value);
        return;
    }
    rt_buffer_printf(text, " \"");
    for (; *value; value++) {
        const char *escaped = strchr(RT_INPUT_ESCAPED, *value);
        if (escaped) {
            rt_buffer_printf(text, "\\%c", RT_INPUT_ESCAPES[escaped - RT_INPUT_ESCAPED]);
        } else {
            rt_buffer_append(text, value, 1);
        }
    }
    rt_buffer_printf(text, "\"");
}

void rt_input_format(const RtEvent *event, RtBuffer *text) {
    const RtInputForm *form = rt_input_forms;
    while (form->kind != event->kind || form->phase != event->phase) {
        if (!(++form)->words) {
            return;
        }
    }
    rt_buffer_printf(text, "%ld %s", event->frame, form->words);
    for (const char *usage = form->fields; *usage;) {
        const RtInputField *field = rt_input_next_field(&usage);
        const void *place = (const char *)event + field->offset;
        if (field->kind == RT_FIELD_NUMBER || field->kind == RT_FIELD_WHOLE) {
            format_number(*(const double *)place, text);
        } else {
            const char *value = *(const char *const *)place;
            format_string(value ? value : "", text);
        }
    }
    rt_buffer_printf(text, "\n");
}
