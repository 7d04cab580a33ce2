#include "project/check/code.h"

#include "base/embedded.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/bundle.h"
#include "project/check/mentions.h"
#include "project/internal.h"

#define NATIVE_MODULES                                                                                                 \
    "socket.core mime.core lpeg lfs json reticle _G coroutine debug io math os package string table utf8"

static char *with_slashes(const char *module) {
    char *path = rt_strdup(module);
    for (char *dot = path; (dot = strchr(dot, '.'));) {
        *dot = '/';
    }
    return path;
}

bool rt_is_built_in_module(const char *name) {
    char *stem = with_slashes(name);
    char *path = rt_format("modules/%s.lua", stem);
    char *word = rt_format(" %s ", name);
    bool built_in = rt_embedded_find(path) || strstr(" " NATIVE_MODULES " ", word);
    free(word);
    free(path);
    free(stem);
    return built_in;
}

// Returns `path` if it is a file, and otherwise frees it.
static char *if_file(const RtProject *project, char *path) {
    if (!rt_sandbox_is_file(project->sandbox, path)) {
        free(path);
        return NULL;
    }
    return path;
}

static char *find_module(const RtProject *project, const char *name) {
    char *stem = with_slashes(name);
    char *path = if_file(project, rt_format("%s/%s.lua", project->folder, stem));
    path = path ? path : if_file(project, rt_format("%s/%s/init.lua", project->folder, stem));
    free(stem);
    return path;
}

// As `require` finds it: asset.Ship is also the key of Ship.png, and `asset .. "Ship"` has no extension.
static char *find_key(const RtProject *project, const char *name) {
    char *path = rt_path_tidy(project->folder, name);
    if (rt_sandbox_is_folder(project->sandbox, path)) {
        return path;
    }
    char *stem = rt_sandbox_is_file(project->sandbox, path) ? rt_name_stem(path) : rt_strdup(path);
    char *script = if_file(project, rt_format("%s.lua", stem));
    free(stem);
    if (script) {
        free(path);
        return script;
    }
    return if_file(project, path);
}

// Fails if the name is worked out while running. `pcall(require, "name")` counts as a call.
static bool read_load(const RtProject *project, const RtUnit *unit, RtModuleLoad *load) {
    const RtTokens *tokens = &unit->outline.tokens;
    size_t argument = load->call->last + 1;
    bool bracketed = rt_token_is_any(tokens, argument, "( ,");
    argument += bracketed;
    if (rt_token_is(tokens, argument, "asset")) {
        RtMention key = rt_read_key(project, unit, argument);
        bool whole = rt_token_is_any(tokens, key.last + 1, ", )");
        load->path = whole && !key.nil_field ? find_key(project, key.name) : NULL;
        load->name = whole && !key.nil_field ? rt_strdup(rt_path_name(key.name)) : NULL;
        rt_mention_free(&key);
        return whole;
    }
    if (rt_token_at(tokens, argument)->kind != RT_TOKEN_STRING ||
        (bracketed && !rt_token_is_any(tokens, argument + 1, ", )"))) {
        return false;
    }
    load->name = rt_token_text(tokens, argument);
    load->path = rt_token_is(tokens, load->call->first, "require")
                     ? find_module(project, load->name)
                     : if_file(project, rt_path_tidy(project->folder, load->name));
    return true;
}

static void add_unit(RtCode *code, const RtTab *file, const char *folder, bool is_tab) {
    rt_survey_add_unit(&code->survey, (RtUnit){file->label, folder, is_tab, rt_outline(file->source, file->size)});
}

// `seen` holds the real paths of the files that have been added.
static void add_file(RtCode *code, RtMap *seen, const char *path, const char *folder) {
    char *real = rt_sandbox_find(code->project->sandbox, path, NULL);
    if (real && !rt_map_get(seen, rt_hash(real, strlen(real), 0))) {
        rt_set_add(seen, real);
        if (rt_project_read_file(code->project, path, &code->files, NULL)) {
            add_unit(code, &code->files.items[code->files.count - 1], folder, false);
        }
    }
    free(real);
}

static void follow_load(RtCode *code, RtMap *seen, const RtModuleLoad *load) {
    const RtUnit *unit = &code->survey.units.items[load->unit];
    if (!rt_sandbox_is_folder(code->project->sandbox, load->path)) {
        add_file(code, seen, load->path, unit->folder);
        return;
    }
    bool with_main = false;
    for (size_t at = load->call->last;
         at + 1 < unit->outline.tokens.count && !rt_token_is(&unit->outline.tokens, at, ")"); at++) {
        with_main |= rt_token_is(&unit->outline.tokens, at, "loadMain");
    }
    RtTabTexts tabs = {0};
    rt_bundle_read(code->project, load->path, true, &tabs, NULL, NULL);
    rt_array_each (tab, &tabs) {
        if (with_main || strcmp(tab->name, "Main") != 0) {
            add_file(code, seen, tab->path, load->path);
        }
    }
    rt_tab_texts_free(&tabs);
}

static void read_loads(RtCode *code, RtMap *seen, size_t index) {
    const RtUnit unit = code->survey.units.items[index]; // a copy, as the array grows
    const RtTokens *tokens = &unit.outline.tokens;
    rt_array_each (call, &unit.outline.references) {
        if (!call->global || call->first != call->last ||
            !rt_token_is_any(tokens, call->first, "require dofile loadfile")) {
            continue;
        }
        RtModuleLoad load = {index, call};
        if (!read_load(code->project, &unit, &load)) {
            code->survey.incomplete |= !rt_is_tested(tokens, call->first, call->last);
            continue;
        }
        *rt_array_push(&code->loads) = load;
        if (load.path) {
            follow_load(code, seen, &load);
        } else {
            code->survey.incomplete |= !load.name || !rt_is_built_in_module(load.name);
        }
    }
}

bool rt_code_read(RtCode *code, RtProject *project, RtFindings *findings, RtError *error) {
    *code = (RtCode){.project = project};
    bool ok = rt_project_gather_tabs(project, &code->files, findings, error);
    RtMap seen = {0};
    rt_array_each (tab, &code->files) {
        rt_set_add(&seen, tab->path);
        add_unit(code, tab, project->folder, true);
    }
    for (size_t i = 0; i < code->survey.units.count; i++) {
        read_loads(code, &seen, i);
    }
    rt_survey_trace(&code->survey, NULL);
    rt_map_free(&seen, NULL);
    return ok;
}

void rt_code_free(RtCode *code) {
    rt_survey_free(&code->survey);
    rt_tabs_free(&code->files);
    rt_array_each (load, &code->loads) {
        free(load->name);
        free(load->path);
    }
    rt_array_free(&code->loads);
}
