// Takes code and commands out of a page of the manual, so that a test runs what the page shows.
#pragma once

// Appends the next code block that starts with `fence` to a file of the test's, and gives the text
// after the block.
const char *page_copy_block(const char *page, const char *fence, const char *name);
