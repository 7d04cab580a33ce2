#include "input/parameters.h"

#include "base/numbers.h"

#include <ctype.h>
#include <stdio.h>

enum {
    LONGEST_TEXT = 65536 // bytes
};

const char *rt_parameter_kind_name(RtParameterKind kind) {
    static const char *const names[] = {"number", "integer", "boolean", "text", "color", "action", "watch"};
    return names[kind];
}

static size_t length_within(const char *text, size_t limit) {
    const char *end = memchr(text, '\0', limit);
    return end ? (size_t)(end - text) : limit;
}

// `trimmed` starts as zeros.
static void trim(const char *text, char trimmed[RT_LONGEST_LABEL + 1]) {
    while (isspace((unsigned char)*text)) {
        text++;
    }
    size_t length = length_within(text, RT_LONGEST_LABEL);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        length--;
    }
    memcpy(trimmed, text, length);
}

// Codea's rule: "Pass 1" sets Pass_1, and "3D" sets _D. `identifier` starts as zeros.
static void make_identifier(const char *label, char *identifier) {
    for (size_t i = 0; label[i]; i++) {
        unsigned char byte = (unsigned char)label[i];
        bool allowed = byte >= 0x80 || isalpha(byte) || (i > 0 && isdigit(byte));
        identifier[i] = (char)(allowed ? byte : '_');
    }
}

static RtParameter *find_by_name(const RtParameterList *list, const char *name) {
    rt_array_each (parameter, &list->all) {
        if (strcmp(parameter->name, name) == 0) {
            return parameter;
        }
    }
    return NULL;
}

RtParameter *rt_parameter_find(const RtParameterList *list, const char *name) {
    RtParameter *named = find_by_name(list, name);
    rt_array_each (parameter, &list->all) {
        if (!named && strcmp(parameter->label, name) == 0) {
            return parameter;
        }
    }
    return named;
}

// Buttons labelled "+" and "-" become "_" and "__2".
static void choose_name(const RtParameterList *list, RtParameter *parameter) {
    char *name = parameter->name;
    make_identifier(parameter->label, name);
    size_t stem = strlen(name);
    for (int number = 2; find_by_name(list, name); number++) {
        snprintf(name + stem, sizeof parameter->name - stem, "_%d", number);
    }
}

static RtParameter *find_replaced(const RtParameterList *list, const RtParameter *fresh) {
    rt_array_each (old, &list->all) {
        if (*fresh->global ? strcmp(old->global, fresh->global) == 0
                           : old->kind == fresh->kind && strcmp(old->label, fresh->label) == 0) {
            return old;
        }
    }
    return NULL;
}

static void release(RtParameter *parameter) {
    free(parameter->value.text);
    free(parameter->initial.text);
}

RtParameter *rt_parameter_add(RtParameterList *list, RtParameterKind kind, const char *label) {
    RtParameter fresh = {kind};
    trim(label, fresh.label);
    if (kind != RT_PARAMETER_ACTION && kind != RT_PARAMETER_WATCH) {
        make_identifier(fresh.label, fresh.global);
    }
    RtParameter *place = find_replaced(list, &fresh);
    if (place) {
        fresh.id = place->id;
        memcpy(fresh.name, place->name, sizeof fresh.name);
        release(place);
    } else if (list->all.count < RT_MOST_PARAMETERS) {
        fresh.id = ++list->last_id;
        if (kind != RT_PARAMETER_WATCH) {
            choose_name(list, &fresh);
        }
        place = rt_array_push(&list->all);
    } else {
        return NULL;
    }
    *place = fresh;
    list->version++;
    return place;
}

void rt_parameter_remove(RtParameterList *list, RtParameter *parameter) {
    size_t index = (size_t)(parameter - list->all.items);
    release(parameter);
    rt_array_remove(&list->all, index);
    list->version++;
}

void rt_parameter_remove_all(RtParameterList *list) {
    rt_array_each (parameter, &list->all) {
        release(parameter);
    }
    rt_array_free(&list->all);
    list->version++;
}

bool rt_parameter_values_equal(RtParameterValue a, RtParameterValue b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is meant, for NaN too
    return memcmp(a.numbers, b.numbers, sizeof a.numbers) == 0 &&
           (a.text && b.text ? strncmp(a.text, b.text, LONGEST_TEXT) == 0 : a.text == b.text);
}

static void copy_value(RtParameterValue *to, RtParameterValue from) {
    from.text = from.text ? rt_copy(from.text, length_within(from.text, LONGEST_TEXT)) : NULL;
    free(to->text);
    *to = from;
}

void rt_parameter_store(RtParameterList *list, RtParameter *parameter, RtParameterValue value) {
    if (!rt_parameter_values_equal(parameter->value, value)) {
        copy_value(&parameter->value, value);
        list->version++;
    }
}

void rt_parameter_mark_initial(RtParameter *parameter) {
    copy_value(&parameter->initial, parameter->value);
}

// Reads up to four finite numbers and returns how many there were, or 0 if there is anything else.
static int parse_numbers(const char *text, double numbers[4]) {
    int count = 0;
    for (char *end; *(text += strspn(text, " \t,")); text = end) {
        double number = strtod(text, &end);
        if (end == text || !isfinite(number) || count == 4) {
            return 0;
        }
        numbers[count++] = number;
    }
    return count;
}

bool rt_parameter_parse(RtParameterKind kind, const char *text, RtParameterValue *value, RtError *error) {
    *value = (RtParameterValue){0};
    switch (kind) {
    case RT_PARAMETER_NUMBER:
    case RT_PARAMETER_INTEGER:
        return parse_numbers(text, value->numbers) == 1 || rt_fail(error, "'%s' is not a number", text);
    case RT_PARAMETER_BOOLEAN:
        value->numbers[0] = strcmp(text, "true") == 0;
        return value->numbers[0] || strcmp(text, "false") == 0 || rt_fail(error, "'%s' is not true or false", text);
    case RT_PARAMETER_COLOR:
        value->numbers[3] = 255;
        return parse_numbers(text, value->numbers) >= 3 || rt_fail(error, "'%s' is not a colour, R G B [A]", text);
    case RT_PARAMETER_TEXT:
        value->text = (char *)text;
        return true;
    case RT_PARAMETER_ACTION:
        return true;
    case RT_PARAMETER_WATCH:
        break;
    }
    return rt_fail(error, "a watch cannot be set");
}
