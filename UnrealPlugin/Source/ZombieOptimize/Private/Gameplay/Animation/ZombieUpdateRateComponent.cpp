#include "Animation/ZombieUpdateRateComponent.h"

#include "Gameplay/Animation/ZombieUpdateRates.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieUpdateRateComponent)

void UZombieUpdateRateComponent::SetAnimationOverridden(bool bNewOverridden)
{
	bIsOverridden = bNewOverridden;
	if (UpdateRates)
	{
		Review();
	}
}

void UZombieUpdateRateComponent::OnJoinedWorld()
{
	UpdateRates = TZombiePerWorld<FZombieUpdateRates>::Find(this);
	UpdateRates->Components.Add(this);
	Review();
}

void UZombieUpdateRateComponent::OnLeavingWorld()
{
	UpdateRates->Components.Remove(this);
	for (const auto& Changed : DesignersValues)
	{
		if (USkinnedMeshComponent* Mesh = Changed.Key.Get())
		{
			Mesh->bEnableUpdateRateOptimizations = Changed.Value;
		}
	}
	DesignersValues.Reset();
	UpdateRates.Reset();
}

void UZombieUpdateRateComponent::Review()
{
	DesignersValues.RemoveAll([](const auto& Changed) { return !Changed.Key.IsValid(); });
	TArray<USkinnedMeshComponent*, TInlineAllocator<8>> Meshes;
	GetOwner()->GetComponents(Meshes);
	for (USkinnedMeshComponent* Mesh : Meshes)
	{
		const ZoptMeshState State = (bIsOverridden ? ZoptMeshState_OVERRIDDEN : ZoptMeshState_NONE) |
			(Mesh->IsA<USkeletalMeshComponentBudgeted>() ? ZoptMeshState_BUDGETED : ZoptMeshState_NONE);
		ZoptUroOrder Order = ZoptUroOrder_LEAVE;
		UpdateRates->Governor.Call(&zopt::UroGovernor::decide, State, Order);
		if (Order == ZoptUroOrder_LEAVE)
		{
			continue;
		}
		if (!DesignersValues.ContainsByPredicate([Mesh](const auto& Changed) { return Changed.Key.Get() == Mesh; }))
		{
			DesignersValues.Emplace(Mesh, Mesh->bEnableUpdateRateOptimizations != 0);
		}
		Mesh->bEnableUpdateRateOptimizations = Order == ZoptUroOrder_ON;
	}
}
