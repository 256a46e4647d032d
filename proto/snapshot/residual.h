// Codes integers whose likely value and spread are known, for up to four bodies at once.
//
// The distribution is Student's t with two degrees of freedom. Its tails are heavy enough for a
// collision that nobody foresaw, and both its integral and the inverse have closed forms, so it
// needs no table and takes any centre and any width.
#pragma once

#include "proto/snapshot/coder.h"
#include "proto/snapshot/lanes.h"

// Codes the first `count` lanes, as coder.h describes; the others come back as they were given.
// Any centre and width are safe, even NaN: a bad guess only costs bits.
orr_ints orr_code_residuals(orr_coder *coder, uint32_t count, orr_ints values, orr_floats centres,
                            orr_floats widths);
