// Carries the world's notices to the clients that they are meant for. One about a node waits until
// the front copy shows its tick, since only then is it known who may see that node.
#pragma once

#include "session/session.h"

typedef struct orr_news orr_news;

orr_news *orr_news_create(orr_sessions *sessions);
void orr_news_destroy(orr_news *news);

// Takes the world's outbox, and sends what is due.
void orr_news_deliver(orr_news *news);
// Tells a newcomer about the players, the world's properties and the HUD.
void orr_news_recount(orr_news *news, orr_session *session);
