#include "Bridge/ZombieProfiling.h"

CSV_DEFINE_CATEGORY(ZombieOptimize, true);
