#include "net/http.h"

#include "net/libcurl.h"
#include "platform/file.h"

enum {
    MOST_CONNECTIONS = 16,
    MOST_REDIRECTS = 16,
    PATIENCE_SECONDS = 60,      // with a server that sends nothing
    TRANSFER_OVERHEAD = 1 << 16 // bytes, about what libcurl keeps for one
};

// Others, such as file:, would lead out of the sandbox.
#define PROTOCOLS "http,https"

struct RtHttp {
    RtCurl curl;
    CURLM *multi;
    RtBudget *budget;
    int running;
};

struct RtTransfer {
    RtHttp *http;
    CURL *easy;
    struct curl_slist *headers;
    size_t charged;
    char detail[CURL_ERROR_SIZE];
    RtHttpResult result;
};

RtHttp *rt_http_open(RtBudget *budget, RtError *error) {
    RtCurl curl;
    if (!rt_curl_load(&curl, error)) {
        return NULL;
    }
    CURLM *multi = curl.multi_init();
    if (!multi) {
        rt_fail(error, "libcurl could not start");
        return NULL;
    }
    curl.multi_setopt(multi, CURLMOPT_MAX_TOTAL_CONNECTIONS, (long)MOST_CONNECTIONS);
    RtHttp *http = rt_new(RtHttp);
    *http = (RtHttp){.curl = curl, .multi = multi, .budget = budget};
    return http;
}

void rt_http_close(RtHttp *http) {
    if (http) {
        http->curl.multi_cleanup(http->multi);
        free(http);
    }
}

static void finish(RtTransfer *transfer, CURLcode code) {
    const RtCurl *curl = &transfer->http->curl;
    RtHttpResult *result = &transfer->result;
    result->state = code == CURLE_OK ? RT_TRANSFER_ANSWERED : RT_TRANSFER_FAILED;
    curl->easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &result->status);
    if (code != CURLE_OK && !result->failure.message[0]) {
        rt_fail(&result->failure, "%s", transfer->detail[0] ? transfer->detail : curl->easy_strerror(code));
    }
}

void rt_http_work(RtHttp *http, int milliseconds) {
    const RtCurl *curl = &http->curl;
    if (http->running > 0 && milliseconds > 0) {
        curl->multi_poll(http->multi, NULL, 0, milliseconds, NULL);
    }
    curl->multi_perform(http->multi, &http->running);
    int left;
    for (const CURLMsg *message; (message = curl->multi_info_read(http->multi, &left));) {
        RtTransfer *transfer;
        curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        finish(transfer, message->data.result);
    }
}

// Returns `size`, or 0 to make libcurl give up.
static size_t keep(RtTransfer *transfer, RtBuffer *buffer, const char *bytes, size_t size) {
    RtError *failure = &transfer->result.failure;
    if (buffer->count + size > RT_LARGEST_FILE) {
        rt_fail(failure, "the answer is over the limit of %zu MiB", RT_LARGEST_FILE >> 20);
        return 0;
    }
    if (!rt_budget_take(transfer->http->budget, size, failure)) {
        return 0;
    }
    transfer->charged += size;
    rt_buffer_append(buffer, bytes, size);
    return size;
}

static size_t receive_body(const char *bytes, size_t size, size_t count, void *context) {
    RtTransfer *transfer = context;
    return keep(transfer, &transfer->result.body, bytes, size * count);
}

static size_t receive_head_line(const char *line, size_t size, size_t count, void *context) {
    RtTransfer *transfer = context;
    if (size * count >= 5 && memcmp(line, "HTTP/", 5) == 0) {
        transfer->result.head.count = 0; // what came before was a redirect
    }
    return keep(transfer, &transfer->result.head, line, size * count);
}

static struct curl_slist *list_lines(const RtCurl *curl, const char *text) {
    struct curl_slist *list = NULL;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        char *line = rt_copy(text, (size_t)(end - text));
        list = curl->slist_append(list, line);
        free(line);
    }
    return list;
}

static void set_method(const RtCurl *curl, CURL *easy, const RtHttpRequest *request) {
    if (strcmp(request->method, "HEAD") == 0) {
        curl->easy_setopt(easy, CURLOPT_NOBODY, 1L);
        return;
    }
    if (request->body) {
        curl->easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
        curl->easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, request->body);
    }
    // Naming the method that libcurl would choose anyway would stop a redirect from turning a POST into a GET.
    if (strcmp(request->method, request->body ? "POST" : "GET") != 0) {
        curl->easy_setopt(easy, CURLOPT_CUSTOMREQUEST, request->method);
    }
}

static bool configure(RtTransfer *transfer, const RtHttpRequest *request) {
    const RtCurl *curl = &transfer->http->curl;
    CURL *easy = transfer->easy;
    transfer->headers = list_lines(curl, request->headers);
    set_method(curl, easy, request);
    curl->easy_setopt(easy, CURLOPT_URL, request->url);
    curl->easy_setopt(easy, CURLOPT_USERAGENT, request->user_agent);
    curl->easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl->easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, ""); // every kind that libcurl can unpack

    curl->easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
    curl->easy_setopt(easy, CURLOPT_MAXREDIRS, (long)MOST_REDIRECTS);
    curl->easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE_SECONDS);
    curl->easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE_SECONDS);
    curl->easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);

    curl->easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl->easy_setopt(easy, CURLOPT_ERRORBUFFER, transfer->detail);
    curl->easy_setopt(easy, CURLOPT_WRITEFUNCTION, receive_body);
    curl->easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
    curl->easy_setopt(easy, CURLOPT_HEADERFUNCTION, receive_head_line);
    curl->easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    return curl->easy_setopt(easy, CURLOPT_PROTOCOLS_STR, PROTOCOLS) == CURLE_OK;
}

RtTransfer *rt_transfer_start(RtHttp *http, const RtHttpRequest *request, RtError *error) {
    size_t charge = TRANSFER_OVERHEAD + strlen(request->url) + strlen(request->headers) + request->body_size;
    if (!rt_budget_take(http->budget, charge, error)) {
        return NULL;
    }
    RtTransfer *transfer = rt_new(RtTransfer);
    *transfer = (RtTransfer){.http = http, .easy = http->curl.easy_init(), .charged = charge};
    if (!transfer->easy || !configure(transfer, request) ||
        http->curl.multi_add_handle(http->multi, transfer->easy) != CURLM_OK) {
        rt_transfer_free(transfer);
        rt_fail(error, "libcurl could not start a transfer; it must be version 7.85 or later");
        return NULL;
    }
    return transfer;
}

const RtHttpResult *rt_transfer_result(const RtTransfer *transfer) {
    return &transfer->result;
}

void rt_transfer_free(RtTransfer *transfer) {
    if (!transfer) {
        return;
    }
    const RtHttp *http = transfer->http;
    http->curl.multi_remove_handle(http->multi, transfer->easy);
    http->curl.easy_cleanup(transfer->easy);
    http->curl.slist_free_all(transfer->headers);
    rt_budget_give(http->budget, transfer->charged);
    rt_array_free(&transfer->result.head);
    rt_array_free(&transfer->result.body);
    free(transfer);
}
