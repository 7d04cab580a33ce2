// HTTP and HTTPS transfers that run side by side and never block. http.c implements this on libcurl.
#pragma once
#include "base/str.h"

typedef struct RtHttp RtHttp;

// Every string is copied.
typedef struct RtHttpRequest {
    const char *url, *method, *user_agent;
    const char *headers; // lines of "Name: value", each ending in a newline
    const char *body;    // NULL for none
    size_t body_size;
} RtHttpRequest;

typedef enum RtTransferState {
    RT_TRANSFER_RUNNING,
    RT_TRANSFER_ANSWERED, // with any status, 404 included
    RT_TRANSFER_FAILED,
} RtTransferState;

// The answer is the last one, after any redirects.
typedef struct RtHttpResult {
    RtTransferState state;
    long status;
    RtBuffer head; // the status line and the headers, as they came
    RtBuffer body;
    RtError failure;
} RtHttpResult;

typedef struct RtTransfer RtTransfer;

// What its transfers hold is charged to `budget`.
RtHttp *rt_http_open(RtBudget *budget, RtError *error);
// Accepts NULL. Free its transfers first.
void rt_http_close(RtHttp *http);
// Moves every transfer on. If some are running, first waits up to `milliseconds` for something to do.
void rt_http_work(RtHttp *http, int milliseconds);

// NULL when it cannot start.
RtTransfer *rt_transfer_start(RtHttp *http, const RtHttpRequest *request, RtError *error);
const RtHttpResult *rt_transfer_result(const RtTransfer *transfer);
// Abandons it if it is still running. Accepts NULL.
void rt_transfer_free(RtTransfer *transfer);
