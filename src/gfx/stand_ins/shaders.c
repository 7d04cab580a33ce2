#include "gfx/stand_ins/shaders.h"

#include "base/str.h"

#include <ctype.h>

static const char packs_folder[] = "shaders/packs/";

// Compares letters and digits alone, so that "Radial Blur" finds Radial_Blur.
static bool same_name(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " _");
        b += strspn(b, " _");
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return *a == *b;
        }
    }
}

const RtEmbedded *rt_stand_in_shader(const char *pack, const char *item) {
    char *path = rt_format("%s%s/%s.fsh", packs_folder, pack, item);
    const RtEmbedded *entry = rt_embedded_files;
    while (entry->path && !same_name(entry->path, path)) {
        entry++;
    }
    free(path);
    return entry->path ? entry : NULL;
}

bool rt_has_stand_in_shaders(const char *pack) {
    bool found = false;
    char *folder = rt_format("%s%s/", packs_folder, pack);
    for (const RtEmbedded *entry = rt_embedded_files; entry->path; entry++) {
        found |= rt_starts_with(entry->path, folder);
    }
    free(folder);
    return found;
}

const RtEmbedded *rt_template_shader(void) {
    return rt_embedded_find("shaders/meshes/template.fsh");
}

// One with no vertex stage of its own uses the template's.
const RtEmbedded *rt_vertex_stage_of(const RtEmbedded *fragment) {
    char *path = rt_format("%.*svsh", (int)(strlen(fragment->path) - strlen("fsh")), fragment->path);
    const RtEmbedded *vertex = rt_embedded_find(path);
    free(path);
    return vertex ? vertex : rt_embedded_find("shaders/meshes/template.vsh");
}
