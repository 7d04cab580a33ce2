#include "project/export/identity.h"

#include "platform/file.h"
#include "project/check/code.h"
#include "project/internal.h"

#define LARGEST_ICON (512 << 10)

// A folder keeps its identity through a rename. Editors replace a file with each save, so that goes by its place.
uint64_t rt_project_lasting_id(const RtProject *project) {
    char *parent = rt_is_folder(project->origin) ? NULL : rt_path_parent(project->origin);
    RtFileInfo folder = rt_file_info(parent ? parent : project->origin);
    const char *place = parent || folder.created == 0 ? project->origin : "";
    uint64_t facts[] = {folder.inode, (uint64_t)folder.created};
    free(parent);
    return rt_hash(facts, sizeof facts, rt_hash(place, strlen(place), 0));
}

char *rt_project_icon(const RtProject *project, size_t *size) {
    static const char *const names[] = {"Icon.png", "Icon@2x.png"};
    char *png = NULL;
    for (size_t i = 0; !png && !project->file && i < RT_COUNT(names); i++) {
        char *path = rt_format("%s/%s", project->real_folder, names[i]);
        RtFileInfo info = rt_link_info(path);
        png = info.kind == RT_FILE_REGULAR && info.size <= LARGEST_ICON ? rt_file_read(path, size, NULL) : NULL;
        free(path);
    }
    return png;
}

static bool token_holds(const RtTokens *tokens, size_t index, const char *words) {
    if (tokens->items[index].kind != RT_TOKEN_STRING) {
        return rt_token_is_any(tokens, index, words);
    }
    char *text = rt_token_text(tokens, index);
    bool found = false;
    for (const char *word = words; *word && !found; word += strspn(word, " ")) {
        char *wanted = rt_copy(word, strcspn(word, " "));
        found = strstr(text, wanted) != NULL;
        word += strlen(wanted);
        free(wanted);
    }
    free(text);
    return found;
}

bool rt_project_names(RtProject *project, const char *words) {
    RtCode code;
    // Code that cannot be found might name anything.
    bool found = !rt_code_read(&code, project, NULL, NULL) || code.survey.incomplete;
    rt_array_each (unit, &code.survey.units) {
        const RtTokens *tokens = &unit->outline.tokens;
        for (size_t i = 0; i < tokens->count && !found; i++) {
            found = token_holds(tokens, i, words);
        }
    }
    rt_code_free(&code);
    return found;
}
