// Events as a keyboard makes them.
#pragma once

#include <SDL_events.h>

#define KEY(code) (&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = (code)}})
#define TEXT(typed) (&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = typed}})
