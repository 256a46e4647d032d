// The UDP socket of the WebRTC channels. It moves datagrams in batches, and answers from the
// address that was called, as ICE demands of a socket on 0.0.0.0.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <enet/enet.h>
#include <netinet/in.h>

typedef struct orr_udp orr_udp;

typedef struct orr_udp_path {
    ENetAddress remote;
    uint32_t local;
} orr_udp_path;

typedef void orr_datagram_fn(void *context, const orr_udp_path *path, orr_bytes datagram);

// Port 0 picks a free one, which is written back.
orr_udp *orr_udp_open(struct sockaddr_in *local, orr_error *error);
// NULL is allowed.
void orr_udp_close(orr_udp *udp);
int orr_udp_descriptor(const orr_udp *udp);

// Reads a bounded number. One that is too large for a channel is given as empty.
void orr_udp_receive(orr_udp *udp, orr_datagram_fn *take, void *context);
// It leaves by the next flush. One that the kernel will not take is as good as lost.
void orr_udp_send(orr_udp *udp, const orr_udp_path *path, orr_bytes datagram);
void orr_udp_flush(orr_udp *udp);
