#include "admin/local_http.h"

static size_t discard(const char *data, size_t size, size_t count, void *context) {
    (void)data, (void)context;
    return size * count;
}

CURL *orr_local_http_create(long timeout_ms) {
    CURL *request = curl_easy_init();
    if (!request)
        return NULL;
    // A proxy named in the environment is for the outside world.
    curl_easy_setopt(request, CURLOPT_PROXY, "");
    curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(request, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(request, CURLOPT_TIMEOUT_MS, timeout_ms);
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, discard);
    return request;
}
