#pragma once

#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "Events/ZombieMontageComponent.h"
#include "StandInGameplay.h"
#include "ZombieOptimizeCharacter.h"
#include "NoArchiveZombie.generated.h"

/** The base character, with an animation instance and one hit reaction. */
UCLASS()
class ANoArchiveZombie : public AZombieOptimizeCharacter
{
	GENERATED_BODY()

public:
	ANoArchiveZombie(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(ObjectInitializer)
	{
		static UAnimMontage* const Flinch = StandInGameplay::MakeMontage(1);
		GetMesh()->AnimClass = UAnimInstance::StaticClass();
		GetZombieMontages()->HitReactions.Add(Flinch);
	}
};
