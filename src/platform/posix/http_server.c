#include "platform/http_server.h"

#include "platform/library.h"

#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <microhttpd.h>
#include <net/if.h>
#include <sys/random.h>
#include <unistd.h>

#define MOST_CONNECTIONS 256U
#define IDLE_SECONDS 30U // before a silent connection is dropped

#define FUNCTION(name) __typeof__(MHD_##name) *name // NOLINT(bugprone-macro-parentheses)
#define FIND(name) ((server->name = rt_shared_library_function(library, "MHD_" #name)) != NULL)

struct RtServer {
    RtServerOptions options;
    struct MHD_Daemon *daemon;
    FUNCTION(start_daemon);
    FUNCTION(stop_daemon);
    FUNCTION(run_wait);
    FUNCTION(lookup_connection_value);
    FUNCTION(get_connection_info);
    FUNCTION(create_response_from_buffer);
    FUNCTION(add_response_header);
    FUNCTION(queue_response);
    FUNCTION(destroy_response);
};

static bool load_library(RtServer *server, RtError *error) {
    void *library = rt_shared_library_open("microhttpd", 12, error);
    if (!library) {
        return rt_fail(error, "serving needs libmicrohttpd, so install that (%s)", error->message);
    }
    bool complete = FIND(start_daemon) && FIND(stop_daemon) && FIND(run_wait) && FIND(lookup_connection_value) &&
                    FIND(get_connection_info) && FIND(create_response_from_buffer) && FIND(add_response_header) &&
                    FIND(queue_response) && FIND(destroy_response);
    return complete || rt_fail(error, "serving needs libmicrohttpd 0.9.73 or later");
}

static struct sockaddr_in local_end(int socket) {
    struct sockaddr_in address = {0};
    getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return address;
}

// Takes the reply's body.
static enum MHD_Result send_reply(RtServer *server, struct MHD_Connection *connection, RtServerReply *reply) {
    struct MHD_Response *response =
        server->create_response_from_buffer(reply->body.count, reply->body.items, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        rt_array_free(&reply->body);
        return MHD_NO;
    }
    const char *const headers[][2] = {{"Content-Type", reply->type ? reply->type : "text/plain; charset=utf-8"},
                                      {"Cache-Control", "no-store"},
                                      {"Referrer-Policy", "no-referrer"},
                                      {"X-Content-Type-Options", "nosniff"}};
    for (size_t i = 0; i < RT_COUNT(headers); i++) {
        server->add_response_header(response, headers[i][0], headers[i][1]);
    }
    enum MHD_Result result = server->queue_response(connection, reply->status, response);
    server->destroy_response(response);
    return result;
}

// Called once with the headers, once for each part of the body, and once more at its end.
static enum MHD_Result receive(void *context, struct MHD_Connection *connection, const char *path, const char *method,
                               const char *version, const char *part, size_t *part_size, void **state) {
    (void)version;
    RtServer *server = context;
    RtBuffer *body = *state;
    if (!body) {
        *state = rt_new(RtBuffer);
        return MHD_YES;
    }
    if (*part_size > 0) {
        rt_buffer_append(body, part, *part_size);
        *part_size = 0;
        return body->count <= RT_LARGEST_REQUEST ? MHD_YES : MHD_NO;
    }
    const char *host = server->lookup_connection_value(connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_HOST);
    struct sockaddr_in local =
        local_end(server->get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    char address[INET_ADDRSTRLEN] = "";
    inet_ntop(AF_INET, &local.sin_addr, address, sizeof address);
    RtServerReply reply = {.status = MHD_HTTP_OK};
    server->options.answer(server->options.context, &(RtServerRequest){method, path, host ? host : "", address, body},
                           &reply);
    return send_reply(server, connection, &reply);
}

static void forget_request(void *context, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode reason) {
    (void)context;
    (void)connection;
    (void)reason;
    RtBuffer *body = *state;
    if (body) {
        rt_array_free(body);
        free(body);
    }
}

// Returns the socket, or -1.
static int listen_on(const RtServerOptions *options, RtError *error) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)options->port),
                                  .sin_addr.s_addr = htonl(options->on_lan ? INADDR_ANY : INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(listener, SOMAXCONN) == 0) {
        return listener;
    }
    rt_fail(error, "cannot listen on port %d: %s; choose another with --port", options->port,
            errno == EADDRINUSE ? "it is in use by another program" : strerror(errno));
    if (listener >= 0) {
        close(listener);
    }
    return -1;
}

RtServer *rt_server_open(const RtServerOptions *options, RtError *error) {
    RtServer *server = rt_new(RtServer);
    server->options = *options;
    int listener = load_library(server, error) ? listen_on(options, error) : -1;
    if (listener >= 0) {
        server->options.port = ntohs(local_end(listener).sin_port);
        server->daemon =
            server->start_daemon(MHD_USE_AUTO, 0, NULL, NULL, receive, server, MHD_OPTION_LISTEN_SOCKET, listener,
                                 MHD_OPTION_NOTIFY_COMPLETED, forget_request, NULL, MHD_OPTION_CONNECTION_LIMIT,
                                 MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_END);
        if (server->daemon) {
            return server;
        }
        rt_fail(error, "libmicrohttpd could not start a server: %s", strerror(errno));
    }
    free(server);
    return NULL;
}

void rt_server_close(RtServer *server) {
    server->stop_daemon(server->daemon);
    free(server);
}

int rt_server_port(const RtServer *server) {
    return server->options.port;
}

void rt_server_poll(RtServer *server, double seconds) {
    server->run_wait(server->daemon, (int32_t)(seconds * 1000));
}

void rt_server_lan_addresses(RtStrings *addresses) {
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0) {
        return;
    }
    for (const struct ifaddrs *one = all; one; one = one->ifa_next) {
        bool connected = (one->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        char text[INET_ADDRSTRLEN];
        if (connected && one->ifa_addr && one->ifa_addr->sa_family == AF_INET &&
            inet_ntop(AF_INET, &((struct sockaddr_in *)one->ifa_addr)->sin_addr, text, sizeof text)) {
            *rt_array_push(addresses) = rt_strdup(text);
        }
    }
    freeifaddrs(all);
}

bool rt_server_make_secret(void *bytes, size_t size, RtError *error) {
    return getentropy(bytes, size) == 0 || rt_fail(error, "the system gives no random bytes: %s", strerror(errno));
}
