// The input is tried as a whole travel ticket, as the record of a correctly signed one, and as the
// address that a client is sent to.
#include "session/ticket.h"
#include "base/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static const orr_token_key key = {.size = crypto_auth_hmacsha256_KEYBYTES};
static const orr_key bearer;
static const orr_address here = {.port = 1};

static bool is_accepted(orr_bytes bytes) {
    orr_arena arena = {0};
    orr_ticket ticket = {0};
    bool is_read = orr_ticket_read(bytes, &(orr_ticket_check){&key, &bearer, &here, .date = 1},
                                   &ticket, &arena, &(orr_error){0});
    if (is_read && (!orr_text_is_valid(ticket.from, strlen(ticket.from)) ||
                    strlen(ticket.data) > ORR_MAX_TICKET_DATA))
        abort();
    orr_arena_free(&arena);
    return is_read;
}

static void try_signed(orr_bytes record) {
    static const char purpose[] = "orrery travel ticket 1\n";
    orr_writer text = {0};
    orr_write_raw(&text, purpose, strlen(purpose));
    orr_write_raw(&text, record.data, record.size);
    uint8_t signature[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256(signature, text.data, text.size, key.bytes);
    orr_write_raw(&text, signature, sizeof signature);
    is_accepted((orr_bytes){text.data + strlen(purpose), text.size - strlen(purpose)});
    orr_writer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (is_accepted((orr_bytes){data, size}))
        abort();
    try_signed((orr_bytes){data, size});
    char *address = strndup((const char *)data, size);
    orr_address_parse(address, 1, &(orr_address){0}, &(orr_error){0});
    free(address);
    return 0;
}
