#include <orrery/orrery.h>

#include <string>

ORR_MODULE(
        .name = "greeter", .init = [](orr_world *world, void *, orr_start) {
            orr_print(world, "%s", (std::string("hello from ") + "C++").c_str());
        });
