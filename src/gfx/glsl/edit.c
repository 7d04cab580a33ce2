// A source may have been pieced together from several strings, so a string counts as a piece of it if it looks like
// GLSL and the edit has not been made already.
#include "gfx/glsl/glsl.h"

char *rt_glsl_edit_source(const char *source, const char *old_text, const char *new_text) {
    if (strcmp(source, old_text) == 0) {
        return rt_strdup(new_text);
    }
    const char *place = strpbrk(old_text, ";#") && strchr(old_text, ' ') ? strstr(source, old_text) : NULL;
    if (!place || (strstr(new_text, old_text) && strstr(source, new_text))) {
        return NULL;
    }
    return rt_format("%.*s%s%s", (int)(place - source), source, new_text, place + strlen(old_text));
}
