#pragma once

#include "CoreMinimal.h"

struct FBodyInstance
{
	uint8 bNotifyRigidBodyCollision : 1 = false;
};
