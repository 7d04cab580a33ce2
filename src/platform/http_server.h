// A small HTTP server over IPv4, which works only while it is called. It loads libmicrohttpd when it is opened.
#pragma once
#include "base/str.h"

#define RT_LARGEST_REQUEST (1 << 20) // bytes of a body; a longer one ends its connection

typedef struct RtServer RtServer;

typedef struct RtServerRequest {
    const char *method, *path;
    const char *host;    // the Host header; "" if there is none
    const char *address; // of this machine, that the request came to: "127.0.0.1"
    const RtBuffer *body;
} RtServerRequest;

typedef struct RtServerReply {
    unsigned status;
    const char *type; // of the body; NULL for plain text
    RtBuffer body;    // the server frees it
} RtServerReply;

typedef struct RtServerOptions {
    int port;    // 0 for any that is free
    bool on_lan; // listen on every network, and not only on loopback
    void (*answer)(void *context, const RtServerRequest *request, RtServerReply *reply);
    void *context;
} RtServerOptions;

// Browsers are told to keep no reply, and to pass no address on.
RtServer *rt_server_open(const RtServerOptions *options, RtError *error);
void rt_server_close(RtServer *server);
int rt_server_port(const RtServer *server);
// Answers what has arrived, after waiting up to `seconds` for something to.
void rt_server_poll(RtServer *server, double seconds);

// Appends this machine's IPv4 addresses on the networks that it is connected to, without loopback.
void rt_server_lan_addresses(RtStrings *addresses);
// Fills at most 256 bytes that nobody can guess.
bool rt_server_make_secret(void *bytes, size_t size, RtError *error);
