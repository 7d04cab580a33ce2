// Puts the tabs of a project and its dependencies into the form that the host loads.
#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/assets/library.h"
#include "project/bundle.h"
#include "project/internal.h"
#include "source/repair.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static void add_tab(const RtProject *project, const char *dependency, const RtTabText *text, RtTabs *tabs) {
    size_t size;
    char *repaired = rt_repair_source(text->text, text->size, &size);
    RtBuffer source = {0};
    for (int line = 1; line < text->line; line++) {
        rt_buffer_append(&source, "\n", 1);
    }
    rt_buffer_append(&source, repaired ? repaired : text->text, size);
    free(repaired);
    bool is_built_in = rt_starts_with(text->path, RT_BUILT_IN_FOLDER);
    char *real = is_built_in ? NULL : rt_sandbox_find(project->sandbox, text->path, NULL);
    *rt_array_push(tabs) = (RtTab){
        .name = rt_strdup(text->name),
        .chunk_name = dependency
                          ? rt_format("@Documents/%s/Dependencies/%s/%s.lua", project->name, dependency, text->name)
                          : rt_format("@Documents/%s/%s.lua", project->name, text->name),
        .path = real ? real : rt_strdup(text->path),
        .label = is_built_in ? rt_strdup(text->path) : rt_project_label(project, text->path),
        .source = source.items,
        .size = source.count,
    };
}

// A download often renames the project, while its code still says asset.documents.OldName.file.
static void find_former_names(RtProject *project, const char *source) {
    const char *prefix = "asset.documents.";
    for (const char *at = source; (at = strstr(at, prefix));) {
        at += strlen(prefix);
        size_t length = strspn(at, NAME_CHARACTERS);
        if (at[length] != '.') {
            continue;
        }
        char *name = rt_copy(at, length);
        char *field = rt_copy(at + length + 1, strspn(at + length + 1, NAME_CHARACTERS));
        RtAssetEntry entry;
        if (!rt_names_find(&project->former_names, name) && rt_library_find(project, project->folder, field, &entry)) {
            *rt_array_push(&project->former_names) = rt_strdup(name);
        }
        free(field);
        free(name);
    }
}

// The tabs of a single file share one warning.
static void check_encodings(const RtTabs *tabs, RtFindings *findings) {
    const char *reported = "";
    rt_array_each (tab, tabs) {
        int line;
        char *fault = strcmp(tab->path, reported) != 0 ? rt_encoding_fault(tab->source, tab->size, &line) : NULL;
        if (fault) {
            reported = tab->path;
            rt_findings_add(findings, (RtFinding){RT_SEVERITY_WARNING, "encoding", tab->label, line,
                                                  rt_format("%s %s", rt_path_name(tab->path), fault),
                                                  rt_strdup(RT_ENCODING_FIX)});
        }
        free(fault);
    }
}

static bool add_bundle(RtProject *project, const char *dependency, const char *folder, RtTabs *tabs,
                       RtFindings *findings, RtError *error) {
    RtTabTexts texts = {0};
    bool ok = rt_bundle_read(project, folder, false, &texts, findings, error) &&
              (dependency || texts.count > 0 || rt_fail(error, "%s holds no .lua file", project->label));
    rt_array_each (text, &texts) {
        if (!dependency || !rt_names_match(text->name, "Main")) {
            add_tab(project, dependency, text, tabs);
            find_former_names(project, text->text);
        }
    }
    rt_tab_texts_free(&texts);
    return ok;
}

static void put_built_in_first(RtProject *project, RtTabs *tabs) {
    rt_project_add_built_in(project, rt_built_in_implied(tabs));
    RtStrings names = {0};
    rt_built_in_list(project->built_in, &names);
    RtTabs all = {0};
    rt_array_each (name, &names) {
        RtTabTexts texts = {0};
        rt_built_in_read(*name, &texts);
        rt_array_each (text, &texts) {
            add_tab(project, *name, text, &all);
        }
        rt_tab_texts_free(&texts);
    }
    rt_array_each (tab, tabs) {
        *rt_array_push(&all) = *tab;
    }
    rt_array_free(tabs);
    *tabs = all;
    rt_strings_free(&names);
}

bool rt_project_gather_tabs(RtProject *project, RtTabs *tabs, RtFindings *findings, RtError *error) {
    rt_project_find_dependencies(project, findings);
    bool ok = true;
    rt_array_each (dependency, &project->dependencies) {
        ok = ok && add_bundle(project, dependency->name, dependency->folder, tabs, findings, error);
    }
    ok = ok && add_bundle(project, NULL, project->folder, tabs, findings, error);
    check_encodings(tabs, findings);
    put_built_in_first(project, tabs);
    return ok;
}

bool rt_project_read_tabs(RtProject *project, RtTabs *tabs, RtStrings *warnings, RtError *error) {
    RtFindings findings = {0};
    bool ok = rt_project_gather_tabs(project, tabs, &findings, error);
    rt_array_each (finding, &findings) {
        *rt_array_push(warnings) =
            rt_format("%s:%d: %s; %s", finding->file, finding->line, finding->message, finding->fix);
    }
    rt_findings_free(&findings);
    return ok;
}

bool rt_project_read_file(const RtProject *project, const char *path, RtTabs *tabs, RtError *error) {
    RtTabText text = {.path = (char *)path, .line = 1};
    text.text = rt_project_read_text(project, path, &text.size, error);
    if (!text.text) {
        return false;
    }
    char *tidy = rt_path_tidy(rt_sandbox_working_folder(project->sandbox), path);
    const char *rest = rt_path_within(project->folder, tidy);
    rest = rest ? rest : rt_path_within(project->data, tidy);
    text.name = rt_name_stem(rest ? rest + (*rest == '/') : tidy + 1);
    add_tab(project, NULL, &text, tabs);
    free(text.name);
    free(text.text);
    free(tidy);
    return true;
}

void rt_tabs_free(RtTabs *tabs) {
    rt_array_each (tab, tabs) {
        free(tab->name);
        free(tab->chunk_name);
        free(tab->path);
        free(tab->label);
        free(tab->source);
    }
    rt_array_free(tabs);
}

const RtTab *rt_find_chunk(const RtTabs *tabs, const char *chunk_name) {
    rt_array_each (tab, tabs) {
        if (strcmp(tab->chunk_name, chunk_name) == 0) {
            return tab;
        }
    }
    return NULL;
}
