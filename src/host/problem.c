#include "host/problem.h"

#include "api/api.h"
#include "base/numbers.h"
#include "host/describe.h"
#include "host/editor.h"
#include "host/function_name.h"
#include "platform/terminal.h"

#include <ctype.h>

#define LINES_AROUND 3
#define DEEPEST_LEVEL 200
#define MOST_FRAMES 12
#define MOST_LOCALS 12

void rt_problem_clear(RtProblem *problem) {
    free(problem->message);
    free(problem->file);
    free(problem->hint);
    rt_strings_free(&problem->excerpt);
    rt_strings_free(&problem->stack);
    rt_strings_free(&problem->locals);
    *problem = (RtProblem){0};
}

// Reads ":12: ", and returns what follows it, or NULL.
static const char *read_line_number(const char *text, int *line) {
    if (text[0] != ':' || !isdigit((unsigned char)text[1])) {
        return NULL;
    }
    char *end;
    *line = rt_to_int((double)strtol(text + 1, &end, 10));
    return rt_starts_with(end, ": ") ? end + 2 : NULL;
}

// If `message` starts with a position in `tab`, returns what follows it.
static const char *read_position(const char *message, const RtTab *tab, int *line) {
    const char *name = tab->chunk_name + 1;
    size_t length = strlen(name);
    if (length >= LUA_IDSIZE && rt_starts_with(message, "...")) { // Lua keeps the end of a long name
        message += 3;
        name += length - (LUA_IDSIZE - 4);
    }
    return rt_starts_with(message, name) ? read_line_number(message + strlen(name), line) : NULL;
}

static void locate(RtProblem *problem, const RtTab *tab, int line) {
    free(problem->file);
    problem->file = rt_strdup(tab->label);
    problem->line = line;
    problem->excerpt_line = rt_max(1, line - LINES_AROUND);
    rt_strings_free(&problem->excerpt);

    const char *text = tab->source;
    for (int number = 1; *text && number - LINES_AROUND <= line; number++) {
        size_t length = strcspn(text, "\r\n");
        if (number >= problem->excerpt_line) {
            *rt_array_push(&problem->excerpt) = rt_copy(text, length);
        }
        text += length;
        text += rt_starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
}

// Takes one position off the front of `message`, or returns NULL.
static const char *take_position(RtProblem *problem, const RtTabs *sources, const char *message) {
    int line;
    if (rt_starts_with(message, &RT_ENGINE_CHUNK[1])) {
        return read_line_number(message + strcspn(message, ":"), &line);
    }
    rt_array_each (tab, sources) {
        const char *rest = read_position(message, tab, &line);
        if (rest) {
            locate(problem, tab, line);
            return rest;
        }
    }
    return NULL;
}

void rt_problem_set(RtProblem *problem, const RtTabs *sources, const char *message) {
    RtProblem found = {0};
    // An error that has passed through coroutine.wrap has several positions. The last is where it began.
    for (const char *rest; (rest = take_position(&found, sources, message));) {
        message = rest;
    }
    found.message = rt_strdup(message);
    rt_problem_clear(problem);
    *problem = found;
}

static void capture_locals(RtProblem *problem, lua_State *L, const lua_Debug *frame) {
    const char *name;
    for (int i = 1; problem->locals.count < MOST_LOCALS && (name = lua_getlocal(L, frame, i)); i++) {
        if (name[0] != '(') {
            RtBuffer text = {0};
            rt_buffer_printf(&text, "%s = ", name);
            rt_describe(L, -1, &text);
            *rt_array_push(&problem->locals) = text.items;
        }
        lua_pop(L, 1);
    }
}

// The global that holds the function of `frame`, or NULL. Lua has no name for one that the engine calls.
static const char *find_global_name(lua_State *L, lua_Debug *frame) {
    int top = lua_gettop(L);
    const char *name = NULL;
    lua_getinfo(L, "f", frame);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); !name && lua_next(L, top + 2); lua_pop(L, 1)) {
        if (lua_rawequal(L, -1, top + 1) && lua_type(L, -2) == LUA_TSTRING) {
            name = lua_tostring(L, -2);
        }
    }
    lua_settop(L, top);
    return name;
}

static char *describe_frame(lua_State *L, lua_Debug *frame, const RtTab *tab) {
    const char *name = frame->name ? frame->name : find_global_name(L, frame);
    if (rt_is_top_level(tab, frame)) {
        return rt_format("%s:%d: at the top level", tab->label, frame->currentline);
    }
    if (!name || strcmp(frame->namewhat, "hook") == 0) {
        return rt_format("%s:%d: in the function at line %d", tab->label, frame->currentline, frame->linedefined);
    }
    const char *kind = strcmp(frame->namewhat, "method") == 0 ? "method" : "function";
    return rt_format("%s:%d: in %s '%s'", tab->label, frame->currentline, kind, name);
}

void rt_problem_capture(RtProblem *problem, const RtTabs *sources, const char *message, lua_State *L) {
    rt_problem_set(problem, sources, message);
    if (!lua_checkstack(L, 8)) {
        return;
    }
    lua_Debug frame;
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "Sln", &frame);
        const RtTab *tab = rt_find_chunk(sources, frame.source);
        if (!tab) {
            continue;
        }
        if (problem->stack.count == MOST_FRAMES) {
            *rt_array_push(&problem->stack) = rt_strdup("...");
            return;
        }
        if (!problem->file) {
            locate(problem, tab, frame.currentline);
        }
        if (problem->stack.count == 0) {
            capture_locals(problem, L, &frame);
        }
        char *description = describe_frame(L, &frame, tab);
        *rt_array_push(&problem->stack) = description;
    }
}

static void print_list(FILE *stream, const char *heading, const RtStrings *lines) {
    if (lines->count > 0) {
        rt_terminal_printf(stream, "%s\n", heading);
    }
    rt_array_each (line, lines) {
        rt_terminal_printf(stream, "    %s\n", *line);
    }
}

void rt_problem_print(const RtProblem *problem, FILE *stream) {
    rt_editor_mark(problem);
    if (problem->file) {
        rt_terminal_printf(stream, "%s:%d: %s\n", problem->file, problem->line, problem->message);
    } else {
        rt_terminal_printf(stream, "reticle: %s\n", problem->message);
    }
    size_t culprit = (size_t)(problem->line - problem->excerpt_line);
    if (culprit < problem->excerpt.count) {
        rt_terminal_printf(stream, "%5d | %.200s\n", problem->line, problem->excerpt.items[culprit]);
    }
    print_list(stream, "stack traceback:", &problem->stack);
    print_list(stream, "locals:", &problem->locals);
    if (problem->hint) {
        rt_terminal_printf(stream, "%s\n", problem->hint);
    }
}
