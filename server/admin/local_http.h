// Sets up libcurl for a short request to a neighbour, whose answer is wanted only for its status.
#pragma once

#include <curl/curl.h>

// Gives NULL if libcurl cannot start. Release it with curl_easy_cleanup.
CURL *orr_local_http_create(long timeout_ms);
