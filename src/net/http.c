#include "net/http.h"

#include "base/numbers.h"
#include "net/libcurl.h"
#include "net/redirect.h"
#include "platform/clock.h"
#include "platform/file.h"

enum {
    MOST_CONNECTIONS = 16,
    MOST_REDIRECTS = 16,
    PATIENCE_SECONDS = 60,      // with a server that sends nothing
    UPLOAD_CHUNK = 1 << 19,     // bytes
    TRANSFER_OVERHEAD = 1 << 16 // bytes, about what libcurl keeps for one
};

#define WORKING_TIME 0.004 // seconds of a frame that transfers may take while they have data to move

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
    char *method, *body; // `body` is NULL for none
    RtStrings header_lines;
    struct curl_slist *headers;
    size_t body_size;
    int redirects;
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
        transfer->result.head.count = 0; // what came before was a redirect, or an interim answer
    }
    return keep(transfer, &transfer->result.head, line, size * count);
}

// libcurl takes "Name:" as an order to leave the header out, and spells an empty one "Name;".
static void set_headers(RtTransfer *transfer) {
    const RtCurl *curl = &transfer->http->curl;
    struct curl_slist *list = NULL;
    rt_array_each (line, &transfer->header_lines) {
        int name = (int)strcspn(*line, ":");
        const char *value = *line + name + 1;
        char *spelt = value[strspn(value, " \t")] ? rt_strdup(*line) : rt_format("%.*s;", name, *line);
        list = curl->slist_append(list, spelt);
        free(spelt);
    }
    list = curl->slist_append(list, "Expect:"); // or a large body would wait a second for leave to be sent
    curl->easy_setopt(transfer->easy, CURLOPT_HTTPHEADER, list);
    curl->slist_free_all(transfer->headers);
    transfer->headers = list;
}

// Sends the request to `url`. libcurl is not left to follow redirects, as it would keep a method and drop its body.
static bool send_request(RtTransfer *transfer, const char *url) {
    const RtCurl *curl = &transfer->http->curl;
    CURL *easy = transfer->easy;
    curl->easy_setopt(easy, CURLOPT_URL, url);
    curl->easy_setopt(easy, CURLOPT_HTTPGET, 1L);
    curl->easy_setopt(easy, CURLOPT_CUSTOMREQUEST, transfer->method);
    if (strcmp(transfer->method, "HEAD") == 0) {
        curl->easy_setopt(easy, CURLOPT_NOBODY, 1L);
    } else if (transfer->body) {
        curl->easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)transfer->body_size);
        curl->easy_setopt(easy, CURLOPT_POSTFIELDS, transfer->body);
        curl->easy_setopt(easy, CURLOPT_UPLOAD_BUFFERSIZE,
                          (long)rt_clamp((double)transfer->body_size, 1, UPLOAD_CHUNK));
    }
    set_headers(transfer);
    return curl->multi_add_handle(transfer->http->multi, easy) == CURLM_OK;
}

static void follow_redirect(RtTransfer *transfer, const char *location) {
    const RtCurl *curl = &transfer->http->curl;
    if (rt_redirect_becomes_get(transfer->result.status, transfer->method)) {
        free(transfer->method);
        free(transfer->body);
        transfer->method = rt_strdup("GET");
        transfer->body = NULL;
    }
    const char *url;
    curl->easy_getinfo(transfer->easy, CURLINFO_EFFECTIVE_URL, &url);
    RtStrings *lines = &transfer->header_lines;
    for (size_t i = lines->count; i-- > 0;) {
        if (!rt_redirect_keeps_header(lines->items[i], rt_same_origin(url, location), transfer->body != NULL)) {
            free(lines->items[i]);
            rt_array_remove(lines, i);
        }
    }
    rt_array_free(&transfer->result.body);
    curl->multi_remove_handle(transfer->http->multi, transfer->easy);
    if (!send_request(transfer, location)) {
        transfer->result.state = RT_TRANSFER_FAILED;
        rt_fail(&transfer->result.failure, "libcurl could not follow a redirect");
    }
}

static void finish(RtTransfer *transfer, CURLcode code) {
    const RtCurl *curl = &transfer->http->curl;
    RtHttpResult *result = &transfer->result;
    const char *location = NULL;
    curl->easy_getinfo(transfer->easy, CURLINFO_RESPONSE_CODE, &result->status);
    curl->easy_getinfo(transfer->easy, CURLINFO_REDIRECT_URL, &location);
    if (code == CURLE_OK && location && rt_is_redirect(result->status)) {
        if (++transfer->redirects <= MOST_REDIRECTS) {
            follow_redirect(transfer, location);
            return;
        }
        code = CURLE_TOO_MANY_REDIRECTS;
    }
    result->state = code == CURLE_OK ? RT_TRANSFER_ANSWERED : RT_TRANSFER_FAILED;
    if (code != CURLE_OK && !result->failure.message[0]) {
        rt_fail(&result->failure, "%s", transfer->detail[0] ? transfer->detail : curl->easy_strerror(code));
    }
}

// One call of libcurl moves one chunk of each transfer, so it is called for as long as a socket is ready.
void rt_http_work(RtHttp *http, int milliseconds) {
    const RtCurl *curl = &http->curl;
    if (http->running > 0 && milliseconds > 0) {
        curl->multi_poll(http->multi, NULL, 0, milliseconds, NULL);
    }
    double deadline = rt_clock_now() + WORKING_TIME;
    for (int ready = 1; ready > 0 && rt_clock_now() < deadline;) {
        curl->multi_perform(http->multi, &http->running);
        int left;
        for (const CURLMsg *message; (message = curl->multi_info_read(http->multi, &left));) {
            RtTransfer *transfer;
            curl->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
            finish(transfer, message->data.result);
            http->running += transfer->result.state == RT_TRANSFER_RUNNING;
        }
        curl->multi_poll(http->multi, NULL, 0, 0, &ready);
    }
}

static bool configure(RtTransfer *transfer, const RtHttpRequest *request) {
    const RtCurl *curl = &transfer->http->curl;
    CURL *easy = transfer->easy;
    curl->easy_setopt(easy, CURLOPT_USERAGENT, request->user_agent);
    curl->easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, ""); // every kind that libcurl can unpack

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
    *transfer = (RtTransfer){.http = http,
                             .easy = http->curl.easy_init(),
                             .method = rt_strdup(request->method),
                             .body = request->body ? rt_copy(request->body, request->body_size) : NULL,
                             .body_size = request->body_size,
                             .charged = charge};
    for (const char *line = request->headers, *end; (end = strchr(line, '\n')); line = end + 1) {
        *rt_array_push(&transfer->header_lines) = rt_copy(line, (size_t)(end - line));
    }
    if (!transfer->easy || !configure(transfer, request) || !send_request(transfer, request->url)) {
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
    rt_strings_free(&transfer->header_lines);
    free(transfer->method);
    free(transfer->body);
    rt_budget_give(http->budget, transfer->charged);
    rt_array_free(&transfer->result.head);
    rt_array_free(&transfer->result.body);
    free(transfer);
}
