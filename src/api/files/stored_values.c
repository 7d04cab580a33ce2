#include "api/files/stored_values.h"

static const char *const stores[] = {
    [RT_STORE_LOCAL] = "local", [RT_STORE_PROJECT] = "project", [RT_STORE_GLOBAL] = "global", [RT_STORE_INFO] = "info"};

// A value is one of these letters, and then its text.
static const char letters[] = {[RT_VALUE_NONE] = '-',
                               [RT_VALUE_BOOLEAN] = 'b',
                               [RT_VALUE_INTEGER] = 'i',
                               [RT_VALUE_NUMBER] = 'n',
                               [RT_VALUE_STRING] = 's'};

bool rt_recall_stored_value(RtJournal *journal, RtStoreKind store, const char *key, RtStoredValue *value) {
    if (!rt_journal_repeats(journal)) {
        return false;
    }
    size_t size;
    char *topic = rt_format("%s:%s", stores[store], key);
    const char *text = rt_journal_recall(journal, topic, &size);
    const char *letter = text ? memchr(letters, *text, sizeof letters) : NULL;
    free(topic);
    if (letter) {
        *value = (RtStoredValue){(RtStoredKind)(letter - letters), strtoll(text + 1, NULL, 10), strtod(text + 1, NULL),
                                 text + 1, size - 1};
    }
    return letter != NULL;
}

void rt_note_stored_value(RtJournal *journal, RtStoreKind store, const char *key, RtStoredValue value) {
    if (!journal) {
        return;
    }
    RtBuffer text = {0};
    rt_buffer_append(&text, &letters[value.kind], 1);
    if (value.kind == RT_VALUE_STRING) {
        rt_buffer_append(&text, value.bytes, value.size);
    } else if (value.kind == RT_VALUE_NUMBER) {
        rt_buffer_printf(&text, "%.17g", value.number);
    } else if (value.kind != RT_VALUE_NONE) {
        rt_buffer_printf(&text, "%lld", (long long)value.integer);
    }
    char *topic = rt_format("%s:%s", stores[store], key);
    rt_journal_note(journal, topic, text.items, text.count);
    free(topic);
    rt_array_free(&text);
}

// Keys are kept with a NUL after each.
bool rt_recall_stored_keys(RtJournal *journal, RtStoreKind store, RtStrings *keys) {
    size_t size;
    const char *text = rt_journal_recall(journal, stores[store], &size);
    for (size_t at = 0; text && at < size; at += strlen(text + at) + 1) {
        *rt_array_push(keys) = rt_strdup(text + at);
    }
    return text != NULL;
}

void rt_note_stored_keys(RtJournal *journal, RtStoreKind store, const RtStrings *keys) {
    RtBuffer text = {0};
    rt_array_each (key, keys) {
        rt_buffer_append(&text, *key, strlen(*key) + 1);
    }
    rt_journal_note(journal, stores[store], rt_buffer_text(&text), text.count);
    rt_array_free(&text);
}
