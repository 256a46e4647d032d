#include "web/udp.h"

#include "base/memory.h"
#include "net/enet/sockets.h"
#include "webnet/channel.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// So that a flood can cost a tick some milliseconds, but never hold it.
#define BATCHES_PER_RECEIVE 128

static_assert(ORR_UDP_MAX_SIZE == ORR_CHANNEL_MAX_INCOMING_SIZE,
              "a batch takes what a channel does");

struct orr_udp {
    int socket;
    orr_udp_batch in, out;
};

orr_udp *orr_udp_open(struct sockaddr_in *local, orr_error *error) {
    orr_udp *udp = ORR_NEW(orr_udp);
    udp->socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (setsockopt(udp->socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int)) != 0 ||
        bind(udp->socket, (struct sockaddr *)local, sizeof *local) != 0 ||
        getsockname(udp->socket, (struct sockaddr *)local, &(socklen_t){sizeof *local}) != 0) {
        orr_fail(error, "cannot listen on UDP port %u for WebRTC: %s", ntohs(local->sin_port),
                 strerror(errno));
        orr_udp_close(udp);
        return NULL;
    }
    enet_socket_set_option(udp->socket, ENET_SOCKOPT_RCVBUF, ORR_SOCKET_BUFFER_SIZE);
    enet_socket_set_option(udp->socket, ENET_SOCKOPT_SNDBUF, ORR_SOCKET_BUFFER_SIZE);
    return udp;
}

void orr_udp_close(orr_udp *udp) {
    if (udp && udp->socket >= 0)
        close(udp->socket);
    free(udp);
}

int orr_udp_descriptor(const orr_udp *udp) {
    return udp->socket;
}

void orr_udp_receive(orr_udp *udp, orr_datagram_fn *take, void *context) {
    orr_udp_batch *in = &udp->in;
    in->count = ORR_UDP_BATCH_SIZE;
    for (int round = 0; round < BATCHES_PER_RECEIVE && in->count == ORR_UDP_BATCH_SIZE; round++) {
        orr_socket_receive_batch(udp->socket, in);
        for (const struct orr_udp_datagram *each = in->items; each < in->items + in->count; each++)
            take(context, &(orr_udp_path){each->address, each->local},
                 (orr_bytes){each->bytes, each->size});
    }
}

void orr_udp_send(orr_udp *udp, const orr_udp_path *path, orr_bytes datagram) {
    struct orr_udp_datagram *place = &udp->out.items[udp->out.count++];
    assert(datagram.size <= sizeof place->bytes);
    place->address = path->remote;
    place->local = path->local;
    place->size = datagram.size;
    memcpy(place->bytes, datagram.data, datagram.size);
    if (udp->out.count == ORR_UDP_BATCH_SIZE)
        orr_udp_flush(udp);
}

void orr_udp_flush(orr_udp *udp) {
    orr_socket_send_batch(udp->socket, &udp->out);
    udp->out.count = 0;
}
