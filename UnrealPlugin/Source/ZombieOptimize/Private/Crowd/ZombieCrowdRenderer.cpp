#include "Crowd/ZombieCrowdRenderer.h"

#include "Bridge/ZombieConversions.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "Crowd/ZombieCrowdConversions.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "Math/Quat.h"

namespace ZombieCrowdRenderer
{
/**
 * The frame and the one before, which an AnimToTexture material reads with Auto Play off, and the zombie's variation.
 * The engine's own random number goes with an instance's index, which changes whenever an earlier one comes or goes.
 */
static constexpr int32 CustomFloats = 3;

/** How far over the feet the mesh's pivot goes. A figure's bounds may be padded, so only a pivot in its middle is measured from them. */
static double FindPivotHeightCm(const UZombieCrowdKind& Kind)
{
	const FBoxSphereBounds Bounds = Kind.Mesh->GetBounds();
	const bool bIsCentred = FMath::Abs(Bounds.Origin.Z) < Bounds.BoxExtent.Z / 4.0;
	return bIsCentred ? (Bounds.BoxExtent.Z - Bounds.Origin.Z) * Kind.MeshScale : 0.0;
}

static void SetCount(UInstancedStaticMeshComponent& Component, const TArray<FTransform>& Transforms)
{
	// From the end, so that no other moves.
	for (int32 Index = Component.GetInstanceCount() - 1; Index >= Transforms.Num(); --Index)
	{
		Component.RemoveInstance(Index);
	}
	// One by one: AddInstances leaves out their previous transforms, and the next update then fails a check.
	for (int32 Index = Component.GetInstanceCount(); Index < Transforms.Num(); ++Index)
	{
		Component.AddInstance(Transforms[Index]);
	}
}
}

UInstancedStaticMeshComponent* FZombieCrowdRenderer::MakeComponent(UWorld& World, const UZombieCrowdKind& Kind, bool bIsNear)
{
	if (!Owner.IsValid())
	{
		FActorSpawnParameters Parameters;
		Parameters.ObjectFlags = RF_Transient;
		Owner = World.SpawnActor<AActor>(Parameters);
	}
	if (!Owner.IsValid())
	{
		return nullptr;
	}
	UInstancedStaticMeshComponent* Component = NewObject<UInstancedStaticMeshComponent>(Owner.Get(), NAME_None, RF_Transient);
	// Or each move would dirty the navmesh, move a physics body, and update Lumen's scene and the distance field.
	Component->SetCanEverAffectNavigation(false);
	Component->SetCollisionEnabled(ECollisionEnabled::NoCollision);
	Component->SetAffectDynamicIndirectLighting(false);
	Component->SetAffectDistanceFieldLighting(false);
	Component->SetCastShadow(bIsNear);
	Component->SetHasPerInstancePrevTransforms(true);
	Component->SetNumCustomDataFloats(ZombieCrowdRenderer::CustomFloats);
	Component->SetStaticMesh(Kind.Mesh);
	Component->RegisterComponent();
	return Component;
}

void FZombieCrowdRenderer::Draw(
	UWorld& World, const UZombieCrowdKind& Kind, const ZoptInstanceBatch& Batch, TConstArrayView<ZoptInstance> Instances)
{
	const int32 Slot = static_cast<int32>(2 * Batch.kind + Batch.is_near);
	Components.SetNum(FMath::Max(Components.Num(), Slot + 1));
	if (!Components[Slot].IsValid() && !Instances.IsEmpty() && Kind.bDrawsInstances && Kind.Mesh)
	{
		Components[Slot] = MakeComponent(World, Kind, Batch.is_near != 0);
	}
	UInstancedStaticMeshComponent* Component = Components[Slot].Get();
	if (!Component || !Kind.Mesh)
	{
		return;
	}

	const FVector Lift(0.0, 0.0, ZombieCrowdRenderer::FindPivotHeightCm(Kind));
	const FVector Scale(Kind.MeshScale);
	const auto ToTransform = [&](const double(&Feet)[3], const float(&Turn)[2])
	{ return FTransform(FQuat(0.0, 0.0, Turn[0], Turn[1]), ZombieBridge::ToVector(Feet) + Lift, Scale); };
	Transforms.Reset();
	PreviousTransforms.Reset();
	for (const ZoptInstance& Instance : Instances)
	{
		Transforms.Add(ToTransform(Instance.position_cm, Instance.rotation));
		PreviousTransforms.Add(ToTransform(Instance.previous_position_cm, Instance.previous_rotation));
	}
	ZombieCrowdRenderer::SetCount(*Component, Transforms);
	// The changes reach the renderer without marking its state dirty, which would rebuild all of it.
	Component->BatchUpdateInstancesTransforms(0, Transforms, PreviousTransforms);
	for (int32 Index = 0; Index < Instances.Num(); ++Index)
	{
		const ZoptInstance& Instance = Instances[Index];
		const float Data[ZombieCrowdRenderer::CustomFloats] = {
			Instance.frame, Instance.previous_frame, ZombieBridge::ToVariation(Instance.actor)};
		Component->SetCustomData(Index, MakeArrayView(Data, ZombieCrowdRenderer::CustomFloats));
	}
}

void FZombieCrowdRenderer::Clear()
{
	if (Owner.IsValid())
	{
		Owner->Destroy();
	}
	Components.Reset();
}
