// Follows the files that change while a program runs.
#include "files/names.h"
#include "host/session/state.h"
#include "platform/clock.h"
#include "platform/file.h"

#define LONGEST_SAVE 3 // seconds that a file may stay half written

static bool is_code(const char *path) {
    return rt_ends_with(path, ".lua") || strcmp(rt_path_name(path), "Info.plist") == 0;
}

// Other files, such as logs and notes, are only mentioned to the program: saving one must not resume or restart it.
static bool is_part_of_program(const char *path) {
    return is_code(path) ||
           rt_name_has_extension(path, "png jpg jpeg vsh fsh vs fs vert frag obj mtl gltf glb bin wav caf "
                                       "aif aiff mp3 m4a ogg flac json csv xml zip gif bmp webp");
}

static bool is_loaded(const RtRun *run, const char *path) {
    rt_array_each (source, &run->sources) {
        if (strcmp(source->path, path) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_changed(const RtSession *session, const char *path) {
    rt_array_each (changed, &session->changed) {
        if (strcmp(*changed, path) == 0) {
            return true;
        }
    }
    return false;
}

static void watch_roots(RtSession *session) {
    RtStrings roots = {0};
    rt_project_list_roots(session->project, &roots);
    rt_array_each (root, &roots) {
        rt_watch_add(session->watch, *root);
    }
    rt_strings_free(&roots);
}

void rt_session_start_watching(RtSession *session) {
    session->watch = rt_watch_create();
    rt_project_note_spare_files(session->project);
    watch_roots(session);
}

bool rt_session_poll_files(RtSession *session) {
    const RtRun *run = session->take.run;
    for (size_t i = run->tab_count; i < run->sources.count; i++) {
        rt_watch_add(session->watch, run->sources.items[i].path);
    }
    RtStrings paths = {0};
    bool code_saved = false;
    rt_watch_poll(session->watch, &paths);
    rt_array_each (path, &paths) {
        if (rt_project_is_own_write(session->project, *path)) {
            continue;
        }
        bool matters = is_part_of_program(*path) || is_loaded(run, *path);
        session->reload_due |= matters;
        code_saved |= is_code(*path);
        if (!has_changed(session, *path)) {
            *rt_array_push(matters ? &session->changed : &session->others) = rt_strdup(*path);
        }
    }
    rt_strings_free(&paths);
    return code_saved;
}

static bool is_blank(const char *text) {
    return text[strspn(text, " \t\r\n")] == '\0';
}

static void add_source(RtReload *reload, const RtTab *tab, const char *source, size_t size) {
    *rt_array_push(&reload->sources) = (RtTab){.name = rt_strdup(tab->name),
                                               .chunk_name = rt_strdup(tab->chunk_name),
                                               .path = rt_strdup(tab->path),
                                               .label = rt_strdup(tab->label),
                                               .source = rt_copy(source, size),
                                               .size = size};
}

// What the program saved itself is not an edit. An emptied file is taken for one that is about to be written.
static void add_tab(const RtSession *session, RtReload *reload, const RtTab *tab) {
    const RtTab *loaded = rt_find_chunk(&session->take.run->sources, tab->chunk_name);
    bool own = rt_project_is_own_write(session->project, tab->path);
    const RtTab *chosen = own || (loaded && is_blank(tab->source)) ? loaded : tab;
    if (chosen) {
        add_source(reload, tab, chosen->source, chosen->size);
    }
}

static void add_loaded_file(const RtSession *session, RtReload *reload, const RtTab *file) {
    RtTabs read = {0};
    RtError error;
    bool fresh = has_changed(session, file->path) && rt_project_read_file(session->project, file->path, &read, &error);
    const RtTab *chosen = fresh && !is_blank(read.items->source) ? read.items : file;
    add_source(reload, file, chosen->source, chosen->size);
    rt_tabs_free(&read);
}

// A plain folder's order is worked out from its code, and so is that of a bundle whose plist is half written.
static bool is_order_chosen(const RtSession *session, const RtTabs *tabs) {
    if (tabs->count > 1 && strcmp(tabs->items[tabs->count - 1].path, tabs->items[tabs->count - 2].path) == 0) {
        return true;
    }
    bool chosen = false;
    rt_array_each (path, &session->changed) {
        char *plist = strcmp(rt_path_name(*path), "Info.plist") == 0 ? rt_file_read(*path, NULL, NULL) : NULL;
        chosen |= plist && (rt_starts_with(plist, "bplist") || strstr(plist, "</plist>"));
        free(plist);
    }
    return chosen;
}

static void reload_code(RtSession *session, RtReload *reload) {
    RtTabs tabs = {0};
    RtStrings warnings = {0};
    RtError error;
    const RtRun *run = session->take.run;
    if (!rt_project_list_new_tabs(session->project, &error)) {
        rt_session_notice(session, "a new file cannot be made a tab: %s", error.message);
    }
    if (rt_project_read_tabs(session->project, &tabs, &warnings, &error)) {
        rt_array_each (tab, &tabs) {
            add_tab(session, reload, tab);
        }
        reload->tab_count = reload->sources.count;
        for (size_t i = run->tab_count; i < run->sources.count; i++) {
            add_loaded_file(session, reload, &run->sources.items[i]);
        }
        reload->order_chosen = is_order_chosen(session, &tabs);
        rt_session_change_code(session, reload);
        watch_roots(session);
    } else {
        reload->outcome = RT_RELOAD_REFUSED;
        rt_problem_set(&reload->why, &tabs, error.message);
    }
    rt_strings_free(&warnings);
    rt_tabs_free(&tabs);
}

const char *rt_short_name(const RtProject *project, const char *path) {
    const char *folder = rt_project_folder(project);
    return rt_starts_with(path, folder) && path[strlen(folder)] == '/' ? path + strlen(folder) + 1 : path;
}

// Returns false if the program has stopped with an error.
static bool refresh_files(RtSession *session, const RtStrings *paths, bool *shaders_compiled) {
    bool ok = rt_session_refresh(session, paths, shaders_compiled);
    if (!ok) {
        rt_session_fail(session);
    }
    return ok;
}

// Empties `files` first, since a slow callback may see more of them change.
static void tell_of(RtSession *session, RtStrings *files) {
    RtStrings told = *files;
    *files = (RtStrings){0};
    if (!rt_session_tell(session, &told)) {
        rt_session_fail(session);
    }
    rt_strings_free(&told);
}

static void finish_reload(RtSession *session, const char *caveat, bool quietly) {
    bool shaders_compiled;
    if (!refresh_files(session, &session->changed, &shaders_compiled)) {
        rt_strings_free(&session->changed);
        return;
    }
    const char *path = session->changed.items[0];
    const char *name = rt_short_name(session->project, path);
    if (quietly && shaders_compiled) {
        // The user heard of this edit when it was made.
    } else if (!shaders_compiled) {
        rt_session_notice(session, "reloaded %s, but a shader does not compile and stays as it was", name);
    } else if (*caveat) {
        rt_session_notice(session, "reloaded, but %s; Ctrl+R restarts", caveat);
    } else if (session->changed.count > 1) {
        rt_session_notice(session, "reloaded %s and %zu more", name, session->changed.count - 1);
    } else if (rt_ends_with(name, ".lua") && !strchr(name, '/') && rt_is_file(path) &&
               !is_loaded(session->take.run, path)) {
        rt_session_notice(session, "%s is not loaded; to make it a tab, add it to the Buffer Order of Info.plist",
                          name);
    } else {
        rt_session_notice(session, "reloaded %s", name);
    }
    rt_interface_show_banner(session->stage.interface, NULL);
    rt_session_recover(session);
    session->reload_due = false; // what changed during a slow reload is told with the rest
    tell_of(session, &session->changed);
}

static bool code_has_changed(const RtSession *session) {
    rt_array_each (path, &session->changed) {
        if (is_code(*path) || is_loaded(session->take.run, *path)) {
            return true;
        }
    }
    return false;
}

void rt_session_replay_edit(RtSession *session, const RtEvent *event) {
    const RtRun *run = session->take.run;
    if (!session->replaying || event->phase == RT_BEGAN || event->phase == RT_CANCELLED) {
        return;
    }
    if (session->edited_tabs.count == 0) {
        session->edited_tabs = rt_tabs_copy(&run->sources);
    }
    if (event->phase == RT_MOVING) {
        rt_recording_apply_edit(event, &session->edited_tabs);
        return;
    }
    RtReload reload = {session->edited_tabs, run->tab_count};
    session->edited_tabs = (RtTabs){0};
    session->replayed_edits = true;
    rt_session_change_code(session, &reload);
    RtStrings paths = {0};
    for (size_t i = 0; reload.outcome == RT_RELOAD_APPLIED && i < reload.sources.count; i++) {
        if (strcmp(reload.sources.items[i].source, run->sources.items[i].source) != 0) {
            *rt_array_push(&paths) = rt_strdup(run->sources.items[i].path);
        }
    }
    bool shaders_compiled;
    if (reload.outcome != RT_RELOAD_APPLIED) {
        rt_session_notice(session, "an edit of the recording could not be applied: %s", reload.why.message);
    } else if (refresh_files(session, &paths, &shaders_compiled)) {
        rt_session_recover(session);
        tell_of(session, &paths);
    }
    rt_strings_free(&paths);
    rt_problem_clear(&reload.why);
    rt_tabs_free(&reload.sources);
}

void rt_session_reload_later(RtSession *session, const char *path) {
    if (is_part_of_program(path) || is_loaded(session->take.run, path)) {
        session->reload_due = true;
        if (!has_changed(session, path)) {
            *rt_array_push(&session->changed) = rt_strdup(path);
        }
    }
}

void rt_session_reload(RtSession *session, bool quietly) {
    rt_session_poll_files(session);
    bool shaders_compiled;
    if (session->others.count > 0 && session->take.run->set_up && !session->take.stopped && !session->take.future &&
        refresh_files(session, &session->others, &shaders_compiled)) {
        tell_of(session, &session->others);
    }
    rt_strings_free(&session->others);
    if (!session->reload_due && session->take.run->restart_time > 0 &&
        rt_clock_now() > session->take.run->restart_time) {
        session->take.run->restart_time = 0;
        rt_session_restart(session, "top-level statements were deleted from the end of a file");
    }
    if (!session->reload_due || (!session->take.run->set_up && !session->take.stopped)) {
        return;
    }
    session->reload_due = false;
    RtReload reload = {0};
    if (!session->take.run->set_up) {
        reload.outcome = RT_RELOAD_NEEDS_RESTART;
        reload.why.message = rt_strdup("setup had not finished");
    } else if (code_has_changed(session)) {
        reload_code(session, &reload);
        session->init_edited = reload.init_edited;
        session->take.run->restart_time = reload.cut_short ? rt_clock_now() + LONGEST_SAVE : 0;
    }

    if (reload.outcome == RT_RELOAD_APPLIED) {
        finish_reload(session, reload.caveat, quietly);
    } else if (reload.outcome == RT_RELOAD_NEEDS_RESTART) {
        rt_session_restart(session, reload.why.message);
    } else {
        reload.why.hint = rt_strdup("Still running the last version that loaded.");
        rt_problem_print(&reload.why, stderr);
        rt_interface_show_banner(session->stage.interface, &reload.why);
    }
    rt_problem_clear(&reload.why);
    rt_tabs_free(&reload.sources);
}
