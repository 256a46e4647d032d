// C# logic: a .NET assembly, run by the Orrery.dll that was built beside it from csharp/api.
#pragma once

#include "kernel/logic.h"

// The loader of ".dll" files, for orr_kernel_desc. It looks for .NET only when it is given one.
orr_logic_loader orr_csharp_loader(void);
