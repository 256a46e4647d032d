// The in-memory twin of the internet. Transports made on one reach each other without sockets or
// a clock, through the same handshake, encryption and link simulator as over UDP, and the same
// calls give the same result every time. Only an address's port matters.
//
// A network and all of its transports belong to one thread at a time.
#pragma once

typedef struct orr_network orr_network;

orr_network *orr_network_create(void);
// Destroy its transports first.
void orr_network_destroy(orr_network *network);
