// Shared objects that must not load.
#include <orrery/orrery.h>

#if defined(OTHER_ABI)
#undef ORR_ABI_VERSION
#define ORR_ABI_VERSION 99
ORR_MODULE(.name = "from the future");
#elif defined(UNRESOLVED)
void orr_no_such_function(void);

static void update(orr_world *world, void *state) {
    (void)world, (void)state;
    orr_no_such_function();
}

ORR_MODULE(.update = update);
#endif
