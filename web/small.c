// Makes the small engine, for games that name neither Craft nor models. The linker takes these in place of the real
// ones, and so leaves out all that only those lead to.
#include "api/craft/craft.h"
#include "model/model.h"

const RtCraftPart *const rt_craft_parts[] = {NULL};

void rt_craft_begin_draw(RtApi *api) {
    (void)api;
}

void rt_craft_file_changed(RtApi *api, const char *path) {
    (void)api, (void)path;
}

void rt_craft_close(RtApi *api) {
    free(api->craft);
}

bool rt_model_read(RtModel *model, const RtSandbox *sandbox, const char *path, size_t most_bytes, RtError *error) {
    (void)model, (void)sandbox, (void)path, (void)most_bytes;
    return rt_fail(error, "this page has no model import; write `reticle.model` in the code, and export it again");
}
