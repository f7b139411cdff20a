// The archive holds no C++, so that its glue is compiled here, with the engine's own compiler and standard library.

#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#ifdef ZOMBIE_OPTIMIZE_NO_ARCHIVE
#include "zopt_bridge_stub.cc"
#else
#include "zopt_bridge.cc"
#endif
THIRD_PARTY_INCLUDES_END
