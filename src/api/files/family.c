// Assets, saved data, modules, and the sandbox around Lua's own file functions.
#include "api/families.h"
#include "api/files/files.h"
#include "project/store.h"

static void open_files(RtApi *api) {
    static const char *const scripts[] = {"files/io", "files/lfs", "files/require", "files/projects"};
    lua_State *L = api->L;
    rt_open_keys(L);
    rt_open_texts(L);
    rt_open_storage(L);
    rt_script_push_library(L, "dkjson", "json");
    lua_setglobal(L, "json");

    lua_newtable(L);
    rt_add_file_functions(L);
    rt_add_stream_functions(L);
    rt_add_source_functions(L);
    for (size_t i = 0; i < RT_COUNT(scripts); i++) {
        lua_pushvalue(L, -1);
        rt_script_run(L, scripts[i], 1, 0);
    }
    lua_pop(L, 1);
}

static void note_change(RtApi *api, const char *path) {
    rt_sandbox_refresh(rt_project_sandbox(api->project));
    rt_texts_file_changed(api->L, path);
    rt_libraries_updated(api->L, path);
}

static void end_frame(RtApi *api) {
    rt_sandbox_set_journal(rt_project_sandbox(api->project), NULL);
    rt_stores_sync(api->project);
    rt_sandbox_set_journal(rt_project_sandbox(api->project), api->journal);
    for (const char *notice; (notice = rt_sandbox_next_notice(rt_project_sandbox(api->project)));) {
        api->output(api->output_context, RT_OUTPUT_WARNING, notice, strlen(notice));
    }
}

const RtFamily rt_files_family = {.open = open_files, .end_frame = end_frame, .file_changed = note_change};
