// What the world has to say, as the messages that say it. Each borrows from the world.
#pragma once

#include "proto/messages.h"
#include "world/front.h"
#include "world/outbox.h"

// False for a notice that no message answers to.
bool orr_message_of_notice(const orr_world *world, const orr_notice *notice, orr_message *message);
// For the static node in a slot of the front copy.
void orr_message_of_static(const orr_front *front, uint32_t index, orr_message *message);
// The settings as clients may know them.
orr_world_settings orr_public_settings(const orr_world *world);
