#include "net/enet/sockets.h"

#ifdef __linux__

#include "base/memory.h"
#include "net/enet/legacy_datagrams.h"

#include <linux/filter.h>
#include <linux/sock_diag.h>
#include <netinet/udp.h>
#include <stdalign.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>

static bool attach(ENetSocket socket, int option, struct sock_filter *steps, size_t count) {
    struct sock_fprog program;
    memset(&program, 0, sizeof program);
    program.len = (unsigned short)count;
    program.filter = steps;
    return setsockopt(socket, SOL_SOCKET, option, &program, sizeof program) == 0;
}

static bool turn(ENetSocket socket, int option, bool is_on) {
    return setsockopt(socket, SOL_SOCKET, option, &(int){is_on}, sizeof(int)) == 0;
}

void orr_socket_filter(ENetSocket socket) {
    uint32_t header = sizeof(struct udphdr);
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, header + ORR_WIRE_MIN_SIZE, 0, 2),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, header + ORR_WIRE_MAX_INCOMING_SIZE, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    attach(socket, SO_ATTACH_FILTER, steps, ORR_COUNT(steps));
}

uint32_t orr_socket_drops(ENetSocket socket) {
    uint32_t counts[SK_MEMINFO_VARS] = {0};
    getsockopt(socket, SOL_SOCKET, SO_MEMINFO, counts, &(socklen_t){sizeof counts});
    return counts[SK_MEMINFO_DROPS];
}

size_t orr_socket_buffer_size(ENetSocket socket) {
    int size = 0;
    getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &size, &(socklen_t){sizeof size});
    return (size_t)size;
}

// A batch as the kernel takes it.
typedef struct messages {
    struct mmsghdr headers[ORR_UDP_BATCH_SIZE];
    struct sockaddr_in addresses[ORR_UDP_BATCH_SIZE];
    struct iovec buffers[ORR_UDP_BATCH_SIZE];
    // Room for a time or for a local address: no socket asks for both.
    alignas(
        struct cmsghdr) uint8_t controls[ORR_UDP_BATCH_SIZE][CMSG_SPACE(sizeof(struct timespec))];
} messages;

static struct msghdr *describe(messages *all, uint32_t i, void *bytes, size_t size) {
    all->buffers[i] = (struct iovec){bytes, size};
    all->headers[i].msg_hdr = (struct msghdr){.msg_name = &all->addresses[i],
                                              .msg_namelen = sizeof all->addresses[i],
                                              .msg_iov = &all->buffers[i],
                                              .msg_iovlen = 1};
    return &all->headers[i].msg_hdr;
}

static void set_source(struct msghdr *message, void *control, uint32_t host) {
    struct in_pktinfo source = {.ipi_spec_dst = {host}};
    message->msg_controllen = CMSG_SPACE(sizeof source);
    message->msg_control = memset(control, 0, message->msg_controllen);
    struct cmsghdr *header = control;
    header->cmsg_len = CMSG_LEN(sizeof source);
    header->cmsg_level = IPPROTO_IP;
    header->cmsg_type = IP_PKTINFO;
    memcpy(CMSG_DATA(header), &source, sizeof source);
}

// The kernel stops at a datagram that it refuses, and says so only if that is the first.
void orr_socket_send_batch(ENetSocket socket, orr_udp_batch *batch) {
    messages all;
    for (uint32_t i = 0; i < batch->count; i++) {
        struct orr_udp_datagram *each = &batch->items[i];
        struct msghdr *message = describe(&all, i, each->bytes, each->size);
        if (each->local)
            set_source(message, all.controls[i], each->local);
        all.addresses[i] = (struct sockaddr_in){.sin_family = AF_INET,
                                                .sin_port = htons(each->address.port),
                                                .sin_addr.s_addr = each->address.host};
    }
    for (uint32_t done = 0; done < batch->count;) {
        int sent = sendmmsg(socket, all.headers + done, batch->count - done, MSG_DONTWAIT);
        done += (uint32_t)ORR_MAX(sent, 1);
    }
}

static void read_control(const struct msghdr *message, struct timespec now,
                         struct orr_udp_datagram *datagram) {
    const struct cmsghdr *header = CMSG_FIRSTHDR(message);
    struct timespec then = now;
    struct in_pktinfo called = {0};
    if (header && header->cmsg_level == IPPROTO_IP)
        memcpy(&called, CMSG_DATA(header), sizeof called);
    else if (header)
        memcpy(&then, CMSG_DATA(header), sizeof then);
    datagram->local = called.ipi_spec_dst.s_addr;
    datagram->age = (now.tv_sec - then.tv_sec) * ORR_SECOND + now.tv_nsec - then.tv_nsec;
}

void orr_socket_receive_batch(ENetSocket socket, orr_udp_batch *batch) {
    messages all;
    for (uint32_t i = 0; i < ORR_UDP_BATCH_SIZE; i++) {
        struct msghdr *message =
            describe(&all, i, batch->items[i].bytes, sizeof batch->items->bytes);
        message->msg_control = all.controls[i];
        message->msg_controllen = sizeof all.controls[i];
    }
    int count = recvmmsg(socket, all.headers, ORR_UDP_BATCH_SIZE, MSG_DONTWAIT, NULL);
    batch->count = (uint32_t)ORR_MAX(count, 0);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    for (uint32_t i = 0; i < batch->count; i++) {
        struct orr_udp_datagram *each = &batch->items[i];
        each->address =
            (ENetAddress){all.addresses[i].sin_addr.s_addr, ntohs(all.addresses[i].sin_port)};
        each->size = all.headers[i].msg_hdr.msg_flags & MSG_TRUNC ? 0 : all.headers[i].msg_len;
        read_control(&all.headers[i].msg_hdr, now, each);
    }
}

// The program gives a socket's place in the order of binding, and 0 if it reads past the end.
static bool steer(ENetSocket socket, uint32_t shards) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_B | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, ENET_PROTOCOL_HEADER_FLAG_SENT_TIME >> 8, 8, 0),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, ORR_LEGACY_MARK, 2, 0),
        BPF_STMT(BPF_LD | BPF_B | BPF_ABS, ORR_WIRE_UNTIMED_HEADER_SIZE),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ORR_WIRE_UNSEQUENCED, 0, 5),
        BPF_STMT(BPF_LD | BPF_H | BPF_ABS, 0),
        BPF_STMT(BPF_ALU | BPF_AND | BPF_K, ENET_PROTOCOL_MAXIMUM_PEER_ID),
        BPF_STMT(BPF_ALU | BPF_MOD | BPF_K, shards),
        BPF_STMT(BPF_ALU | BPF_ADD | BPF_K, 1),
        BPF_STMT(BPF_RET | BPF_A, 0),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    return attach(socket, SO_ATTACH_REUSEPORT_CBPF, steps, ORR_COUNT(steps));
}

static bool bind_shard(ENetSocket shard, ENetAddress address) {
    orr_socket_filter(shard);
    enet_socket_set_option(shard, ENET_SOCKOPT_RCVBUF, ORR_SOCKET_BUFFER_SIZE);
    return turn(shard, SO_TIMESTAMPNS, true) && turn(shard, SO_REUSEPORT, true) &&
           turn(shard, SO_REUSEADDR, true) && enet_socket_bind(shard, &address) == 0 &&
           turn(shard, SO_REUSEADDR, false);
}

// ENet's socket was bound without SO_REUSEPORT, so a second daemon still finds the port in use.
bool orr_socket_open_shards(ENetSocket socket, ENetAddress address, ENetSocket *shards,
                            uint32_t count) {
    uint32_t made = 0;
    bool is_open = turn(socket, SO_REUSEPORT, true);
    for (; is_open && made < count; made++) {
        shards[made] = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
        is_open = bind_shard(shards[made], address);
    }
    if (is_open && steer(socket, count))
        return true;
    while (made)
        enet_socket_destroy(shards[--made]);
    return false;
}

static bool watch(const orr_wildcard *wildcard, ENetSocket socket) {
    struct epoll_event event = {.events = EPOLLIN};
    return epoll_ctl((int)wildcard->descriptor, EPOLL_CTL_ADD, socket, &event) == 0;
}

bool orr_wildcard_open(orr_wildcard *wildcard, uint16_t port) {
    ENetAddress address = {ENET_HOST_ANY, port};
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    *wildcard = (orr_wildcard){.socket = socket, .descriptor = epoll_create1(EPOLL_CLOEXEC)};
    orr_socket_filter(socket);
    if (setsockopt(socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int)) != 0 ||
        enet_socket_bind(socket, &address) != 0 || enet_socket_get_address(socket, &address) != 0 ||
        !watch(wildcard, socket)) {
        orr_wildcard_close(wildcard);
        return false;
    }
    wildcard->port = address.port;
    return true;
}

void orr_wildcard_close(const orr_wildcard *wildcard) {
    enet_socket_destroy(wildcard->socket);
    close((int)wildcard->descriptor);
}

bool orr_wildcard_receive(const orr_wildcard *wildcard, orr_wildcard_datagram *datagram) {
    struct sockaddr_in from;
    struct in_pktinfo to;
    alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof to)];
    struct msghdr message = {.msg_name = &from,
                             .msg_namelen = sizeof from,
                             .msg_iov = &(struct iovec){datagram->bytes, sizeof datagram->bytes},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    ssize_t size = recvmsg(wildcard->socket, &message, MSG_DONTWAIT);
    const struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (size < 0 || !header)
        return false;
    memcpy(&to, CMSG_DATA(header), sizeof to);
    datagram->from = (ENetAddress){from.sin_addr.s_addr, ntohs(from.sin_port)};
    datagram->to = (ENetAddress){to.ipi_spec_dst.s_addr, wildcard->port};
    datagram->size = (size_t)size;
    return true;
}

void orr_wildcard_share(const orr_wildcard *wildcard, bool is_shared) {
    turn(wildcard->socket, SO_REUSEADDR, is_shared);
}

bool orr_wildcard_bind_beside(const orr_wildcard *wildcard, ENetSocket socket,
                              ENetAddress address) {
    return turn(socket, SO_REUSEADDR, true) && enet_socket_bind(socket, &address) == 0 &&
           turn(socket, SO_REUSEADDR, false) && watch(wildcard, socket);
}

#else

#pragma GCC diagnostic ignored "-Wunused-parameter"

void orr_socket_filter(ENetSocket socket) {}

uint32_t orr_socket_drops(ENetSocket socket) {
    return 0;
}

size_t orr_socket_buffer_size(ENetSocket socket) {
    return 0;
}

void orr_socket_send_batch(ENetSocket socket, orr_udp_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        ENetBuffer buffer = {.data = batch->items[i].bytes, .dataLength = batch->items[i].size};
        enet_socket_send(socket, &batch->items[i].address, &buffer, 1);
    }
}

void orr_socket_receive_batch(ENetSocket socket, orr_udp_batch *batch) {
    batch->count = 0;
}

bool orr_socket_open_shards(ENetSocket socket, ENetAddress address, ENetSocket *shards,
                            uint32_t count) {
    return false;
}

void orr_wildcard_share(const orr_wildcard *wildcard, bool is_shared) {}

bool orr_wildcard_open(orr_wildcard *wildcard, uint16_t port) {
    return false;
}

void orr_wildcard_close(const orr_wildcard *wildcard) {}

bool orr_wildcard_receive(const orr_wildcard *wildcard, orr_wildcard_datagram *datagram) {
    return false;
}

bool orr_wildcard_bind_beside(const orr_wildcard *wildcard, ENetSocket socket,
                              ENetAddress address) {
    return false;
}

#endif
