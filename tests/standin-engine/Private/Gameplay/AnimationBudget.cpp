#include "Engine/World.h"
#include "Gameplay/StandInWorldSystems.h"
#include "HAL/IConsoleManager.h"
#include "SkeletalMeshComponentBudgeted.h"

DEFINE_LOG_CATEGORY_STATIC(LogSkeletalMesh, Log, All);

static TAutoConsoleVariable<int32> CVarBudgetEnabled(TEXT("a.Budget.Enabled"), 0, TEXT("One of the allocator's two switches."));
static TAutoConsoleVariable<float> CVarBudgetMs(TEXT("a.Budget.BudgetMs"), 1, TEXT("The time that animation may take in a frame."));

IAnimationBudgetAllocator* IAnimationBudgetAllocator::Get(UWorld* InWorld)
{
	UStandInWorldSystems* Systems = UStandInWorldSystems::Of(InWorld);
	return Systems ? &Systems->Budget : nullptr;
}

static void ReleaseFromBudget(USkeletalMeshComponentBudgeted& Mesh)
{
	if (std::exchange(Mesh.StandInExternalTickRate, 0) != 0)
	{
		Mesh.EnableExternalTickRateControl(false);
		Mesh.PrimaryComponentTick.SetTickFunctionEnable(true);
		// Whatever it was before.
		Mesh.bEnableUpdateRateOptimizations = true;
	}
}

void FStandInBudgetAllocator::RegisterComponent(USkeletalMeshComponentBudgeted* InComponent)
{
	if (!std::exchange(InComponent->bStandInIsRegistered, true))
	{
		InComponent->bStandInCalculatesSignificance = InComponent->GetAutoCalculateSignificance();
		InComponent->bStandInNeverSkips = false;
		InComponent->bStandInWantsTicks = true;
		InComponent->StandInSignificance = 1;
		Meshes.Add(InComponent);
	}
}

void FStandInBudgetAllocator::UnregisterComponent(USkeletalMeshComponentBudgeted* InComponent)
{
	DeferredMeshes.RemoveSingleSwap(InComponent);
	if (std::exchange(InComponent->bStandInIsRegistered, false))
	{
		Meshes.RemoveSingleSwap(InComponent);
		ReleaseFromBudget(*InComponent);
	}
}

void FStandInBudgetAllocator::SetComponentSignificance(USkeletalMeshComponentBudgeted* Component, float Significance, bool bNeverSkip,
	bool bTickEvenIfNotRendered, bool bAllowReducedWork, bool bForceInterpolate)
{
	if (Component->bStandInIsRegistered)
	{
		Component->StandInSignificance = Significance;
		Component->bStandInNeverSkips = bNeverSkip;
	}
}

static bool IsUnderBudget(const USkeletalMeshComponentBudgeted& Mesh)
{
	return Mesh.bStandInIsRegistered && IAnimationBudgetAllocator::Get(Mesh.GetWorld())->GetEnabled() &&
		CVarBudgetEnabled.GetValueOnGameThread() != 0;
}

bool FStandInBudgetAllocator::IsComponentTickEnabled(USkeletalMeshComponentBudgeted* Component) const
{
	return IsUnderBudget(*Component) ? Component->bStandInWantsTicks : Component->IsComponentTickEnabled();
}

void USkeletalMeshComponentBudgeted::SetComponentTickEnabled(bool bEnabled)
{
	bStandInWantsTicks = IsUnderBudget(*this) ? bEnabled : bStandInWantsTicks;
	Super::SetComponentTickEnabled(bEnabled);
}

void FStandInBudgetAllocator::Update(float DeltaSeconds)
{
	constexpr float MsPerMesh = 0.05f;
	constexpr int32 ThrottledTickRate = 4;
	for (USkeletalMeshComponentBudgeted* Mesh : std::exchange(DeferredMeshes, {}))
	{
		RegisterComponent(Mesh);
	}
	if (!bEnabled || CVarBudgetEnabled.GetValueOnGameThread() == 0)
	{
		for (USkeletalMeshComponentBudgeted* Mesh : Meshes)
		{
			ReleaseFromBudget(*Mesh);
		}
		return;
	}
	TArray<TPair<float, USkeletalMeshComponentBudgeted*>> Order;
	int32 NeverSkipped = 0;
	for (USkeletalMeshComponentBudgeted* Mesh : Meshes)
	{
		if (!Mesh->bStandInWantsTicks)
		{
			continue;
		}
		if (Mesh->bStandInCalculatesSignificance)
		{
			Mesh->StandInSignificance = 1;
		}
		Order.Add({Mesh->StandInSignificance, Mesh});
		NeverSkipped += Mesh->bStandInNeverSkips;
	}
	Order.Sort([](const auto& A, const auto& B) { return A.Key > B.Key; });
	// The flag only makes room, which goes to whoever is most significant.
	int32 Room = FMath::Max(FMath::RoundToInt32(CVarBudgetMs.GetValueOnGameThread() / MsPerMesh), NeverSkipped);
	for (const auto& [Key, Mesh] : Order)
	{
		Mesh->bEnableUpdateRateOptimizations = false;
		Mesh->EnableExternalTickRateControl(true);
		Mesh->StandInExternalTickRate = Room-- > 0 ? 1 : ThrottledTickRate;
		Mesh->PrimaryComponentTick.SetTickFunctionEnable(!Mesh->StandInSkipsThisFrame());
		Mesh->StandInSkippedSeconds += Mesh->StandInSkipsThisFrame() ? DeltaSeconds : 0;
	}
}

void USkeletalMeshComponentBudgeted::BeginPlay()
{
	Super::BeginPlay();
	if (bAutoRegisterWithBudgetAllocator && GetNetMode() != NM_DedicatedServer)
	{
		FStandInBudgetAllocator& Budget = UStandInWorldSystems::Of(GetWorld())->Budget;
		GetWorld()->HasBegunPlay() ? Budget.RegisterComponent(this) : void(Budget.DeferredMeshes.Add(this));
	}
}

void USkeletalMeshComponentBudgeted::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	IAnimationBudgetAllocator::Get(GetWorld())->UnregisterComponent(this);
	Super::EndPlay(EndPlayReason);
}

void USkeletalMeshComponentBudgeted::SetComponentSignificance(
	float Significance, bool bNeverSkip, bool bTickEvenIfNotRendered, bool bAllowReducedWork, bool bForceInterpolate)
{
	UE_CLOG(!bStandInIsRegistered && HasBegunPlay(), LogSkeletalMesh, Warning, TEXT("%s is not registered with the budget"), *GetName());
	IAnimationBudgetAllocator::Get(GetWorld())->SetComponentSignificance(this, Significance, bNeverSkip);
}
