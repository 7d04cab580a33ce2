#include "host/sources.h"

#include "files/encoding.h"
#include "host/reload/reload.h"
#include "platform/file.h"

static int compile(lua_State *L, const RtTab *file, bool is_tab) {
    int status = luaL_loadbufferx(L, file->source, file->size, file->chunk_name, "t");
    if (status == LUA_OK && rt_run_of(L)->settings.reloadable) {
        rt_reload_track(L, file, is_tab);
    }
    return status;
}

int rt_sources_compile_tab(lua_State *L, const RtTab *tab) {
    return compile(L, tab, true);
}

// Files beside a tab are shown as that tab is.
static char *label_of(const RtRun *run, const char *path) {
    for (size_t i = run->tab_count; i-- > 0;) {
        const RtTab *tab = &run->sources.items[i];
        size_t folder = (size_t)(rt_path_name(tab->path) - tab->path);
        if (strncmp(path, tab->path, folder) == 0) {
            return rt_format("%.*s%s", (int)(rt_path_name(tab->label) - tab->label), tab->label, path + folder);
        }
    }
    return rt_strdup(path);
}

static void remember(RtRun *run, const char *source, size_t size, const char *chunk_name, const char *path) {
    for (size_t i = run->tab_count; i < run->sources.count; i++) {
        RtTab *file = &run->sources.items[i];
        if (strcmp(file->chunk_name, chunk_name) == 0) {
            free(file->source);
            file->source = rt_copy(source, size);
            file->size = size;
            return;
        }
    }
    RtTab file = {.name = rt_strdup(rt_path_name(path)),
                  .chunk_name = rt_strdup(chunk_name),
                  .path = rt_strdup(path),
                  .label = label_of(run, path),
                  .source = rt_copy(source, size),
                  .size = size};
    *rt_array_push(&run->sources) = file;
    rt_warn_of_encoding(file.label, source, size);
}

const char *rt_sources_label(lua_State *L, const char *chunk_name) {
    const RtTab *file = rt_find_chunk(&rt_run_of(L)->sources, chunk_name);
    return file ? file->label : NULL;
}

int rt_sources_load_file(lua_State *L, const char *source, size_t size, const char *chunk_name, const char *path) {
    remember(rt_run_of(L), source, size, chunk_name, path);
    // Not from the run's copy: a finalizer may load more files meanwhile, which moves or replaces it.
    return compile(L, &(RtTab){.chunk_name = (char *)chunk_name, .source = (char *)source, .size = size}, false);
}
