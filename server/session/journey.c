#include "session/journey.h"

#include <string.h>
#include <time.h>

#include "base/text.h"
#include "session/session.h"
#include "world/saving/world_state.h"

#define SAVING_TIME (5 * ORR_SECOND)
#define ANSWERING_TIME (10 * ORR_SECOND) // longer than a client tries for
#define TICKET_SECONDS 60

struct orr_journey {
    orr_journey_state state;
    orr_error problem; // once there is one, the offer is being recalled
    uint32_t references;

    orr_player player;
    char to[ORR_MAX_ADDRESS + 1], web[ORR_MAX_ADDRESS + 1], data[ORR_MAX_TICKET_DATA + 1];
    orr_key key;
    uint32_t number; // zero until the ticket has been sent
    orr_time deadline;
};

static const char *name_of(const orr_sessions *sessions, orr_player player) {
    return orr_player_identity(sessions->desc.world, player)->name;
}

static bool is_web_address(const char *text) {
    uint16_t port = 0;
    size_t size = strlen(text);
    if (*text == ':')
        return orr_port_parse(text + 1, &port);
    return orr_address_is_url(text) && size <= ORR_MAX_ADDRESS && orr_text_is_valid(text, size);
}

static bool read_desc(orr_journey *journey, const orr_journey_desc *desc, orr_error *error) {
    orr_address address;
    size_t size = strlen(desc->to);
    if (!size || size > ORR_MAX_ADDRESS || !orr_text_is_valid(desc->to, size))
        return orr_fail(error, "an address must be 1 to %d bytes of UTF-8", ORR_MAX_ADDRESS);
    if (!orr_address_parse(desc->to, ORR_DEFAULT_PORT, &address, error))
        return false;
    if (desc->web && !is_web_address(desc->web))
        return orr_fail(error,
                        "a web address is \":PORT\", or an http or https URL of up to %d bytes",
                        ORR_MAX_ADDRESS);
    if (desc->data && strlen(desc->data) > ORR_MAX_TICKET_DATA)
        return orr_fail(error, "a ticket carries %d bytes of JSON, and this is %zu",
                        ORR_MAX_TICKET_DATA, strlen(desc->data));
    orr_text_copy(journey->to, sizeof journey->to, desc->to);
    orr_text_copy(journey->web, sizeof journey->web, desc->web);
    orr_text_copy(journey->data, sizeof journey->data, desc->data ? desc->data : "");
    journey->key = desc->key ? *desc->key : (orr_key){0};
    return true;
}

static bool set_out(orr_sessions *sessions, orr_session *session, orr_error *problem) {
    if (!sessions->desc.admission.travel_key)
        return orr_fail(problem, "This server was started without --travel-key.");
    if (!session || session->connection == ORR_NO_CONNECTION)
        return orr_fail(problem, "The player is not connected.");
    if (!session->travels)
        return orr_fail(problem, "The player's client is too old to travel.");
    if (session->journey)
        return orr_fail(problem, "The player is travelling already.");
    orr_error cause;
    return orr_lease_offer(orr_lease_of(sessions->desc.store, session->player), &cause) ||
           orr_fail(problem, "The player's data cannot be handed over: %s.", cause.text);
}

orr_journey *orr_journey_begin(orr_sessions *sessions, orr_player player,
                               const orr_journey_desc *desc, orr_error *error) {
    orr_journey *journey = ORR_NEW(orr_journey);
    if (!read_desc(journey, desc, error)) {
        free(journey);
        return NULL;
    }
    journey->references = 1;
    journey->player = player;
    journey->deadline = sessions->now + SAVING_TIME;
    orr_session *session = orr_roster_find(sessions, player);
    if (!set_out(sessions, session, &journey->problem)) {
        journey->state = ORR_JOURNEY_FAILED;
        return journey;
    }
    journey->references++;
    session->journey = journey;
    sessions->journeys++;
    return journey;
}

void orr_journey_release(orr_journey *journey) {
    if (--journey->references == 0)
        free(journey);
}

orr_journey_state orr_journey_get_state(const orr_journey *journey, orr_error *problem) {
    if (journey->state == ORR_JOURNEY_FAILED)
        orr_fail(problem, "%s", journey->problem.text);
    return journey->state;
}

static void finish(orr_sessions *sessions, orr_session *session, orr_journey_state state) {
    session->journey->state = state;
    orr_journey_release(session->journey);
    session->journey = NULL;
    sessions->journeys--;
}

static void send_ticket(orr_sessions *sessions, orr_session *session, const orr_lease *lease) {
    orr_journey *journey = session->journey;
    orr_world *world = sessions->desc.world;
    orr_ticket ticket = {.identity = *orr_player_identity(world, session->player),
                         .to = journey->to,
                         .from = orr_world_get_settings(world)->name,
                         .data = journey->data,
                         .fence = (uint64_t)orr_lease_fence(lease),
                         .expires = (uint64_t)time(NULL) + TICKET_SECONDS};
    orr_writer *bytes = &sessions->encoded;
    bytes->size = 0;
    orr_ticket_write(bytes, &ticket, sessions->desc.admission.travel_key);
    journey->number = ++session->tickets;
    journey->deadline = sessions->now + ANSWERING_TIME;
    orr_message message = {ORR_MESSAGE_TRAVEL, .travel = {.number = journey->number,
                                                          .to = journey->to,
                                                          .web = journey->web,
                                                          .ticket = bytes->data,
                                                          .ticket_size = (uint32_t)bytes->size}};
    memcpy(message.travel.key, journey->key.bytes, sizeof message.travel.key);
    orr_session_tell(sessions, session, &message);
    orr_session_flush(sessions, session);
    orr_log_info(sessions->desc.log, "%s sets out for %s", name_of(sessions, session->player),
                 journey->to);
}

static void turn_back(orr_journey *journey, orr_lease *lease, const char *problem) {
    if (!*journey->problem.text)
        orr_text_clean(journey->problem.text, sizeof journey->problem.text, problem);
    orr_lease_recall(lease);
}

static void advance(orr_sessions *sessions, orr_session *session) {
    orr_journey *journey = session->journey;
    orr_lease *lease = orr_lease_of(sessions->desc.store, session->player);
    orr_lease_state state = orr_lease_get_state(lease);
    if (state == ORR_LEASE_HELD) {
        orr_log_info(sessions->desc.log, "%s could not travel to %s: %s",
                     name_of(sessions, session->player), journey->to, journey->problem.text);
        finish(sessions, session, ORR_JOURNEY_FAILED);
    } else if (sessions->now > journey->deadline) {
        turn_back(journey, lease,
                  journey->number ? "The player's client did not get there in time."
                                  : "The player's data could not be saved in time.");
    } else if (state == ORR_LEASE_OFFERED && !journey->number && orr_session_is_welcomed(session)) {
        send_ticket(sessions, session, lease);
    }
}

void orr_journeys_advance(orr_sessions *sessions) {
    for (uint32_t i = 0; sessions->journeys && i < sessions->all.count; i++)
        if (sessions->all.items[i]->journey)
            advance(sessions, sessions->all.items[i]);
}

void orr_journey_hear_failure(orr_sessions *sessions, orr_session *session,
                              const orr_travel *report) {
    orr_journey *journey = session->journey;
    if (journey && journey->number && journey->number == report->number)
        turn_back(journey, orr_lease_of(sessions->desc.store, session->player),
                  *report->problem ? report->problem : "The player's client gave up.");
}

void orr_journey_end_with(orr_sessions *sessions, orr_session *session) {
    orr_journey *journey = session->journey;
    if (!journey)
        return;
    if (!journey->number)
        orr_fail(&journey->problem, "The player has left.");
    finish(sessions, session, journey->number ? ORR_JOURNEY_GONE : ORR_JOURNEY_FAILED);
}

void orr_session_note_arrival(orr_session *session, const orr_ticket *ticket) {
    session->came_from = orr_text_duplicate(ticket->from);
    session->brought = orr_text_duplicate(ticket->data);
    session->is_arriving = true;
}

void orr_session_settle_arrival(const orr_sessions *sessions, orr_session *session) {
    if (session->is_arriving)
        session->arrival_epoch = orr_world_epoch(sessions->desc.world);
    session->is_arriving = false;
}

bool orr_sessions_arrival(const orr_sessions *sessions, orr_player player,
                          orr_journey_arrival *arrival) {
    const orr_session *session = orr_roster_find(sessions, player);
    if (!session || !session->came_from ||
        (!session->is_arriving && session->arrival_epoch != orr_world_epoch(sessions->desc.world)))
        return false;
    *arrival = (orr_journey_arrival){session->came_from, session->brought};
    return true;
}

void orr_sessions_set_public_address(orr_sessions *sessions, const orr_address *address) {
    sessions->desc.admission.public_address = *address;
}
