#include "project/built_in.h"

#include "base/embedded.h"
#include "files/names.h"
#include "platform/file.h"
#include "source/outline.h"

enum {
    TOUCHES = 1,
    CAMERAS = 2,
    UI = 4,
    BLOCK_LIBRARY = 8,
    VOXEL_PLAYER = 16,
    ALL = 31
};

// In the order of the bits above.
static const struct {
    const char *name, *folder;
    RtBuiltInSet needs; // also by way of others
} projects[] = {
    {"Touches", "data/craft/touches/", 0},
    {"Cameras", "data/craft/cameras/", TOUCHES},
    {"UI", "data/craft/ui/", TOUCHES},
    {"Block Library", "data/craft/block_library/", ALL},
    {"Voxel Player", "data/craft/voxel_player/", ALL},
};

static const struct {
    const char *global;
    RtBuiltInSet project;
} classes[] = {{"OrbitViewer", CAMERAS}, {"FirstPersonViewer", CAMERAS}, {"BasicPlayer", VOXEL_PLAYER}};

RtBuiltInSet rt_built_in_named(const char *name) {
    for (size_t i = 0; i < RT_COUNT(projects); i++) {
        if (rt_names_match(name, projects[i].name)) {
            return 1u << i;
        }
    }
    return 0;
}

static bool is_used_undefined(const RtTabs *tabs, const char *global) {
    bool used = false, defined = false;
    rt_array_each (tab, tabs) {
        if (defined || !strstr(tab->source, global)) {
            continue;
        }
        RtOutline outline = rt_outline(tab->source, tab->size);
        rt_array_each (reference, &outline.references) {
            if (reference->global && rt_token_is(&outline.tokens, reference->first, global)) {
                used = true;
                defined |= reference->assigned && reference->first == reference->last;
            }
        }
        rt_outline_free(&outline);
    }
    return used && !defined;
}

RtBuiltInSet rt_built_in_implied(const RtTabs *tabs) {
    RtBuiltInSet set = 0;
    for (size_t i = 0; i < RT_COUNT(classes); i++) {
        set |= is_used_undefined(tabs, classes[i].global) ? classes[i].project : 0;
    }
    return set;
}

RtBuiltInSet rt_built_in_with_needs(RtBuiltInSet set) {
    for (size_t i = 0; i < RT_COUNT(projects); i++) {
        set |= set & (1u << i) ? projects[i].needs : 0;
    }
    return set;
}

void rt_built_in_list(RtBuiltInSet set, RtStrings *names) {
    for (size_t i = 0; i < RT_COUNT(projects); i++) {
        if (set & (1u << i)) {
            *rt_array_push(names) = rt_strdup(projects[i].name);
        }
    }
}

void rt_built_in_read(const char *name, RtTabTexts *tabs) {
    for (size_t i = 0; i < RT_COUNT(projects); i++) {
        for (const RtEmbedded *file = rt_embedded_files; file->path; file++) {
            if (strcmp(name, projects[i].name) == 0 && rt_starts_with(file->path, projects[i].folder)) {
                *rt_array_push(tabs) = (RtTabText){
                    .name = rt_name_stem(rt_path_name(file->path)),
                    .path = rt_format(RT_BUILT_IN_FOLDER "%s/%s", name, rt_path_name(file->path)),
                    .text = rt_copy(file->text, file->size),
                    .size = file->size,
                    .line = 1,
                };
            }
        }
    }
}
