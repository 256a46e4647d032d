// Starts .NET in this process through hostfxr. The first start is the only one, and is for good.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "csharp/bridge.h"

// `config` is the path of a runtimeconfig.json, and `api` the contents of Orrery.dll. Once a
// process has loaded one Orrery.dll, it gives that one's entry. Any thread may call it.
orr_bridge_entry *orr_dotnet_start(const char *config, orr_bytes api, orr_error *error);
