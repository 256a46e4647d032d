// Turns a text file, as any editor saves it, into the UTF-8 that libyaml reads.
#pragma once

#include "base/bytes.h"
#include "document/tree.h"

// Takes UTF-8, UTF-16 or UTF-32 in either byte order, with a byte order mark or without. Returns
// false if the bytes are none of these, with what came before the fault in `utf8`.
bool orr_encoding_to_utf8(orr_bytes bytes, orr_writer *utf8);

// If the text is JSON, rewrites in place the two things in it that libyaml refuses: characters
// escaped as pairs of surrogates, and the // comments that editors allow.
void orr_encoding_json_to_yaml(orr_writer *utf8);

// The line and column at which the byte `offset` lies.
orr_place orr_encoding_place(orr_bytes utf8, size_t offset);
