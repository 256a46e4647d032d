// Writes figures as binary glTF 2.0.
#pragma once

#include "figure.h"

// Appends a whole .glb file.
void orr_gltf_write(const orr_figure *figure, orr_writer *into);
