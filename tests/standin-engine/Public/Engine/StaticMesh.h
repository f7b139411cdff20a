#pragma once

#include "Math/BoxSphereBounds.h"
#include "UObject/Object.h"
#include "StaticMesh.generated.h"

UCLASS()
class UStaticMesh : public UObject
{
	GENERATED_BODY()

public:
	FBoxSphereBounds GetBounds() const { return StandInBounds; }

	/** A figure with its pivot between its feet. */
	FBoxSphereBounds StandInBounds{{0, 0, 90}, {30, 30, 90}, 100};
};
