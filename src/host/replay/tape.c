#include "host/replay/tape.h"

#include <float.h>
#include <limits.h>
#include <math.h>

static const size_t flag_fields[] = {offsetof(RtAction, requested), offsetof(RtAction, paused),
                                     offsetof(RtAction, failed), offsetof(RtAction, cleared_screen),
                                     offsetof(RtAction, read_screen)};

// An event starts with a mask that has two bits for each number, for how it is stored, and then one for each string.
static const size_t number_fields[] = {offsetof(RtEvent, x),    offsetof(RtEvent, y),  offsetof(RtEvent, z),
                                       offsetof(RtEvent, dx),   offsetof(RtEvent, dy), offsetof(RtEvent, id),
                                       offsetof(RtEvent, value)};
enum {
    AS_ZERO,
    AS_FLOAT,
    AS_DOUBLE,
    HAS_NAME = 1 << 14,
    HAS_TEXT = 1 << 15,
};

RtTabs rt_tabs_copy(const RtTabs *tabs) {
    RtTabs copy = {0};
    rt_array_each (tab, tabs) {
        *rt_array_push(&copy) = (RtTab){rt_strdup(tab->name),  rt_strdup(tab->chunk_name),      rt_strdup(tab->path),
                                        rt_strdup(tab->label), rt_copy(tab->source, tab->size), tab->size};
    }
    return copy;
}

RtTape *rt_tape_create(const RtBeginning *beginning) {
    RtTape *tape = rt_new(RtTape);
    *tape =
        (RtTape){.beginning = *beginning, .journal.limit = (size_t)RT_TAPE_LIMIT << 20, .last_repeatable = LONG_MAX};
    tape->beginning.tabs = rt_tabs_copy(&beginning->tabs);
    tape->beginning.parameters = rt_parameters_copy_kept(beginning->parameters);
    tape->beginning.working_folder = rt_strdup(beginning->working_folder);
    return tape;
}

void rt_tape_destroy(RtTape *tape) {
    if (!tape) {
        return;
    }
    rt_array_each (edit, &tape->edits) {
        rt_tabs_free(&edit->sources);
        rt_strings_free(&edit->paths);
    }
    rt_array_free(&tape->edits);
    rt_array_free(&tape->actions);
    rt_journal_free(&tape->journal);
    rt_tabs_free(&tape->beginning.tabs);
    rt_parameters_free_kept(tape->beginning.parameters);
    free(tape->beginning.working_folder);
    free(tape);
}

#define PUT(buffer, value) rt_buffer_append(buffer, &(value), sizeof(value))
#define TAKE(at, value) (memcpy(&(value), *(at), sizeof(value)), *(at) += sizeof(value))

static void put_event(RtBuffer *packed, const RtEvent *event) {
    uint8_t head[] = {(uint8_t)event->kind, (uint8_t)event->phase};
    uint16_t mask = (event->name ? HAS_NAME : 0) | (event->text ? HAS_TEXT : 0);
    PUT(packed, head);
    size_t mask_place = packed->count;
    PUT(packed, mask);
    for (size_t i = 0; i < RT_COUNT(number_fields); i++) {
        double number = *(const double *)((const char *)event + number_fields[i]);
        float single = fabs(number) <= FLT_MAX ? (float)number : 0;
        if (single != number) {
            mask |= AS_DOUBLE << 2 * i;
            PUT(packed, number);
        } else if (number != 0 || signbit(number)) {
            mask |= AS_FLOAT << 2 * i;
            PUT(packed, single);
        }
    }
    memcpy(packed->items + mask_place, &mask, sizeof mask);
    if (event->name) {
        rt_buffer_append(packed, event->name, strlen(event->name) + 1);
    }
    if (event->text) {
        rt_buffer_append(packed, event->text, strlen(event->text) + 1);
    }
}

static const char *take_string(const char **at) {
    const char *string = *at;
    *at += strlen(string) + 1;
    return string;
}

static void take_event(const char **at, RtEvent *event) {
    uint8_t head[2];
    uint16_t mask;
    TAKE(at, head);
    TAKE(at, mask);
    *event = (RtEvent){(RtEventKind)head[0], (RtPhase)head[1]};
    for (size_t i = 0; i < RT_COUNT(number_fields); i++) {
        double *number = (double *)((char *)event + number_fields[i]);
        float single;
        if ((mask >> 2 * i & 3) == AS_DOUBLE) {
            TAKE(at, *number);
        } else if ((mask >> 2 * i & 3) == AS_FLOAT) {
            TAKE(at, single);
            *number = single;
        }
    }
    event->name = mask & HAS_NAME ? take_string(at) : NULL;
    event->text = mask & HAS_TEXT ? take_string(at) : NULL;
}

static void put_edit(RtTape *tape, const RtEdit *edit) {
    size_t index = tape->edits.count;
    RtEdit copy = {rt_tabs_copy(&edit->sources), edit->tab_count, edit->order_chosen};
    rt_array_each (source, &edit->sources) {
        tape->edit_bytes += source->size;
    }
    rt_array_each (path, &edit->paths) {
        *rt_array_push(&copy.paths) = rt_strdup(*path);
        tape->edit_bytes += strlen(*path);
    }
    *rt_array_push(&tape->edits) = copy;
    tape->edit_bytes += sizeof copy;
    PUT(&tape->actions, index);
}

bool rt_tape_append(RtTape *tape, const RtAction *action) {
    if (tape->full) {
        return true;
    }
    uint8_t head[] = {(uint8_t)action->kind, 0};
    for (size_t i = 0; i < RT_COUNT(flag_fields); i++) {
        head[1] |= *(const bool *)((const char *)action + flag_fields[i]) << i;
    }
    PUT(&tape->actions, head);
    if (action->kind == RT_ACTION_FRAME) {
        PUT(&tape->actions, action->delta_time);
        PUT(&tape->actions, action->fingerprint);
        tape->frames++;
    } else if (action->kind == RT_ACTION_EVENT) {
        put_event(&tape->actions, &action->event);
    } else if (action->kind >= RT_ACTION_RELOAD) {
        put_edit(tape, action->edit);
    }
    tape->full = (tape->actions.count + tape->edit_bytes + tape->journal.bytes) >> 20 >= RT_TAPE_LIMIT;
    tape->journal.limit = tape->full ? 0 : tape->journal.limit;
    return !tape->full;
}

bool rt_tape_read(const RtTape *tape, size_t *position, RtAction *action) {
    if (*position >= tape->actions.count) {
        return false;
    }
    const char *at = tape->actions.items + *position;
    uint8_t head[2];
    TAKE(&at, head);
    *action = (RtAction){(RtActionKind)head[0]};
    for (size_t i = 0; i < RT_COUNT(flag_fields); i++) {
        *(bool *)((char *)action + flag_fields[i]) = head[1] >> i & 1;
    }
    if (action->kind == RT_ACTION_FRAME) {
        TAKE(&at, action->delta_time);
        TAKE(&at, action->fingerprint);
    } else if (action->kind == RT_ACTION_EVENT) {
        take_event(&at, &action->event);
    } else if (action->kind >= RT_ACTION_RELOAD) {
        size_t index;
        TAKE(&at, index);
        action->edit = &tape->edits.items[index];
    }
    *position = (size_t)(at - tape->actions.items);
    return true;
}

bool *rt_tape_frames_to_draw(const RtTape *tape, long last) {
    bool *drawn = rt_alloc((size_t)last + 2, sizeof *drawn);
    long since = 0; // the picture is made of the frames from this one on; earlier ones are marked already
    long frame = 0;
    RtAction action;
    for (size_t position = 0; frame < last && rt_tape_read(tape, &position, &action);) {
        if (action.kind != RT_ACTION_FRAME) {
            continue;
        }
        frame++;
        if (action.read_screen) {
            memset(drawn + since, true, (size_t)(frame - since + 1));
        }
        since = action.read_screen || action.cleared_screen ? frame : since;
    }
    memset(drawn + since, true, (size_t)(last - since + 1));
    return drawn;
}
