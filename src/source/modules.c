#include "source/modules.h"

#include "files/names.h"
#include "source/tab_outline.h"

// The name in the argument at `index`: "name", "name.lua", asset.name or asset .. "name.lua". NULL for any other.
static char *name_in_argument(const RtTokens *tokens, size_t index) {
    index += rt_token_is(tokens, index, "(");
    bool from_asset = rt_token_is(tokens, index, "asset");
    index += from_asset ? 2 : 0;
    if (!from_asset && rt_token_at(tokens, index)->kind != RT_TOKEN_STRING) {
        return NULL;
    }
    char *text = rt_token_text(tokens, index);
    char *name = rt_name_has_extension(text, "lua") ? rt_name_stem(text) : rt_strdup(text);
    free(text);
    return name;
}

static bool returns_a_value(const RtTabText *file) {
    RtTabOutline parsed = rt_tab_outline(file);
    bool returns = parsed.outline.returns;
    rt_tab_outline_free(&parsed);
    return returns;
}

static void mark_modules(const RtTabText *tab, const RtTabTexts *files, bool *is_module) {
    RtTabOutline parsed = rt_tab_outline(tab);
    const RtOutline *outline = &parsed.outline;
    rt_array_each (call, &outline->references) {
        bool runs_file = call->called && rt_token_is_any(&outline->tokens, call->first, "require dofile loadfile");
        char *name = runs_file ? name_in_argument(&outline->tokens, call->last + 1) : NULL;
        for (size_t i = 0; name && i < files->count; i++) {
            const RtTabText *file = &files->items[i];
            bool named = rt_names_match(name, file->name) || rt_name_is_mangled(file->name, name, false);
            // Programs that also run outside Codea require their tabs under an `if`.
            is_module[i] |= named && file != tab && !rt_names_match(file->name, "Main") &&
                            (!call->conditional || returns_a_value(file));
        }
        free(name);
    }
    rt_tab_outline_free(&parsed);
}

bool *rt_find_modules(const RtTabTexts *tabs, const RtTabTexts *files) {
    bool *is_module = rt_alloc(files->count + 1, sizeof *is_module);
    rt_array_each (tab, tabs) {
        if (strstr(tab->text, "require") || strstr(tab->text, "dofile") || strstr(tab->text, "loadfile")) {
            mark_modules(tab, files, is_module);
        }
    }
    return is_module;
}
