# Compiled in, since the linker cannot count a shared object's allocations. The tests of `install`
# use the shared library itself.
orr_tests(library USES link NEEDS orreryd)
target_sources(test_library PRIVATE ${PROJECT_SOURCE_DIR}/client/library/client.c)
