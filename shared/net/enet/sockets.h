// What a server needs and ENet lacks, which Linux can supply. On other systems nothing is filtered,
// a batch is sent one by one, and neither shards nor a wildcard can be opened.
#pragma once

#include "net/enet/wire.h"

#include <orrery/types.h>

// Room for the bursts of a crowd or of a download, if the system allows that much.
#define ORR_SOCKET_BUFFER_SIZE (4 << 20)
#define ORR_UDP_BATCH_SIZE 32
// What a browser may send, which is more than ENet's carrier takes.
#define ORR_UDP_MAX_SIZE 1280

// Datagrams that come or go in one system call.
typedef struct orr_udp_batch {
    uint32_t count;
    struct orr_udp_datagram {
        ENetAddress address;
        uint32_t local; // with IP_PKTINFO, the host that was called and is to answer; otherwise 0
        orr_time age;   // with SO_TIMESTAMPNS, how long a received one had waited
        size_t size;    // 0 for a received one that did not fit
        uint8_t bytes[ORR_UDP_MAX_SIZE];
    } items[ORR_UDP_BATCH_SIZE];
} orr_udp_batch;

// What the kernel will not take is as good as lost.
void orr_socket_send_batch(ENetSocket socket, orr_udp_batch *batch);
void orr_socket_receive_batch(ENetSocket socket, orr_udp_batch *batch);
// The bytes that the system has granted for receiving, its own records of each datagram included.
size_t orr_socket_buffer_size(ENetSocket socket);

// Binds `count` more sockets to the address of ENet's, or none. From then on the kernel gives each
// the datagrams that hold only unreliable records, of the peers whose ids leave its remainder.
bool orr_socket_open_shards(ENetSocket socket, ENetAddress address, ENetSocket *shards,
                            uint32_t count);

// Has the kernel drop datagrams of impossible sizes. ENet stops reading at one that is empty or
// oversized, and starting it again costs a pass over all its peers.
void orr_socket_filter(ENetSocket socket);
// How many the kernel has dropped, by the filter or for want of room.
uint32_t orr_socket_drops(ENetSocket socket);

// On 0.0.0.0, ENet answers from whichever address the route picks, and a client that called another
// never hears it. So ENet's sockets are bound to single addresses. This one, on 0.0.0.0 and the
// same port, gets what is sent to any other, and tells which that was.
typedef struct orr_wildcard {
    ENetSocket socket;
    uint16_t port;
    intptr_t descriptor; // readable when this socket is, or any that was bound beside it
} orr_wildcard;

typedef struct orr_wildcard_datagram {
    ENetAddress from, to;
    size_t size;
    uint8_t bytes[ORR_WIRE_MAX_INCOMING_SIZE];
} orr_wildcard_datagram;

bool orr_wildcard_open(orr_wildcard *wildcard, uint16_t port);
void orr_wildcard_close(const orr_wildcard *wildcard);
bool orr_wildcard_receive(const orr_wildcard *wildcard, orr_wildcard_datagram *datagram);
// Sockets can be bound beside it only while it is shared. Keep that short, or another program
// could.
void orr_wildcard_share(const orr_wildcard *wildcard, bool is_shared);
bool orr_wildcard_bind_beside(const orr_wildcard *wildcard, ENetSocket socket, ENetAddress address);
