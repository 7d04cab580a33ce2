#include "project/plist.h"

#include "files/encoding.h"
#include "platform/file.h"
#include "project/plist_size.h"

#include <ctype.h>

#define DEEPEST_BINARY 32
#define DEEPEST_XML 256
#define NO_BREAK_SPACE "\xC2\xA0"

static bool starts_entity(const char *text) {
    static const char *const names[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    for (size_t i = 0; i < RT_COUNT(names); i++) {
        if (rt_starts_with(text, names[i])) {
            return true;
        }
    }
    return text[1] == '#' && isalnum((unsigned char)text[2]) &&
           text[2 + strspn(text + 2, "x0123456789abcdefABCDEF")] == ';';
}

// Codea writes what the author typed into a <string> without escaping it. Appends one string's text as XML, and returns
// where it ends.
static const char *escape_string(const char *text, RtBuffer *xml) {
    while (*text && !rt_starts_with(text, "</string")) {
        const char *section_end = rt_starts_with(text, "<![CDATA[") ? strstr(text, "]]>") : NULL;
        size_t length = section_end                         ? (size_t)(section_end - text)
                        : rt_starts_with(text, "<![CDATA[") ? strlen(text)
                                                            : 1 + strcspn(text + 1, "&<");
        bool is_bare = *text == '&' ? !starts_entity(text) : *text == '<' && !section_end;
        rt_buffer_printf(xml, "%s", !is_bare ? "" : *text == '&' ? "&amp;" : "&lt;");
        rt_buffer_append(xml, text + is_bare, length - is_bare);
        text += length;
    }
    return text;
}

// libplist frees and copies by recursion, so it must never be given deep nesting. This errs on the deep side: after a
// comment or an attribute, which could hide a closing tag, none counts.
static bool nests_too_deeply(const char *xml) {
    int depth = 0;
    bool plain = true;
    for (const char *tag = xml; depth <= DEEPEST_XML && (tag = strchr(tag, '<')); tag++) {
        if (rt_starts_with(tag, "<array") || rt_starts_with(tag, "<dict")) {
            depth += !rt_starts_with(tag, "<array/>") && !rt_starts_with(tag, "<dict/>");
        } else if (rt_starts_with(tag, "</array>") || rt_starts_with(tag, "</dict>")) {
            depth -= plain && depth > 0;
        }
        plain &= depth == 0 || tag[1 + strcspn(tag + 1, "<>!?\"")] == '>';
    }
    return depth > DEEPEST_XML;
}

// Text that was copied from a web page has no-break spaces. They count only in the keys that a program saved.
static void append_markup(const char *text, const char *end, RtBuffer *xml) {
    bool keeps_spaces = false;
    for (; text < end; text++) {
        if (*text == '<') {
            keeps_spaces =
                rt_starts_with(text, "<key>") && !rt_starts_with(text, "<key>Buffer" NO_BREAK_SPACE "Order<");
        }
        bool is_mended = !keeps_spaces && *text == *NO_BREAK_SPACE && rt_starts_with(text, NO_BREAK_SPACE);
        rt_buffer_append(xml, is_mended ? " " : text, 1);
        text += is_mended;
    }
}

static plist_t decode_xml(const char *bytes, size_t size) {
    char *text = rt_to_plain_text(bytes, &size);
    RtBuffer xml = {0};
    const char *at = text;
    for (const char *string; (string = strstr(at, "<string>"));) {
        string += strlen("<string>");
        append_markup(at, string, &xml);
        at = escape_string(string, &xml);
    }
    append_markup(at, at + strlen(at), &xml);
    plist_t root = NULL;
    if (xml.count > 0 && !nests_too_deeply(xml.items)) {
        plist_from_xml(xml.items, (uint32_t)xml.count, &root);
    }
    rt_array_free(&xml);
    free(text);
    return root;
}

plist_t rt_plist_decode(const char *bytes, size_t size, RtError *error) {
    if (size > RT_LARGEST_PLIST) {
        rt_fail(error, "it is over the limit of 64 MB for a property list");
        return NULL;
    }
    plist_t root = NULL;
    bool binary = plist_is_binary(bytes, (uint32_t)size);
    if (!binary) {
        root = decode_xml(bytes, size);
    } else if (rt_binary_plist_fits(bytes, size, RT_LARGEST_PLIST, DEEPEST_BINARY)) {
        plist_from_bin(bytes, (uint32_t)size, &root);
    }
    if (plist_get_node_type(root) != PLIST_DICT) {
        rt_fail(error, "%s",
                binary ? "it is a damaged binary property list"
                       : "it ends too soon, or is not a well-formed property list");
        plist_free(root);
        return NULL;
    }
    return root;
}

plist_t rt_plist_read(const char *path) {
    size_t size;
    char *bytes = rt_file_read(path, &size, NULL);
    plist_t root = bytes ? rt_plist_decode(bytes, size, NULL) : NULL;
    free(bytes);
    return root;
}

plist_t rt_plist_new_integer(int64_t value) {
#ifdef PLIST_UINT // a macro since libplist 2.3, which tells signed integers from unsigned
    return plist_new_int(value);
#else
    return plist_new_uint((uint64_t)value);
#endif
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
