#pragma once

#include "CoreMinimal.h"

struct FBodyInstance
{
	uint8 bSimulatePhysics : 1 = false;
	uint8 bNotifyRigidBodyCollision : 1 = false;
	bool IsInstanceSimulatingPhysics() const { return bSimulatePhysics; }
};
