// A virtual X display with software OpenGL, for tests that open windows.
#pragma once

// Starts one that ends with the test, and points DISPLAY at it.
void test_start_display(void);
