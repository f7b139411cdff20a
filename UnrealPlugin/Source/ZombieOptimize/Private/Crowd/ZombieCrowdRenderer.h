#pragma once

#include "Bridge/ZombieBridge.h"
#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class UInstancedStaticMeshComponent;
class UWorld;
class UZombieCrowdKind;

/** Draws records as instanced static meshes: a component for each kind's near ones, which cast shadows, and one for its far ones. */
class FZombieCrowdRenderer
{
public:
	/** Replaces all of one component's instances. */
	void Draw(UWorld& World, const UZombieCrowdKind& Kind, const ZoptInstanceBatch& Batch, TConstArrayView<ZoptInstance> Instances);
	/** Destroys the components. */
	void Clear();

private:
	UInstancedStaticMeshComponent* MakeComponent(UWorld& World, const UZombieCrowdKind& Kind, bool bIsNear);

	/** It is this machine's alone, and stays at the origin. */
	TWeakObjectPtr<AActor> Owner;
	/** Two for each kind's number. */
	TArray<TWeakObjectPtr<UInstancedStaticMeshComponent>> Components;
	TArray<FTransform> Transforms;
	TArray<FTransform> PreviousTransforms;
};
