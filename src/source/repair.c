#include "source/repair.h"

#include "base/str.h"
#include "source/outline.h"

#include <ctype.h>
#include <utf8proc.h>

// The second form serves a program that has hidden the table library, but cannot count trailing nils.
#define ARG_DECLARATION "local arg = table and table.pack and table.pack(...) or {n = #{...}, ...}; "
#define BEFORE_A_VALUE ". : = , ( { [ local function return not and or == ~= .."

// Copies a text while changing parts of it, from first to last. `result` stays empty until the first change.
typedef struct Editor {
    const char *source;
    size_t size, copied;
    RtBuffer result;
} Editor;

static void replace(Editor *editor, size_t offset, size_t length, const char *text) {
    rt_buffer_append(&editor->result, editor->source + editor->copied, offset - editor->copied);
    rt_buffer_append(&editor->result, text, strlen(text));
    editor->copied = offset + length;
}

static char *finish(Editor *editor, size_t *size) {
    if (editor->result.items) {
        replace(editor, editor->size, 0, "");
        *size = editor->result.count;
    }
    return editor->result.items;
}

static bool is_unicode_space(const char *text, size_t length) {
    utf8proc_int32_t character = (unsigned char)*text; // a lone byte is Latin-1
    if (length > 1 && utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)length, &character) < 0) {
        return false;
    }
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_CF;
}

// `escape` follows a backslash inside a finished string, so reading up to the closing quote is safe.
static bool is_known_escape(const char *escape) {
    unsigned char c = (unsigned char)*escape;
    if (c == 'x') {
        return isxdigit((unsigned char)escape[1]) && isxdigit((unsigned char)escape[2]);
    }
    if (c == 'u') {
        return escape[1] == '{';
    }
    return isdigit(c) || (c != 0 && strchr("abfnrtvz\\\"'\r\n", c));
}

static void mend_escapes(Editor *editor, const RtToken *string) {
    for (size_t at = string->offset; at + 1 < string->offset + string->length; at++) {
        if (editor->source[at] == '\\') {
            if (!is_known_escape(editor->source + at + 1)) {
                replace(editor, at, 1, "");
            }
            at++;
        }
    }
}

static bool is_goto_as_name(const RtTokens *tokens, size_t index) {
    if (!rt_token_is(tokens, index, "goto")) {
        return false;
    }
    RtTokenKind next = rt_token_at(tokens, index + 1)->kind;
    return (next != RT_TOKEN_NAME && next != RT_TOKEN_BROKEN) || rt_token_is_any(tokens, index - 1, BEFORE_A_VALUE);
}

static char *mend_tokens(const char *source, size_t *size, bool *mentions_arg) {
    Editor editor = {.source = source, .size = *size};
    size_t start = 0;
    if (*size >= 2 && memcmp(source, "#!", 2) == 0) {
        const char *line_end = memchr(source, '\n', *size);
        start = line_end ? (size_t)(line_end - source) : *size;
        replace(&editor, 0, start, " ");
    }
    RtTokens tokens = rt_tokenize(source + start, *size - start);
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        RtToken token = tokens.items[i];
        token.offset += start;
        size_t end = token.offset + token.length;
        if (token.kind == RT_TOKEN_BROKEN && is_unicode_space(source + token.offset, token.length)) {
            replace(&editor, token.offset, token.length, " ");
        } else if (token.kind == RT_TOKEN_STRING && source[token.offset] != '[') {
            mend_escapes(&editor, &token);
        } else if (token.kind == RT_TOKEN_NUMBER && end < *size && isalpha((unsigned char)source[end])) {
            replace(&editor, end, 0, " ");
        } else if (is_goto_as_name(&tokens, i)) {
            replace(&editor, end, 0, "_");
        }
        *mentions_arg |= rt_token_is(&tokens, i, "arg");
    }
    rt_array_free(&tokens);
    return finish(&editor, size);
}

// Marks the functions whose `arg` is read. Returns false if the chunk keeps a global of its own under that name.
static bool find_users_of_arg(const RtOutline *outline, bool *uses_arg) {
    rt_array_each (reference, &outline->references) {
        if (!reference->global || !rt_token_is(&outline->tokens, reference->first, "arg")) {
            continue;
        }
        size_t owner = reference->function;
        while (owner != 0 && !outline->functions.items[owner].vararg) {
            owner = outline->functions.items[owner].parent;
        }
        if (owner == 0 && reference->assigned && reference->first == reference->last) {
            return false;
        }
        uses_arg[owner] = !outline->functions.items[owner].uses_dots;
    }
    return true;
}

static char *declare_arg(const char *source, size_t *size) {
    Editor editor = {.source = source, .size = *size};
    RtOutline outline = rt_outline(source, *size);
    bool *uses_arg = rt_alloc(outline.functions.count, sizeof *uses_arg);
    if (find_users_of_arg(&outline, uses_arg)) {
        for (size_t i = 1; i < outline.functions.count; i++) {
            if (uses_arg[i]) {
                const RtToken *bracket = rt_token_at(&outline.tokens, outline.functions.items[i].body - 1);
                replace(&editor, bracket->offset + bracket->length, 0, " " ARG_DECLARATION);
            }
        }
    }
    free(uses_arg);
    rt_outline_free(&outline);
    return finish(&editor, size);
}

char *rt_repair_source(const char *source, size_t size, size_t *repaired_size) {
    *repaired_size = size;
    if (size > RT_LARGEST_OUTLINED_SOURCE) {
        return NULL;
    }
    bool mentions_arg = false;
    char *mended = mend_tokens(source, &size, &mentions_arg);
    char *declared = mentions_arg ? declare_arg(mended ? mended : source, &size) : NULL;
    if (declared) {
        free(mended);
        mended = declared;
    }
    *repaired_size = size;
    return mended;
}
