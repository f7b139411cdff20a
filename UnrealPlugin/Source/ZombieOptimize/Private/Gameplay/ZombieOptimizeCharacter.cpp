#include "ZombieOptimizeCharacter.h"

#include "Animation/ZombieAnimationComponent.h"
#include "Events/ZombieMontageComponent.h"
#include "Navigation/ZombieNavigationComponent.h"
#include "Net/UnrealNetwork.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "Status/ZombieStatusComponent.h"
#include "Targeting/ZombieTargetingComponent.h"
#include "ZombieLODComponent.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieOptimizeCharacter)

const FName AZombieOptimizeCharacter::LODComponentName(TEXT("ZombieLOD"));
const FName AZombieOptimizeCharacter::AnimationComponentName(TEXT("ZombieAnimation"));
const FName AZombieOptimizeCharacter::MontageComponentName(TEXT("ZombieMontages"));
const FName AZombieOptimizeCharacter::StatusComponentName(TEXT("ZombieStatus"));
const FName AZombieOptimizeCharacter::NavigationComponentName(TEXT("ZombieNavigation"));
const FName AZombieOptimizeCharacter::TargetingComponentName(TEXT("ZombieTargeting"));

AZombieOptimizeCharacter::AZombieOptimizeCharacter(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer.SetDefaultSubobjectClass<USkeletalMeshComponentBudgeted>(ACharacter::MeshComponentName))
{
	ZombieLOD = CreateOptionalDefaultSubobject<UZombieLODComponent>(LODComponentName);
	ZombieAnimation = CreateOptionalDefaultSubobject<UZombieAnimationComponent>(AnimationComponentName);
	ZombieMontages = CreateOptionalDefaultSubobject<UZombieMontageComponent>(MontageComponentName);
	ZombieStatus = CreateOptionalDefaultSubobject<UZombieStatusComponent>(StatusComponentName);
	ZombieNavigation = CreateOptionalDefaultSubobject<UZombieNavigationComponent>(NavigationComponentName);
	ZombieTargeting = CreateOptionalDefaultSubobject<UZombieTargetingComponent>(TargetingComponentName);
	if (ZombieLOD)
	{
		AutoPossessAI = EAutoPossessAI::PlacedInWorldOrSpawned;
	}
	// Nothing would give such a mesh a significance, so the budget must not throttle it.
	if (USkeletalMeshComponentBudgeted* Budgeted = ZombieAnimation ? nullptr : Cast<USkeletalMeshComponentBudgeted>(GetMesh()))
	{
		Budgeted->SetAutoRegisterWithBudgetAllocator(false);
	}
}

const FObjectInitializer& AZombieOptimizeCharacter::AsPlayer(const FObjectInitializer& ObjectInitializer)
{
	return ObjectInitializer.SetDefaultSubobjectClass<UZombiePlayerStatusComponent>(StatusComponentName)
		.DoNotCreateDefaultSubobject(LODComponentName)
		.DoNotCreateDefaultSubobject(AnimationComponentName)
		.DoNotCreateDefaultSubobject(NavigationComponentName)
		.DoNotCreateDefaultSubobject(TargetingComponentName);
}

void AZombieOptimizeCharacter::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	if (ZombieMontages && bReplicateRootMotion)
	{
		ZombieMontages->bClientsIgnoreRootMotion = false;
	}
}

void AZombieOptimizeCharacter::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	if (!bReplicateRootMotion)
	{
		DISABLE_REPLICATED_PROPERTY(ACharacter, RepRootMotion);
	}
}
