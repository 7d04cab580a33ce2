#include "files/names.h"

#include "files/encoding.h"
#include "platform/file.h"

#include <ctype.h>
#include <utf8proc.h>

static int compare_start(const char *a, const char *b, size_t length) {
    int order = 0;
    for (size_t i = 0; i < length && order == 0 && (a[i] || b[i]); i++) {
        order = tolower((unsigned char)a[i]) - tolower((unsigned char)b[i]);
    }
    return order;
}

int rt_name_compare(const char *a, const char *b) {
    return compare_start(a, b, SIZE_MAX);
}

const char *rt_name_extension(const char *path) {
    const char *name = rt_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

bool rt_name_has_extension(const char *path, const char *extensions) {
    const char *extension = rt_name_extension(path);
    while (*extensions) {
        size_t length = strcspn(extensions, " ");
        if (length == strlen(extension) && compare_start(extensions, extension, length) == 0) {
            return true;
        }
        extensions += length + (extensions[length] == ' ');
    }
    return false;
}

static size_t stem_length(const char *path) {
    const char *extension = rt_name_extension(path);
    return (size_t)(extension - path) - (*extension != '\0');
}

char *rt_name_stem(const char *path) {
    return rt_copy(path, stem_length(path));
}

int rt_name_scale(const char *path) {
    size_t length = stem_length(path);
    const char *end = path + length;
    bool marked = length > 3 && end[-3] == '@' && (end[-2] == '2' || end[-2] == '3') && end[-1] == 'x';
    return marked ? end[-2] - '0' : 1;
}

char *rt_name_base(const char *path) {
    return rt_copy(path, stem_length(path) - (rt_name_scale(path) > 1 ? strlen("@2x") : 0));
}

void rt_name_spellings(const char *name, RtStrings *spellings) {
    char *base = rt_name_base(name);
    *rt_array_push(spellings) = base;
    *rt_array_push(spellings) = rt_strdup(name);
    if (rt_name_scale(name) > 1) {
        *rt_array_push(spellings) = rt_format("%s.%s", base, rt_name_extension(name));
        *rt_array_push(spellings) = rt_name_stem(name);
    }
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

static utf8proc_int32_t plain_space(utf8proc_int32_t character, void *unused) {
    (void)unused;
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ? ' ' : character;
}

// Folding the case also makes every kind of space a plain one.
static char *composed(const char *name, utf8proc_option_t options) {
    size_t size = strlen(name);
    char *text = rt_to_utf8(name, &size);
    utf8proc_uint8_t *result = NULL;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    if (is_ascii(text) && !(options & UTF8PROC_CASEFOLD)) {
        return text;
    }
    if (utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &result, options,
                            options & UTF8PROC_CASEFOLD ? plain_space : NULL, NULL) < 0) {
        return text;
    }
    free(text);
    return (char *)result;
}

char *rt_name_fold(const char *name) {
    if (!is_ascii(name)) {
        return composed(name, UTF8PROC_CASEFOLD);
    }
    char *folded = rt_strdup(name);
    for (char *at = folded; *at; at++) {
        *at = (char)tolower(*at);
    }
    return folded;
}

bool rt_names_match(const char *a, const char *b) {
    if (is_ascii(a) && is_ascii(b)) {
        return rt_name_compare(a, b) == 0;
    }
    char *folded_a = composed(a, UTF8PROC_CASEFOLD);
    char *folded_b = composed(b, UTF8PROC_CASEFOLD);
    bool same = strcmp(folded_a, folded_b) == 0;
    free(folded_a);
    free(folded_b);
    return same;
}

const char *rt_names_find(const RtStrings *names, const char *name) {
    const char *match = NULL;
    rt_array_each (other, names) {
        if (strcmp(*other, name) == 0) {
            return *other;
        }
        if (!match && rt_names_match(*other, name)) {
            match = *other;
        }
    }
    return match;
}

char *rt_name_mangle(const char *name) {
    char *text = composed(name, 0);
    char *out = text;
    for (const char *in = text; *in; in++) {
        unsigned char byte = (unsigned char)*in;
        if ((byte & 0xC0) != 0x80) { // the first byte of a character
            *out++ = byte < 0x80 && isalnum(byte) ? *in : '_';
        }
    }
    *out = '\0';
    return text;
}

bool rt_name_is_mangled(const char *name, const char *field, bool any_case) {
    char *mangled = rt_name_mangle(name);
    field += *field == '_' && isdigit((unsigned char)*mangled);
    bool same = (any_case ? rt_name_compare : strcmp)(mangled, field) == 0;
    free(mangled);
    return same;
}

bool rt_name_is_litter(const char *name) {
    return *name == '.' || strcmp(name, "__MACOSX") == 0 || rt_name_compare(name, "Thumbs.db") == 0 ||
           rt_name_compare(name, "desktop.ini") == 0;
}

bool rt_name_could_be_tab(const char *name) {
    return !rt_name_is_litter(name) && rt_name_has_extension(name, "lua");
}

bool rt_name_is_plain(const char *name) {
    return *name && *name != '.' && !strchr(name, '/');
}
