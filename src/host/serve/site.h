// What the server answers. Every address starts with the token; web/serve/link.js is the other end.
//
//   GET  /TOKEN/               the page, without the game
//   GET  /TOKEN/list/VERSION   rt_snapshot_list, or 204 if that version is still the newest
//   GET  /TOKEN/file/HASH      a file's contents
//   POST /TOKEN/output         entries that each end with a NUL, and start with "p" for print or "e" for the engine
#pragma once
#include "host/page/page.h"
#include "host/serve/snapshot.h"
#include "platform/http_server.h"

#define RT_TOKEN_BYTES 16

typedef struct RtSite {
    char token[2 * RT_TOKEN_BYTES + 1];
    RtProject *project; // as it is shipped
    RtPageOptions page;
    RtSnapshot snapshot;
    RtTabs tabs; // of the project, for their labels
} RtSite;

bool rt_site_make_token(RtSite *site, RtError *error);
// The server's `answer`. `context` is an RtSite.
void rt_site_answer(void *context, const RtServerRequest *request, RtServerReply *reply);
