#include "host/serve/site.h"

#include "base/escape.h"
#include "platform/file.h"

enum {
    NO_CONTENT = 204,
    FORBIDDEN = 403,
    NOT_FOUND = 404,
    SERVER_ERROR = 500,
};

bool rt_site_make_token(RtSite *site, RtError *error) {
    unsigned char bytes[RT_TOKEN_BYTES];
    bool made = rt_server_make_secret(bytes, sizeof bytes, error);
    for (size_t i = 0; made && i < sizeof bytes; i++) {
        snprintf(site->token + 2 * i, 3, "%02x", bytes[i]);
    }
    return made;
}

// A page from elsewhere can make its own name lead to this machine (DNS rebinding), but cannot hide that name.
static bool is_for_this_machine(const RtServerRequest *request) {
    size_t length = strcspn(request->host, ":");
    const char *const names[] = {request->address, "localhost"};
    for (size_t i = 0; i < RT_COUNT(names); i++) {
        if (length == strlen(names[i]) && rt_equal_ignoring_case(request->host, names[i], length)) {
            return true;
        }
    }
    return false;
}

// What follows "/TOKEN/", or NULL. It takes as long whichever character is wrong.
static const char *after_token(const RtSite *site, const char *path) {
    size_t length = strlen(site->token);
    if (strlen(path) < length + 2) {
        return NULL;
    }
    int difference = (path[0] ^ '/') | (path[length + 1] ^ '/');
    for (size_t i = 0; i < length; i++) {
        difference |= path[i + 1] ^ site->token[i];
    }
    return difference ? NULL : path + length + 2;
}

static bool read_hash(const char *path, const char *start, uint64_t *hash) {
    const char *digits = rt_starts_with(path, start) ? path + strlen(start) : "";
    *hash = strtoull(digits, NULL, 16);
    return *digits && !digits[strspn(digits, "0123456789abcdef")];
}

// If `text` starts with the page's path of a tab, returns that tab and moves past the path.
static const RtTab *take_tab(const RtSite *site, const char **text) {
    if (!rt_starts_with(*text, RT_SNAPSHOT_PROJECTS)) {
        return NULL;
    }
    const RtTab *found = NULL;
    const char *start = *text;
    rt_array_each (tab, &site->tabs) {
        // A chunk's name is "@Documents/PROJECT/TAB.lua".
        char *folder = rt_path_parent(tab->chunk_name);
        char *place = rt_format(RT_SNAPSHOT_PROJECTS "%s.codea/%s.lua", rt_path_name(folder), tab->name);
        if (rt_starts_with(start, place)) {
            found = tab;
            *text = start + strlen(place);
        }
        free(place);
        free(folder);
    }
    return found;
}

// Errors name the files as they are on this machine, so that an editor can open them.
static void relabel(const RtSite *site, const char *text, RtBuffer *labelled) {
    while (*text) {
        const RtTab *tab = take_tab(site, &text);
        if (tab) {
            rt_buffer_printf(labelled, "%s", tab->label);
        } else {
            rt_buffer_append(labelled, text++, 1);
        }
    }
}

// It comes from another machine, so it is escaped even on its way to a file.
static void show_output(const RtSite *site, const RtBuffer *entries) {
    const char *start = rt_buffer_text(entries);
    for (const char *entry = start; entry < start + entries->count && *entry; entry += strlen(entry) + 1) {
        bool printed = *entry == 'p';
        RtBuffer text = {0};
        RtBuffer escaped = {0};
        if (printed) {
            rt_buffer_printf(&text, "%s", entry + 1);
        } else {
            relabel(site, entry + 1, &text);
        }
        rt_escape_controls(&escaped, rt_buffer_text(&text), text.count, true);
        fprintf(printed ? stdout : stderr, "%s\n", rt_buffer_text(&escaped));
        rt_array_free(&escaped);
        rt_array_free(&text);
    }
}

static void send_page(RtSite *site, RtServerReply *reply) {
    RtError error;
    if (rt_page_make(site->project, NULL, &site->page, &reply->body, &error)) {
        reply->type = "text/html; charset=utf-8";
    } else {
        rt_log("%s", error.message);
        reply->status = SERVER_ERROR;
        rt_buffer_printf(&reply->body, "The page could not be made. The terminal says why.\n");
    }
}

static void get(RtSite *site, const char *path, RtServerReply *reply) {
    uint64_t hash;
    const RtSnapshotFile *file = read_hash(path, "file/", &hash) ? rt_snapshot_find(&site->snapshot, hash) : NULL;
    if (file) {
        reply->type = "application/octet-stream";
        rt_buffer_append(&reply->body, file->bytes, file->size);
    } else if (!*path) {
        send_page(site, reply);
    } else if (!read_hash(path, "list/", &hash)) {
        reply->status = NOT_FOUND;
    } else if (hash == site->snapshot.version) {
        reply->status = NO_CONTENT;
    } else {
        rt_snapshot_list(&site->snapshot, &reply->body);
    }
}

void rt_site_answer(void *context, const RtServerRequest *request, RtServerReply *reply) {
    RtSite *site = context;
    const char *path = is_for_this_machine(request) ? after_token(site, request->path) : NULL;
    if (!path) {
        reply->status = FORBIDDEN;
        rt_buffer_printf(&reply->body, "Open the whole address that the terminal shows.\n");
    } else if (strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0) {
        get(site, path, reply);
    } else if (strcmp(request->method, "POST") == 0 && strcmp(path, "output") == 0) {
        show_output(site, request->body);
        reply->status = NO_CONTENT;
    } else {
        reply->status = NOT_FOUND;
    }
}
