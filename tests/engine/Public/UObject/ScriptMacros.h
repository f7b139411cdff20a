#pragma once

// Every generated header includes this.

#include "CoreMinimal.h"
#include "UObject/UnrealType.h"
