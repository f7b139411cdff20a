#pragma once

#include "Components/StaticMeshComponent.h"
#include "Containers/ArrayView.h"
#include "Math/Transform.h"
#include "InstancedStaticMeshComponent.generated.h"

/** Keeps its instances as the engine does, with the same checks. It draws nothing, and takes world space to be its own. */
UCLASS()
class UInstancedStaticMeshComponent : public UStaticMeshComponent
{
	GENERATED_BODY()

public:
	int32 NumCustomDataFloats = 0;
	TArray<float> PerInstanceSMCustomData;

	virtual int32 AddInstance(const FTransform& InstanceTransform, bool bWorldSpace = false);
	/** Unlike AddInstance, it adds no previous transforms. */
	virtual TArray<int32> AddInstances(
		const TArray<FTransform>& InstanceTransforms, bool bShouldReturnIndices, bool bWorldSpace = false, bool bUpdateNavigation = true);
	virtual bool RemoveInstance(int32 InstanceIndex);
	void SetHasPerInstancePrevTransforms(bool bInHasPreviousTransforms);
	virtual void SetNumCustomDataFloats(int32 InNumCustomDataFloats);
	virtual bool SetCustomData(int32 InstanceIndex, TArrayView<const float> CustomDataFloats, bool bMarkRenderStateDirty = false);
	virtual bool BatchUpdateInstancesTransforms(int32 StartInstanceIndex, const TArray<FTransform>& NewInstancesTransforms,
		const TArray<FTransform>& NewInstancesPrevTransforms, bool bWorldSpace = false, bool bMarkRenderStateDirty = false,
		bool bTeleport = false);
	bool GetInstanceTransform(int32 InstanceIndex, FTransform& OutInstanceTransform, bool bWorldSpace = false) const;
	bool GetInstancePrevTransform(int32 InstanceIndex, FTransform& OutInstanceTransform, bool bWorldSpace = false) const;
	int32 GetInstanceCount() const { return StandInTransforms.Num(); }

	/** Calls that would have rebuilt the render state, dirtied the navmesh, moved physics bodies or shifted other instances. */
	int32 StandInCostlyCalls = 0;

private:
	void StandInNoteChange(bool bIsCostly);

	TArray<FTransform> StandInTransforms;
	TArray<FTransform> StandInPrevTransforms;
	bool bHasPreviousTransforms = false;
};
