// libplist refuses XML with a bare & or a stray tag, which real projects have, so XML is read here.
#include "project/plist.h"

#include "files/encoding.h"
#include "platform/file.h"
#include "project/plist_weight.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

#define DEEPEST 32

typedef struct Reader {
    const char *at;
    bool ended; // the text ran out, or nests too deeply
} Reader;

typedef struct Tag {
    char name[12]; // with the slash of a closing tag
    bool empty;    // <dict/>
} Tag;

static bool is_tag(const Tag *tag, const char *name) {
    return strcasecmp(tag->name, name) == 0;
}

static bool skip_past(Reader *reader, const char *text) {
    const char *found = strstr(reader->at, text);
    reader->at = found ? found + strlen(text) : reader->at + strlen(reader->at);
    reader->ended |= !found;
    return !reader->ended;
}

static bool next_tag(Reader *reader, Tag *tag) {
    while (skip_past(reader, "<") && rt_starts_with(reader->at, "!--")) {
        skip_past(reader, "-->");
    }
    const char *name = reader->at;
    size_t length = *name == '/';
    while (isalpha((unsigned char)name[length]) && length + 1 < sizeof tag->name) {
        length++;
    }
    *tag = (Tag){0};
    memcpy(tag->name, name, length);
    if (!skip_past(reader, ">")) {
        return false;
    }
    tag->empty = reader->at[-2] == '/';
    return true;
}

// Returns the length of the entity at `text`, or 0 for an ampersand that starts none.
static size_t append_entity(RtBuffer *buffer, const char *text) {
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}};
    for (size_t i = 0; i < RT_COUNT(entities); i++) {
        if (rt_starts_with(text, entities[i][0])) {
            rt_buffer_append(buffer, entities[i][1], 1);
            return strlen(entities[i][0]);
        }
    }
    if (text[1] != '#') {
        return 0;
    }
    char *end;
    unsigned long code = text[2] == 'x' ? strtoul(text + 3, &end, 16) : strtoul(text + 2, &end, 10);
    if (*end != ';' || code == 0 || code > 0x10FFFF) {
        return 0;
    }
    utf8proc_uint8_t bytes[4];
    rt_buffer_append(buffer, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)code, bytes));
    return (size_t)(end + 1 - text);
}

// Markup of other kinds, such as <b> in a description, is part of the text.
static bool ends_text(const char *text) {
    static const char *const tags[] = {"</string", "</key",  "</integer", "</real",   "</date", "</data",
                                       "</array",  "</dict", "<key>",     "<string>", "<array>"};
    for (size_t i = 0; *text == '<' && i < RT_COUNT(tags); i++) {
        if (strncasecmp(text, tags[i], strlen(tags[i])) == 0) {
            return true;
        }
    }
    return !*text;
}

// Stops before the closing tag.
static char *read_text(Reader *reader, const Tag *tag) {
    RtBuffer text = {0};
    rt_buffer_append(&text, "", 0);
    while (!tag->empty && !ends_text(reader->at)) {
        if (rt_starts_with(reader->at, "<![CDATA[")) {
            const char *start = reader->at + strlen("<![CDATA[");
            if (skip_past(reader, "]]>")) {
                rt_buffer_append(&text, start, (size_t)(reader->at - start) - strlen("]]>"));
            }
            continue;
        }
        size_t length = *reader->at == '&' ? append_entity(&text, reader->at) : 0;
        rt_buffer_append(&text, reader->at, length == 0);
        reader->at += length ? length : 1;
    }
    reader->ended |= !*reader->at;
    return text.items;
}

static plist_t read_scalar(Reader *reader, const Tag *tag) {
    char *text = read_text(reader, tag);
    plist_t node = NULL;
    if (is_tag(tag, "integer")) {
        node = plist_new_uint((uint64_t)strtoll(text, NULL, 10));
    } else if (is_tag(tag, "real")) {
        node = plist_new_real(strtod(text, NULL));
    } else if (is_tag(tag, "string")) {
        node = plist_new_string(text);
    } else if (!strchr(text, '<')) { // libplist decodes dates and base 64
        char *xml = rt_format("<plist><%s>%s</%s></plist>", tag->name, text, tag->name);
        plist_from_xml(xml, (uint32_t)strlen(xml), &node);
        free(xml);
    }
    free(text);
    return node;
}

static plist_t read_value(Reader *reader, const Tag *tag, int depth);

static plist_t read_array(Reader *reader, bool empty, int depth) {
    plist_t array = plist_new_array();
    const char *before = reader->at;
    for (Tag tag; !empty && next_tag(reader, &tag) && !is_tag(&tag, "/array"); before = reader->at) {
        if (is_tag(&tag, "key") || is_tag(&tag, "/dict")) {
            reader->at = before; // the array was never closed
            break;
        }
        plist_t item = read_value(reader, &tag, depth + 1);
        if (item) {
            plist_array_append_item(array, item);
        }
    }
    return array;
}

static plist_t read_dictionary(Reader *reader, bool empty, int depth) {
    plist_t dictionary = plist_new_dict();
    char *key = NULL;
    for (Tag tag; !empty && next_tag(reader, &tag) && !is_tag(&tag, "/dict") && !is_tag(&tag, "/plist");) {
        plist_t value = read_value(reader, &tag, depth + 1);
        if (value && key) {
            plist_dict_set_item(dictionary, key, value);
        } else {
            plist_free(value);
        }
        if (value || is_tag(&tag, "key")) {
            free(key);
            key = value ? NULL : read_text(reader, &tag);
        }
    }
    free(key);
    return dictionary;
}

// NULL for a tag that starts no value, and for a value that the text ends in.
static plist_t read_value(Reader *reader, const Tag *tag, int depth) {
    plist_t node = NULL;
    if (depth > DEEPEST) {
        reader->ended = true;
    } else if (is_tag(tag, "dict")) {
        node = read_dictionary(reader, tag->empty, depth);
    } else if (is_tag(tag, "array")) {
        node = read_array(reader, tag->empty, depth);
    } else if (is_tag(tag, "true") || is_tag(tag, "false")) {
        node = plist_new_bool(is_tag(tag, "true"));
    } else if (is_tag(tag, "string") || is_tag(tag, "integer") || is_tag(tag, "real") || is_tag(tag, "date") ||
               is_tag(tag, "data")) {
        node = read_scalar(reader, tag);
    }
    if (reader->ended) {
        plist_free(node);
        return NULL;
    }
    return node;
}

static plist_t parse_xml(const char *bytes, size_t size, bool *cut_short) {
    char *text = rt_to_plain_text(bytes, &size);
    Reader reader = {.at = text};
    plist_t root = NULL;
    for (Tag tag; !root && next_tag(&reader, &tag);) {
        root = is_tag(&tag, "dict") ? read_dictionary(&reader, tag.empty, 0) : NULL;
    }
    *cut_short = reader.ended;
    free(text);
    return root;
}

plist_t rt_plist_parse(const char *bytes, size_t size, bool *cut_short, RtError *error) {
    plist_t root = NULL;
    bool binary = plist_is_binary(bytes, (uint32_t)size);
    *cut_short = false;
    if (size > RT_LARGEST_PLIST) {
        rt_fail(error, "it is over the limit of 64 MB for a property list");
        return NULL;
    }
    if (!binary) {
        root = parse_xml(bytes, size, cut_short);
    } else if (rt_binary_plist_fits(bytes, size, RT_LARGEST_PLIST, DEEPEST)) {
        plist_from_bin(bytes, (uint32_t)size, &root);
    }
    if (plist_get_node_type(root) != PLIST_DICT) {
        rt_fail(error, "%s", binary ? "it is a damaged binary property list" : "it holds no property list");
        plist_free(root);
        return NULL;
    }
    return root;
}

plist_t rt_plist_read(const char *path) {
    size_t size;
    bool cut_short;
    char *bytes = rt_file_read(path, &size, NULL);
    plist_t root = bytes ? rt_plist_parse(bytes, size, &cut_short, NULL) : NULL;
    free(bytes);
    return root;
}

char *rt_plist_write(plist_t root, size_t *size) {
    char *xml = NULL;
    uint32_t length = 0;
    plist_to_xml(root, &xml, &length);
    // A string from a binary list may hold NUL bytes, which libplist copies and XML cannot have.
    *size = 0;
    for (uint32_t i = 0; i < length; i++) {
        xml[*size] = xml[i];
        *size += xml[i] != '\0';
    }
    return xml;
}

const char *rt_plist_string(plist_t node) {
    return plist_get_node_type(node) == PLIST_STRING ? plist_get_string_ptr(node, NULL) : NULL;
}

void rt_plist_get_strings(plist_t dictionary, const char *key, RtStrings *strings) {
    plist_t array = plist_dict_get_item(dictionary, key);
    for (uint32_t i = 0; i < plist_array_get_size(array); i++) {
        const char *text = rt_plist_string(plist_array_get_item(array, i));
        if (text) {
            *rt_array_push(strings) = rt_strdup(text);
        }
    }
}

void rt_plist_set_strings(plist_t dictionary, const char *key, const RtStrings *strings) {
    plist_t array = plist_new_array();
    rt_array_each (text, strings) {
        plist_array_append_item(array, plist_new_string(*text));
    }
    plist_dict_set_item(dictionary, key, array);
}
