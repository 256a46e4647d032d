// orreryctl health: a container's health check, so that the image needs no other HTTP client.
#include "commands.h"

#include "admin/local_http.h"
#include "admin/monitor.h"
#include "base/flags.h"
#include "base/memory.h"
#include "net/address.h"

#include <string.h>

#define TIMEOUT_MS 2000

static bool is_healthy(const char *http, orr_error *error) {
    orr_address address;
    if (!orr_address_parse(http, ORR_DEFAULT_HTTP_PORT, &address, error))
        return false;
    char url[sizeof address.host + 32];
    snprintf(url, sizeof url, "http://%s:%u/healthz",
             strcmp(address.host, "0.0.0.0") == 0 ? "127.0.0.1" : address.host, address.port);
    CURL *request = orr_local_http_create(TIMEOUT_MS);
    if (!request)
        return orr_fail(error, "cannot start libcurl");
    char cause[CURL_ERROR_SIZE] = "";
    curl_easy_setopt(request, CURLOPT_URL, url);
    curl_easy_setopt(request, CURLOPT_ERRORBUFFER, cause);
    CURLcode result = curl_easy_perform(request);
    curl_easy_cleanup(request);
    return result == CURLE_OK || orr_fail(error, "%s: %s", url, cause);
}

int orr_ctl_health(int argc, char **argv) {
    const char *http = NULL;
    const orr_flag flags[] = {
        {"http", "HOST:PORT", "the daemon's HTTP address (127.0.0.1:7441)", .text = &http},
    };
    const orr_command command = {
        .name = "orreryctl health",
        .summary = "Exits 0 if a daemon answers that it is healthy.",
        .flags = flags,
        .flag_count = ORR_COUNT(flags),
    };
    int status = orr_flags_parse(&command, argc, argv);
    if (status != ORR_FLAGS_PROCEED)
        return status;
    orr_error error;
    return is_healthy(http, &error) ? EXIT_SUCCESS : orr_ctl_fail(&error);
}
