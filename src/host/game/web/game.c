#include "host/game/game.h"

bool rt_game_write(const char *path, RtProject *project, const RtBuffer *zip, RtError *error) {
    (void)project;
    (void)zip;
    return rt_fail(error, "cannot write %s: an executable can be exported only on Linux", path);
}
