#include "project/saves/values.h"

#include "files/encoding.h"
#include "files/paths.h"

#include <inttypes.h>

// How Codea writes booleans in Data.plist.
#define TRUE_TEXT "§"
#define FALSE_TEXT "§§"
// The tags and indentation around an entry.
#define ENTRY_BYTES 48

// XML cannot hold a byte that is not UTF-8, so stores have always written its character in Windows-1252.
char *rt_values_key(const char *key) {
    static const uint16_t from_0x80[] = {0x20AC, '?',    0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                         0x2C6,  0x2030, 0x160,  0x2039, 0x152,  '?',    0x17D,  '?',
                                         '?',    0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                         0x2DC,  0x2122, 0x161,  0x203A, 0x153,  '?',    0x17E,  0x178};
    size_t size = strlen(key);
    char *plain = rt_to_plain_text(key, &size);
    if (rt_is_utf8(plain, size)) {
        return plain;
    }
    RtBuffer text = {0};
    for (size_t at = 0; at < size; at++) {
        size_t valid = rt_utf8_length(plain + at, size - at);
        rt_buffer_append(&text, plain + at, valid);
        at += valid;
        if (at == size) {
            break;
        }
        int code = (unsigned char)plain[at];
        code = code < 0xA0 ? from_0x80[code - 0x80] : code;
        if (code < 0x80) {
            rt_buffer_printf(&text, "%c", code);
        } else if (code < 0x800) {
            rt_buffer_printf(&text, "%c%c", 0xC0 | code >> 6, 0x80 | (code & 0x3F));
        } else {
            rt_buffer_printf(&text, "%c%c%c", 0xE0 | code >> 12, 0x80 | (code >> 6 & 0x3F), 0x80 | (code & 0x3F));
        }
    }
    free(plain);
    return text.items;
}

// Where `key` is in the map, or would go. Entries are never removed, so keys of one hash can lie side by side.
static uint64_t position_of(const RtValues *values, const char *key) {
    uint64_t position = rt_path_hash(key);
    for (const RtValueEntry *entry; (entry = rt_map_get(&values->by_key, position)) && strcmp(entry->key, key) != 0;) {
        position++;
    }
    return position;
}

const RtValueEntry *rt_values_find(const RtValues *values, const char *key) {
    return rt_map_get(&values->by_key, position_of(values, key));
}

static RtStoredValue value_of(plist_t node) {
    RtStoredValue value = {0};
    uint64_t number = 0;
    switch (plist_get_node_type(node)) {
    case PLIST_BOOLEAN:
        return (RtStoredValue){RT_VALUE_BOOLEAN, .integer = plist_bool_val_is_true(node)};
    case PLIST_UINT:
        plist_get_uint_val(node, &number);
        return (RtStoredValue){RT_VALUE_INTEGER, .integer = (int64_t)number};
    case PLIST_REAL:
        plist_get_real_val(node, &value.number);
        value.kind = RT_VALUE_NUMBER;
        return value;
    case PLIST_DATA:
        value.bytes = plist_get_data_ptr(node, &number);
        return (RtStoredValue){RT_VALUE_STRING, .bytes = value.bytes ? value.bytes : "", .size = (size_t)number};
    case PLIST_STRING:
        value.bytes = rt_plist_string(node);
        if (strcmp(value.bytes, TRUE_TEXT) == 0 || strcmp(value.bytes, FALSE_TEXT) == 0) {
            return (RtStoredValue){RT_VALUE_BOOLEAN, .integer = strcmp(value.bytes, TRUE_TEXT) == 0};
        }
        return (RtStoredValue){RT_VALUE_STRING, .bytes = value.bytes, .size = strlen(value.bytes)};
    default:
        return value;
    }
}

RtStoredValue rt_values_get(const RtValues *values, const char *key) {
    const RtValueEntry *entry = rt_values_find(values, key);
    return value_of(entry ? entry->node : NULL);
}

static plist_t string_node(RtStoredValue value) {
    char *text = rt_copy(value.bytes, value.size);
    bool fits_in_xml = rt_is_utf8(text, value.size) && strcmp(text, TRUE_TEXT) != 0 && strcmp(text, FALSE_TEXT) != 0;
    for (size_t i = 0; fits_in_xml && i < value.size; i++) {
        fits_in_xml = (unsigned char)text[i] >= ' ' || text[i] == '\n' || text[i] == '\t';
    }
    plist_t node = fits_in_xml ? plist_new_string(text) : plist_new_data(text, value.size);
    free(text);
    return node;
}

static plist_t node_of(const RtValues *values, RtStoredValue value) {
    switch (value.kind) {
    case RT_VALUE_BOOLEAN:
        return values->textual_booleans ? plist_new_string(value.integer ? TRUE_TEXT : FALSE_TEXT)
                                        : plist_new_bool(value.integer != 0);
    case RT_VALUE_INTEGER:
        return rt_plist_new_integer(value.integer);
    case RT_VALUE_NUMBER:
        return plist_new_real(value.number);
    case RT_VALUE_STRING:
        return string_node(value);
    default:
        return NULL;
    }
}

static size_t bytes_of(const RtValueEntry *entry) {
    return entry->node ? ENTRY_BYTES + strlen(entry->key) + value_of(entry->node).size : 0;
}

static void set_node(RtValues *values, const char *key, plist_t node, bool changed) {
    uint64_t position = position_of(values, key);
    RtValueEntry *entry = rt_map_get(&values->by_key, position);
    if (!entry) {
        entry = rt_new(RtValueEntry);
        entry->key = rt_strdup(key);
        rt_map_set(&values->by_key, position, entry);
        *rt_array_push(&values->entries) = entry;
    }
    values->bytes -= bytes_of(entry);
    plist_free(entry->node);
    entry->node = node;
    entry->changed = changed;
    values->bytes += bytes_of(entry);
}

void rt_values_set(RtValues *values, const char *key, RtStoredValue value) {
    set_node(values, key, node_of(values, value), true);
}

bool rt_stored_values_equal(RtStoredValue a, RtStoredValue b) {
    return a.kind == b.kind && a.integer == b.integer && a.number == b.number && a.size == b.size &&
           (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

static void free_entry(void *item) {
    RtValueEntry *entry = item;
    plist_free(entry->node);
    free(entry->key);
    free(entry);
}

void rt_values_clear(RtValues *values) {
    rt_map_free(&values->by_key, free_entry);
    rt_array_free(&values->entries);
    values->bytes = 0;
}

void rt_values_import(RtValues *values, plist_t dictionary) {
    plist_dict_iter entries = NULL;
    plist_dict_new_iter(dictionary, &entries);
    for (;;) {
        char *key = NULL;
        plist_t node = NULL;
        plist_dict_next_item(dictionary, entries, &key, &node);
        if (!node) {
            break;
        }
        set_node(values, key, plist_copy(node), false);
        free(key);
    }
    free(entries);
}

plist_t rt_values_export(const RtValues *values) {
    plist_t dictionary = plist_new_dict();
    rt_array_each (entry, &values->entries) {
        if ((*entry)->node) {
            plist_dict_set_item(dictionary, (*entry)->key, plist_copy((*entry)->node));
        }
    }
    return dictionary;
}

// A record is a line with the kind, the value's 64 bits or its length, and the key's length; then the key, any string,
// and a line feed.
void rt_journal_add(RtBuffer *journal, const char *key, RtStoredValue value) {
    uint64_t bits = value.kind == RT_VALUE_STRING ? value.size : (uint64_t)value.integer;
    if (value.kind == RT_VALUE_NUMBER) {
        memcpy(&bits, &value.number, sizeof bits);
    }
    rt_buffer_printf(journal, "%d %" PRIx64 " %zx\n%s", (int)value.kind, bits, strlen(key), key);
    rt_buffer_append(journal, value.size ? value.bytes : "", value.size);
    rt_buffer_append(journal, "\n", 1);
}

size_t rt_journal_apply(RtValues *values, const char *bytes, size_t size) {
    for (size_t done = 0;;) {
        char *at;
        uint64_t kind = strtoull(bytes + done, &at, 16);
        uint64_t bits = strtoull(at, &at, 16);
        uint64_t key_size = strtoull(at, &at, 16);
        uint64_t string_size = kind == RT_VALUE_STRING ? bits : 0;
        size_t left = size - (size_t)(at - bytes);
        if (*at != '\n' || kind > RT_VALUE_STRING || key_size > left || string_size > left ||
            key_size + string_size + 2 > left || at[1 + key_size + string_size] != '\n') {
            return done;
        }
        RtStoredValue value = {(RtStoredKind)kind, (int64_t)bits, .bytes = at + 1 + key_size,
                               .size = (size_t)string_size};
        memcpy(&value.number, &bits, sizeof bits);
        char *key = rt_copy(at + 1, (size_t)key_size);
        rt_values_set(values, key, value);
        free(key);
        done = (size_t)(at - bytes) + (size_t)(key_size + string_size) + 2;
    }
}
