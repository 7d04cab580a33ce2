// What a recording carries beside input: the readings of its runs, and edits to their code.
#include "host/replay/recording.h"

#include <ctype.h>

// Any bytes, as printable ASCII with %XX for the rest.
static char *encode(const char *bytes, size_t size) {
    RtBuffer text = {0};
    rt_buffer_append(&text, "", 0);
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        const char escape[] = {'%', "0123456789ABCDEF"[byte / 16], "0123456789ABCDEF"[byte % 16]};
        bool plain = byte == '\n' || (byte >= ' ' && byte <= '~' && byte != '%');
        rt_buffer_append(&text, plain ? &bytes[i] : escape, plain ? 1 : sizeof escape);
    }
    return text.items;
}

static RtBuffer decode(const char *text) {
    RtBuffer bytes = {0};
    rt_buffer_append(&bytes, "", 0);
    for (; *text; text++) {
        char byte = *text;
        if (byte == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            byte = (char)strtol((const char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        rt_buffer_append(&bytes, &byte, 1);
    }
    return bytes;
}

static void write_encoded(RtRecording *recording, RtEvent event, const char *name, const char *bytes, size_t size) {
    char *encoded_name = encode(name, strlen(name));
    char *encoded_bytes = encode(bytes, size);
    event.name = encoded_name;
    event.text = encoded_bytes;
    rt_recording_write(recording, event);
    free(encoded_name);
    free(encoded_bytes);
}

void rt_recording_write_reading(void *context, const RtReading *reading) {
    RtRecording *recording = context;
    if (recording->file && *reading->topic != '.') {
        RtEvent event = {.kind = RT_EVENT_READING, .id = recording->run, .x = reading->moment, .y = reading->ordinal};
        write_encoded(recording, event, reading->topic, reading->bytes, reading->size);
    }
}

void rt_recording_fill_journal(const RtRecording *recording, int run, RtJournal *journal) {
    rt_array_each (event, &recording->script) {
        if (event->kind != RT_EVENT_READING || event->id != run) {
            continue;
        }
        RtBuffer topic = decode(event->name);
        RtBuffer value = decode(event->text);
        if (*topic.items != '.') { // a local topic may name any file
            rt_journal_insert(
                journal, &(RtReading){topic.items, (uint32_t)event->x, (uint32_t)event->y, value.items, value.count});
        }
        rt_array_free(&topic);
        rt_array_free(&value);
    }
}

static bool has_source(const RtTab *tab, const char *source, size_t size) {
    return tab->size == size && memcmp(tab->source, source, size) == 0;
}

void rt_recording_write_edit(RtRecording *recording, const RtTabs *before, const RtTabs *after, size_t count) {
    bool written = false;
    for (size_t i = 0; recording->file && i < count; i++) {
        const RtTab *tab = &after->items[i];
        const RtTab *old = rt_find_chunk(before, tab->chunk_name);
        if (old && !has_source(old, tab->source, tab->size)) {
            write_encoded(recording, (RtEvent){RT_EVENT_EDIT, RT_BEGAN}, tab->chunk_name, old->source, old->size);
            write_encoded(recording, (RtEvent){RT_EVENT_EDIT, RT_MOVING}, tab->chunk_name, tab->source, tab->size);
            written = true;
        }
    }
    if (written) {
        rt_recording_write(recording, (RtEvent){RT_EVENT_EDIT, RT_ENDED});
    }
}

static const RtTab *tab_of(const RtEvent *edit, const RtTabs *tabs) {
    RtBuffer name = decode(edit->name);
    const RtTab *tab = rt_find_chunk(tabs, name.items);
    rt_array_free(&name);
    return tab;
}

void rt_recording_apply_edit(const RtEvent *edit, RtTabs *tabs) {
    RtTab *tab = (RtTab *)tab_of(edit, tabs);
    if (tab) {
        RtBuffer source = decode(edit->text);
        free(tab->source);
        tab->source = source.items;
        tab->size = source.count;
    }
}

static bool edits_lead_to(const RtRecording *recording, const RtTabs *tabs) {
    RtMap seen = {0};
    bool matches = true;
    for (size_t i = recording->script.count; matches && i-- > 0;) {
        const RtEvent *event = &recording->script.items[i];
        if (event->kind == RT_EVENT_EDIT && event->phase == RT_MOVING) {
            const RtTab *tab = tab_of(event, tabs);
            RtBuffer source = decode(event->text);
            matches = tab && (rt_map_get(&seen, (uintptr_t)tab) || has_source(tab, source.items, source.count));
            rt_map_set(&seen, (uintptr_t)tab, &seen);
            rt_array_free(&source);
        }
    }
    rt_map_free(&seen, NULL);
    return matches;
}

void rt_recording_match_edits(RtRecording *recording, const RtTabs *tabs) {
    if (!edits_lead_to(recording, tabs)) {
        rt_array_each (event, &recording->script) {
            event->phase = event->kind == RT_EVENT_EDIT ? RT_CANCELLED : event->phase;
        }
    }
}

void rt_recording_undo_edits(const RtRecording *recording, RtTabs *tabs) {
    for (size_t i = recording->script.count; i-- > recording->played;) {
        const RtEvent *event = &recording->script.items[i];
        if (event->kind == RT_EVENT_EDIT && event->phase == RT_BEGAN) {
            rt_recording_apply_edit(event, tabs);
        }
    }
}

bool rt_recording_has_edits_left(const RtRecording *recording) {
    for (size_t i = recording->played; i < recording->script.count; i++) {
        if (recording->script.items[i].kind == RT_EVENT_EDIT && recording->script.items[i].phase == RT_ENDED) {
            return true;
        }
    }
    return false;
}
