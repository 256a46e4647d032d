// ICE-lite (RFC 8445, sections 2.5 and 7.3): the daemon sends no checks, and answers those that are
// signed with an invitation's password. Only an admitted player has one, so a stranger's datagram
// gets no answer, holds no state and costs no cryptography.
#include "web/state.h"
#include "webnet/stun.h"

#include <sodium.h>
#include <string.h>

// A ufrag starts with its connection's index, as this many digits of `alphabet`.
#define INDEX_DIGITS 2
#define MAX_HANDSHAKE_DATAGRAMS 64
// A DTLS handshake is two or three datagrams, and some 0.3 ms of curve arithmetic.
static const orr_rate handshake_rate = {.per_second = 1000, .burst = 20 * ORR_MILLISECOND};

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
#define BASE ((uint32_t)sizeof alphabet - 1)

static uint32_t index_of(const orr_web_client *client) {
    return (uint32_t)(client->end.peer - client->end.peer->transport->peers);
}

static void fill_randomly(char *text, size_t size) {
    randombytes_buf(text, size);
    for (size_t i = 0; i < size; i++)
        text[i] = alphabet[(uint8_t)text[i] % BASE];
}

void orr_ice_invite(orr_web_client *client) {
    orr_web_invitation *invitation = &client->invitation;
    *invitation = client->port->invitation;
    struct sockaddr_in called = {0};
    if (memcmp(invitation->ipv4, &called.sin_addr, sizeof invitation->ipv4) == 0 &&
        getsockname(client->caller.socket, (struct sockaddr *)&called,
                    &(socklen_t){sizeof called}) == 0)
        memcpy(invitation->ipv4, &called.sin_addr, sizeof invitation->ipv4);
    fill_randomly(invitation->password, sizeof invitation->password);
    fill_randomly(invitation->ufrag, sizeof invitation->ufrag);
    for (uint32_t i = 0, rest = index_of(client); i < INDEX_DIGITS; i++, rest /= BASE)
        invitation->ufrag[i] = alphabet[rest % BASE];

    client->is_invited = true;
    orr_websocket_send(client->end.websocket, ORR_WEB_INVITATION,
                       (orr_bytes){(const uint8_t *)invitation, sizeof *invitation});
    orr_web_client_touch(client);
}

static orr_web_client *client_at(const orr_web_port *port, uint32_t index) {
    const orr_transport *transport = port->carrier.transport;
    if (index >= transport->capacity || transport->peers[index].carrier != &port->carrier)
        return NULL;
    return transport->peers[index].handle;
}

// A check's username is the receiver's ufrag, a colon, and the sender's.
static orr_web_client *client_named(const orr_web_port *port, orr_bytes username) {
    size_t size = sizeof port->invitation.ufrag;
    if (username.size <= size || username.data[size] != ':')
        return NULL;
    uint32_t index = 0;
    for (int i = INDEX_DIGITS - 1; i >= 0; i--) {
        const char *digit = memchr(alphabet, username.data[i], BASE);
        index = index * BASE + (digit ? (uint32_t)(digit - alphabet) : 0);
    }
    orr_web_client *client = client_at(port, index);
    bool is_named =
        client && client->is_invited && memcmp(client->invitation.ufrag, username.data, size) == 0;
    return is_named ? client : NULL;
}

static uint64_t key_of(const orr_web_port *port, const orr_udp_path *path) {
    return port->site.callers.salt ^ ((uint64_t)path->remote.host << 16 | path->remote.port);
}

static void forget_path(const orr_web_client *client, uint64_t key) {
    if (orr_map_get(&client->port->paths, key) == index_of(client))
        orr_map_remove(&client->port->paths, key);
}

// An address stays with the client that has it, so no player can take another's by forging it.
static bool add_path(orr_web_client *client, uint64_t key) {
    uint32_t owner = orr_map_get(&client->port->paths, key);
    if (owner != ORR_MAP_NONE)
        return owner == index_of(client);
    uint64_t *place = &client->checked[client->checked_count % ORR_MAX_ICE_PATHS];
    if (client->checked_count++ >= ORR_MAX_ICE_PATHS)
        forget_path(client, *place);
    *place = key;
    orr_map_set(&client->port->paths, key, index_of(client));
    return true;
}

void orr_ice_forget(orr_web_client *client) {
    for (uint32_t i = 0; i < ORR_MIN(client->checked_count, ORR_MAX_ICE_PATHS); i++)
        forget_path(client, client->checked[i]);
    orr_data_channel_destroy(client->end.channel);
}

// Twice the payloads that it may send, which leaves room for acknowledgements and checks.
static bool is_within_rate(orr_web_client *client) {
    const orr_transport *transport = client->port->carrier.transport;
    orr_rate rate = {2 * transport->limits.payloads_per_second, 4 * ORR_SECOND};
    return orr_token_bucket_take(&client->datagrams, rate, 1, transport->now);
}

static void send_on(orr_web_port *port, const orr_udp_path *path, orr_bytes datagram) {
    orr_traffic_count_sent(&port->carrier.transport->traffic, datagram.size + ORR_UDP_HEADER_SIZE);
    orr_udp_send(port->udp, path, datagram);
}

// The answer is smaller than the check, so a forged address gains nothing.
static bool take_check(orr_web_port *port, const orr_udp_path *path, orr_bytes datagram) {
    orr_stun_message check;
    if (!orr_stun_read(datagram, &check) || check.type != ORR_STUN_REQUEST)
        return false;
    orr_web_client *client = client_named(port, check.username);
    if (!client || !is_within_rate(client))
        return false;
    orr_bytes password = {(const uint8_t *)client->invitation.password,
                          sizeof client->invitation.password};
    if (!orr_stun_is_signed_with(&check, password) || !add_path(client, key_of(port, path)))
        return false;
    uint8_t bytes[ORR_STUN_MAX_SIZE];
    orr_writer answer = orr_writer_over(bytes, sizeof bytes);
    orr_stun_write_success(&answer, check.transaction, path->remote.host, path->remote.port,
                           password);
    if (!answer.failed)
        send_on(port, path, orr_writer_bytes(&answer));
    return true;
}

static void transmit(void *context, orr_bytes datagram) {
    orr_web_client *client = context;
    send_on(client->port, &client->path, datagram);
}

static void take_message(void *context, orr_bytes message) {
    orr_web_end *end = &((orr_web_client *)context)->end;
    if (orr_web_end_take_datagram(end, message))
        end->peer->medium = ORR_MEDIUM_WEBRTC;
    else
        orr_web_end_probe(end);
}

// The channel hears on every path that was checked, but sends only on the one where its handshake
// began. Finishing that proves the address, so nobody can aim a stream of snapshots at another's.
static bool take_dtls(orr_web_port *port, const orr_udp_path *path, orr_bytes datagram) {
    orr_web_client *client = client_at(port, orr_map_get(&port->paths, key_of(port, path)));
    if (!client || !is_within_rate(client))
        return false;
    orr_data_channel **channel = &client->end.channel;
    if (!*channel) {
        client->path = *path;
        *channel = orr_data_channel_create(port->dtls, transmit, take_message, client);
    }
    if (!*channel || (!orr_data_channel_is_secured(*channel) &&
                      (client->handshake_datagrams++ >= MAX_HANDSHAKE_DATAGRAMS ||
                       !orr_token_bucket_take(&port->handshakes, handshake_rate, 1,
                                              port->carrier.transport->now))))
        return false;
    orr_web_client_touch(client);
    return orr_data_channel_receive(*channel, datagram);
}

void orr_ice_take_datagram(void *context, const orr_udp_path *path, orr_bytes datagram) {
    orr_web_port *port = context;
    orr_transport *transport = port->carrier.transport;
    if (datagram.size && (orr_is_stun(datagram) ? take_check : take_dtls)(port, path, datagram))
        orr_traffic_count_received(&transport->traffic, datagram.size + ORR_UDP_HEADER_SIZE);
    else
        transport->rejected++;
}
