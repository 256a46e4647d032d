// What the link is doing or why it cannot, and how far a download has come.
#pragma once

#include "link/link.h"
#include "ui/widgets.h"

// Draws nothing while playing with all assets at hand.
void orr_link_status_draw(orr_canvas *canvas, const orr_link_status *status, const char *address,
                          float seconds);
