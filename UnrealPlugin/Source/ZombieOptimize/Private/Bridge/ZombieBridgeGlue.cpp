// The archive holds no C++, so that its glue is compiled here, with the engine's own compiler and standard library.

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "zopt_bridge.cc"
THIRD_PARTY_INCLUDES_END
