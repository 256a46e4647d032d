// Parses a YAML or JSON document into a tree, with its aliases and merge keys resolved.
#pragma once

#include "base/bytes.h"
#include "document/reading.h"

#define ORR_DOCUMENT_MAX_BYTES (64u << 20)

// The tree lives in the reading's arena. Returns NULL, having said where and why, for a document
// that is malformed, or passes a limit of tree.h; it stops at the value that does.
const orr_tree *orr_document_parse(orr_reading *reading, orr_bytes bytes);
