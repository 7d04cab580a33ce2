#include "base/journal.h"

#include <errno.h>
#include <stdio.h>

#define WRITE_TOPIC "write" // empty if it succeeded, otherwise errno and the message

typedef struct Version {
    uint64_t place;
    size_t start, size; // in the journal's values
} Version;

typedef struct Topic {
    char *name;
    RT_ARRAY(Version) versions;
    uint64_t next_place; // of its next reading, if that comes in the same moment as the last
} Topic;

static uint64_t place_at(uint32_t moment, uint32_t ordinal) {
    return (uint64_t)moment << 32 | ordinal;
}

static uint64_t hash_of(const char *name) {
    return rt_hash(name, strlen(name), 0);
}

static Topic *topic_named(RtJournal *journal, const char *name) {
    Topic *topic = rt_map_get(&journal->topics, hash_of(name));
    if (!topic) {
        topic = rt_new(Topic);
        topic->name = rt_strdup(name);
        rt_map_set(&journal->topics, hash_of(name), topic);
        journal->bytes += sizeof *topic + strlen(name);
    }
    return topic;
}

static void free_topic(void *value) {
    Topic *topic = value;
    rt_array_free(&topic->versions);
    free(topic->name);
    free(topic);
}

void rt_journal_free(RtJournal *journal) {
    rt_map_free(&journal->topics, free_topic);
    rt_array_free(&journal->values);
    *journal = (RtJournal){0};
}

static RtReading reading_of(const RtJournal *journal, const Topic *topic, const Version *version) {
    return (RtReading){topic->name, (uint32_t)(version->place >> 32), (uint32_t)version->place,
                       journal->values.items + version->start, version->size};
}

static void keep(RtJournal *journal, Topic *topic, uint64_t place, const void *bytes, size_t size) {
    const Version *last = topic->versions.count ? &topic->versions.items[topic->versions.count - 1] : NULL;
    if (last && (place <= last->place ||
                 (last->size == size && memcmp(journal->values.items + last->start, bytes, size) == 0))) {
        return;
    }
    Version version = {place, journal->values.count, size};
    *rt_array_push(&topic->versions) = version;
    rt_buffer_append(&journal->values, bytes, size);
    rt_buffer_append(&journal->values, "", 1);
    journal->bytes += sizeof version + size + 1;
    if (journal->listener) {
        RtReading reading = reading_of(journal, topic, &version);
        journal->listener(journal->listener_context, &reading);
    }
}

void rt_journal_insert(RtJournal *journal, const RtReading *reading) {
    keep(journal, topic_named(journal, reading->topic), place_at(reading->moment, reading->ordinal), reading->bytes,
         reading->size);
}

void rt_journal_visit(const RtJournal *journal, RtReadingVisitor visit, void *context) {
    for (size_t i = 0; i < journal->topics.capacity; i++) {
        const Topic *topic = journal->topics.slots[i].value;
        for (size_t k = 0; topic && k < topic->versions.count; k++) {
            RtReading reading = reading_of(journal, topic, &topic->versions.items[k]);
            visit(context, &reading);
        }
    }
}

static uint64_t take_place(const RtJournal *journal, Topic *topic) {
    uint64_t first = place_at(journal->moment, 0);
    uint64_t place = topic->next_place > first ? topic->next_place : first;
    topic->next_place = place + 1;
    return place;
}

void rt_journal_note(RtJournal *journal, const char *topic, const void *bytes, size_t size) {
    if (journal && journal->depth == 0 && journal->bytes < journal->limit) {
        int code = errno;
        Topic *own = topic_named(journal, topic);
        keep(journal, own, take_place(journal, own), bytes, size);
        errno = code;
    }
}

// The last version that is not after `place`, or else the first.
static const Version *version_at(const Topic *topic, uint64_t place) {
    size_t low = 0;
    for (size_t high = topic->versions.count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(topic->versions.items[middle].place <= place ? &low : &high) = middle;
    }
    return &topic->versions.items[low];
}

const char *rt_journal_recall(RtJournal *journal, const char *topic, size_t *size) {
    if (!rt_journal_repeats(journal) || (*topic == '.' && journal->code_differs)) {
        return NULL;
    }
    const Topic *known = rt_map_get(&journal->source->topics, hash_of(topic));
    if (!known || known->versions.count == 0) {
        return NULL;
    }
    Topic *own = topic_named(journal, topic);
    uint64_t place = take_place(journal, own);
    RtReading reading = reading_of(journal->source, known, version_at(known, place));
    keep(journal, own, place, reading.bytes, reading.size);
    if (size) {
        *size = reading.size;
    }
    return reading.bytes;
}

double rt_journal_number(RtJournal *journal, const char *topic, double real) {
    const char *recalled = rt_journal_recall(journal, topic, NULL);
    if (journal && !recalled) {
        char digits[32];
        rt_journal_note(journal, topic, digits, (size_t)snprintf(digits, sizeof digits, "%.17g", real));
    }
    return recalled ? strtod(recalled, NULL) : real;
}

bool rt_journal_begin_write(RtJournal *journal) {
    if (journal && !journal->source) {
        journal->depth++;
    }
    return !rt_journal_repeats(journal);
}

bool rt_journal_end_write(RtJournal *journal, bool written, RtError *error) {
    if (rt_journal_repeats(journal)) {
        const char *failure = rt_journal_recall(journal, WRITE_TOPIC, NULL);
        if (!failure || !*failure) {
            return true;
        }
        char *message;
        int code = (int)strtol(failure, &message, 10);
        rt_fail(error, "%s", message + (*message == ' '));
        errno = code;
        return false;
    }
    if (journal) {
        int code = errno;
        char *failure = written ? rt_strdup("") : rt_format("%d %s", code, error ? error->message : "");
        journal->depth--;
        rt_journal_note(journal, WRITE_TOPIC, failure, strlen(failure));
        free(failure);
        errno = code;
    }
    return written;
}
