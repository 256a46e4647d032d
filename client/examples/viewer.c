// Joins a world as a spectator and prints where its named nodes are, once a second.
//
//     cc viewer.c $(pkg-config --cflags --libs orrery-client) -o viewer && ./viewer 127.0.0.1
#include <orrery/client.h>

#include <stdio.h>
#include <time.h>

static orr_time now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * ORR_SECOND + time.tv_nsec;
}

static void print_poses(const orr_client *client) {
    for (size_t i = 0; i < orr_client_node_count(client); i++) {
        const orr_client_node *node = orr_client_node_at(client, i);
        orr_vec3 at = node->pose.position;
        if (*node->name)
            fprintf(stderr, "%s is at %.2f %.2f %.2f\n", node->name, at.x, at.y, at.z);
    }
}

int main(int argc, char **argv) {
    orr_client *client = orr_client_create();
    orr_client_set_option(client, "spectate", "true");
    orr_client_connect(client, argc > 1 ? argv[1] : "127.0.0.1", now());

    for (unsigned frame = 0; orr_client_advance(client, now()) != ORR_CLIENT_CLOSED; frame++) {
        if (frame % 100 == 0)
            print_poses(client);
        nanosleep(&(struct timespec){.tv_nsec = 10 * ORR_MILLISECOND}, NULL);
    }
    fprintf(stderr, "%s\n", orr_client_status(client));
    orr_client_destroy(client);
    return 1;
}
