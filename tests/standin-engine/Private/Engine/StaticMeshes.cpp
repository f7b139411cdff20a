#include "Components/InstancedStaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"

UStaticMeshComponent::UStaticMeshComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetCanEverAffectNavigation(true);
}

bool UStaticMeshComponent::SetStaticMesh(UStaticMesh* NewMesh)
{
	if (NewMesh == StaticMesh || (IsRegistered() && Mobility == EComponentMobility::Static && GetWorld()->HasBegunPlay()))
	{
		return false;
	}
	StaticMesh = NewMesh;
	return true;
}

void UInstancedStaticMeshComponent::StandInNoteChange(bool bIsCostly)
{
	StandInCostlyCalls += bIsCostly || (IsRegistered() && (CanEverAffectNavigation() || IsCollisionEnabled()));
}

int32 UInstancedStaticMeshComponent::AddInstance(const FTransform& InstanceTransform, bool bWorldSpace)
{
	StandInNoteChange(false);
	PerInstanceSMCustomData.AddZeroed(NumCustomDataFloats);
	if (bHasPreviousTransforms)
	{
		StandInPrevTransforms.Add(InstanceTransform);
	}
	return StandInTransforms.Add(InstanceTransform);
}

TArray<int32> UInstancedStaticMeshComponent::AddInstances(
	const TArray<FTransform>& InstanceTransforms, bool bShouldReturnIndices, bool bWorldSpace, bool bUpdateNavigation)
{
	StandInNoteChange(false);
	PerInstanceSMCustomData.AddZeroed(NumCustomDataFloats * InstanceTransforms.Num());
	TArray<int32> Indices;
	for (const FTransform& Transform : InstanceTransforms)
	{
		Indices.Add(StandInTransforms.Add(Transform));
	}
	return bShouldReturnIndices ? Indices : TArray<int32>();
}

bool UInstancedStaticMeshComponent::RemoveInstance(int32 InstanceIndex)
{
	StandInNoteChange(InstanceIndex != GetInstanceCount() - 1);
	StandInTransforms.RemoveAt(InstanceIndex);
	PerInstanceSMCustomData.RemoveAt(InstanceIndex * NumCustomDataFloats, NumCustomDataFloats);
	if (bHasPreviousTransforms)
	{
		StandInPrevTransforms.RemoveAt(InstanceIndex);
	}
	return true;
}

void UInstancedStaticMeshComponent::SetHasPerInstancePrevTransforms(bool bInHasPreviousTransforms)
{
	if (std::exchange(bHasPreviousTransforms, bInHasPreviousTransforms) != bInHasPreviousTransforms)
	{
		StandInPrevTransforms = bHasPreviousTransforms ? StandInTransforms : TArray<FTransform>();
	}
}

void UInstancedStaticMeshComponent::SetNumCustomDataFloats(int32 InNumCustomDataFloats)
{
	if (std::exchange(NumCustomDataFloats, InNumCustomDataFloats) != InNumCustomDataFloats)
	{
		PerInstanceSMCustomData.Init(0, GetInstanceCount() * NumCustomDataFloats);
	}
}

bool UInstancedStaticMeshComponent::SetCustomData(int32 InstanceIndex, TArrayView<const float> CustomDataFloats, bool bMarkRenderStateDirty)
{
	if (!StandInTransforms.IsValidIndex(InstanceIndex) || CustomDataFloats.IsEmpty())
	{
		return false;
	}
	StandInCostlyCalls += bMarkRenderStateDirty;
	// With no floats to an instance, this index fails its check.
	FMemory::Memcpy(&PerInstanceSMCustomData[InstanceIndex * NumCustomDataFloats], CustomDataFloats.GetData(),
		sizeof(float) * FMath::Min(CustomDataFloats.Num(), NumCustomDataFloats));
	return true;
}

bool UInstancedStaticMeshComponent::BatchUpdateInstancesTransforms(int32 StartInstanceIndex,
	const TArray<FTransform>& NewInstancesTransforms, const TArray<FTransform>& NewInstancesPrevTransforms, bool bWorldSpace,
	bool bMarkRenderStateDirty, bool bTeleport)
{
	const int32 Count = NewInstancesTransforms.Num();
	check(Count == NewInstancesPrevTransforms.Num());
	if (!StandInTransforms.IsValidIndex(StartInstanceIndex) || !StandInTransforms.IsValidIndex(StartInstanceIndex + Count - 1))
	{
		return false;
	}
	check(StandInPrevTransforms.IsValidIndex(StartInstanceIndex + Count - 1));
	// The engine checks this as it hands the instances to the renderer.
	check(Mobility != EComponentMobility::Static);
	StandInNoteChange(bMarkRenderStateDirty);
	FMemory::Memcpy(&StandInTransforms[StartInstanceIndex], NewInstancesTransforms.GetData(), sizeof(FTransform) * Count);
	FMemory::Memcpy(&StandInPrevTransforms[StartInstanceIndex], NewInstancesPrevTransforms.GetData(), sizeof(FTransform) * Count);
	return true;
}

static bool ReadInstance(const TArray<FTransform>& Transforms, int32 Index, FTransform& OutTransform)
{
	OutTransform = Transforms.IsValidIndex(Index) ? Transforms[Index] : OutTransform;
	return Transforms.IsValidIndex(Index);
}

bool UInstancedStaticMeshComponent::GetInstanceTransform(int32 InstanceIndex, FTransform& OutInstanceTransform, bool bWorldSpace) const
{
	return ReadInstance(StandInTransforms, InstanceIndex, OutInstanceTransform);
}

bool UInstancedStaticMeshComponent::GetInstancePrevTransform(int32 InstanceIndex, FTransform& OutInstanceTransform, bool bWorldSpace) const
{
	return ReadInstance(StandInPrevTransforms, InstanceIndex, OutInstanceTransform);
}
