// The gates of both ends of the UDP carrier. The input is put before each as if its socket had
// just read it from the other end, over loopback.
#include "net/connection.h"
#include "net/udp.h"

#include <stdio.h>

static void present(orr_transport *to, const orr_transport *from, const uint8_t *data,
                    size_t size) {
    ENetHost *host = ((orr_udp *)to->carrier)->host;
    host->receivedAddress =
        (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), orr_transport_port(from)};
    host->receivedData = orr_duplicate(data, size);
    host->receivedDataLength = size;
    host->intercept(host, NULL);
    free(host->receivedData);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Joining takes far longer than one input, so the pair lasts for the whole run.
    static orr_transport *server, *client;
    if (!server) {
        server = orr_transport_listen(&(orr_listen_desc){.address = "127.0.0.1:0"}, 0, NULL);
        char address[ORR_ADDRESS_TEXT_SIZE];
        snprintf(address, sizeof address, "127.0.0.1:%u", orr_transport_port(server));
        client = orr_transport_connect(&(orr_connect_desc){.address = address}, 0, NULL);
        while (server->open_count == 0) {
            orr_transport_update(client, 0);
            orr_transport_update(server, 0);
        }
    }
    present(server, client, data, size);
    present(client, server, data, size);
    // Nothing made without the keys may end the connection or deliver a payload.
    if (server->open_count + client->open_count != 2 || server->inbox.size || client->inbox.size)
        abort();
    return 0;
}
