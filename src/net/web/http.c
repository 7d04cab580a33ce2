// Passes requests on to web/player/http.js, which makes them with `fetch`. Answers come back between frames.
#include "net/http.h"

#include "platform/file.h"
#include "platform/web/page.h"

#include <emscripten.h>

enum {
    TRANSFER_OVERHEAD = 1 << 16 // bytes, about what a browser keeps for one
};

struct RtHttp {
    RtBudget *budget;
};

struct RtTransfer {
    RtBudget *budget;
    int id;
    size_t charged;
    RtHttpResult result;
    RtTransfer *next, **link; // in `running`; `link` is what points at this one
};

static RtTransfer *running;
static int last_id;

static RtTransfer *find_running(int id) {
    RtTransfer *transfer = running;
    while (transfer && transfer->id != id) {
        transfer = transfer->next;
    }
    return transfer;
}

static void finish(RtTransfer *transfer, RtTransferState state) {
    transfer->result.state = state;
    *transfer->link = transfer->next;
    if (transfer->next) {
        transfer->next->link = transfer->link;
    }
}

static void abandon(RtTransfer *transfer) {
    finish(transfer, RT_TRANSFER_FAILED);
    rt_page_send("httpAbandon", {"id", transfer->id});
}

static bool keep(RtTransfer *transfer, RtBuffer *buffer, const char *bytes, size_t size) {
    RtError *failure = &transfer->result.failure;
    if (size > RT_LARGEST_FILE - buffer->count) {
        return rt_fail(failure, "the answer is over the limit of %zu MiB", RT_LARGEST_FILE >> 20);
    }
    if (!rt_budget_take(transfer->budget, size, failure)) {
        return false;
    }
    transfer->charged += size;
    rt_buffer_append(buffer, bytes, size);
    return true;
}

// The page gives each answer in pieces, and then ends it with a status, or with 0 and the cause of its failure.
void rt_http_receive(int id, bool is_head, const char *bytes, size_t size);
void rt_http_end(int id, int status, const char *cause);

EMSCRIPTEN_KEEPALIVE void rt_http_receive(int id, bool is_head, const char *bytes, size_t size) {
    RtTransfer *transfer = find_running(id);
    if (transfer && !keep(transfer, is_head ? &transfer->result.head : &transfer->result.body, bytes, size)) {
        abandon(transfer);
    }
}

EMSCRIPTEN_KEEPALIVE void rt_http_end(int id, int status, const char *cause) {
    RtTransfer *transfer = find_running(id);
    if (transfer) {
        transfer->result.status = status;
        rt_fail(&transfer->result.failure, "%s", cause);
        finish(transfer, status ? RT_TRANSFER_ANSWERED : RT_TRANSFER_FAILED);
    }
}

RtHttp *rt_http_open(RtBudget *budget, RtError *error) {
    (void)error;
    RtHttp *http = rt_new(RtHttp);
    http->budget = budget;
    return http;
}

void rt_http_close(RtHttp *http) {
    free(http);
}

void rt_http_work(RtHttp *http, int milliseconds) {
    (void)http, (void)milliseconds; // the browser moves the transfers, and cannot be waited for
}

// The user agent is left to the browser: to set it would need the leave of every server.
RtTransfer *rt_transfer_start(RtHttp *http, const RtHttpRequest *request, RtError *error) {
    size_t charge = TRANSFER_OVERHEAD + strlen(request->url) + strlen(request->headers) + request->body_size;
    if (!rt_budget_take(http->budget, charge, error)) {
        return NULL;
    }
    RtTransfer *transfer = rt_new(RtTransfer);
    *transfer =
        (RtTransfer){.budget = http->budget, .id = ++last_id, .charged = charge, .next = running, .link = &running};
    if (running) {
        running->link = &transfer->next;
    }
    running = transfer;
    rt_page_send("httpRequest", {"id", transfer->id}, {"url", .text = request->url},
                 {"method", .text = request->method}, {"headers", .text = request->headers},
                 {"body", .bytes = request->body, .size = request->body_size});
    return transfer;
}

const RtHttpResult *rt_transfer_result(const RtTransfer *transfer) {
    return &transfer->result;
}

void rt_transfer_free(RtTransfer *transfer) {
    if (!transfer) {
        return;
    }
    if (transfer->result.state == RT_TRANSFER_RUNNING) {
        abandon(transfer);
    }
    rt_budget_give(transfer->budget, transfer->charged);
    rt_array_free(&transfer->result.head);
    rt_array_free(&transfer->result.body);
    free(transfer);
}
