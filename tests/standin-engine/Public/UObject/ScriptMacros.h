#pragma once

// Every generated header includes this.

#include "CoreMinimal.h"
#include "Misc/CoreMisc.h"
#include "UObject/UnrealType.h"
