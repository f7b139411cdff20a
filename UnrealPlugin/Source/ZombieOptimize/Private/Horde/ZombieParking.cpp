#include "Horde/ZombieParking.h"

#include "AIController.h"
#include "Animation/AnimInstance.h"
#include "BrainComponent.h"
#include "Engine/NetDriver.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Horde/ZombieMesh.h"
#include "IAnimationBudgetAllocator.h"
#include "SkeletalMeshComponentBudgeted.h"
#include "World/ZombieReplicators.h"

static AAIController* FindZombieAI(const AActor& Zombie)
{
	const APawn* Pawn = Cast<APawn>(&Zombie);
	return Pawn ? Pawn->GetController<AAIController>() : nullptr;
}

static bool IsZombiePartTicking(UActorComponent& Component)
{
	// The budget switches a mesh's tick off for each frame that it skips, and would switch it on again.
	USkeletalMeshComponentBudgeted* Mesh = Cast<USkeletalMeshComponentBudgeted>(&Component);
	const IAnimationBudgetAllocator* Budget = Mesh ? IAnimationBudgetAllocator::Get(Mesh->GetWorld()) : nullptr;
	return Budget ? Budget->IsComponentTickEnabled(Mesh) : Component.IsComponentTickEnabled();
}

void FZombieParking::Halt(AActor& Zombie)
{
	if (AAIController* Controller = FindZombieAI(Zombie))
	{
		if (UBrainComponent* Brain = Controller->GetBrainComponent())
		{
			// Even if the game has stopped it already, as many do at a death.
			StoppedBrain = Brain;
			Brain->StopLogic(TEXT("Parked"));
		}
		Controller->StopMovement();
	}
	const USkeletalMeshComponent* Mesh = FindZombieMesh(Zombie);
	if (UAnimInstance* Animation = Mesh ? Mesh->GetAnimInstance() : nullptr)
	{
		Animation->Montage_Stop(0.0f);
	}
	UMovementComponent* Movement = Zombie.FindComponentByClass<UMovementComponent>();
	if (Movement)
	{
		Movement->StopMovementImmediately();
	}
	if (UCharacterMovementComponent* Walking = Cast<UCharacterMovementComponent>(Movement))
	{
		Walking->ClearAccumulatedForces();
		Walking->ConsumeInputVector();
	}
}

void FZombieParking::StopTicks(AActor& Zombie)
{
	StopTicksOf(Zombie);
	if (AAIController* Controller = FindZombieAI(Zombie))
	{
		StopTicksOf(*Controller);
	}
}

void FZombieParking::StopTicksOf(AActor& Actor)
{
	if (Actor.IsActorTickEnabled())
	{
		StoppedActors.Add(&Actor);
		Actor.SetActorTickEnabled(false);
	}
	TArray<UActorComponent*, TInlineAllocator<16>> Components;
	Actor.GetComponents(Components);
	for (UActorComponent* Component : Components)
	{
		// A behaviour tree schedules its own ticks, and may need some to finish stopping.
		if (IsZombiePartTicking(*Component) && !Component->IsA<UBrainComponent>())
		{
			StoppedComponents.Add(Component);
			Component->SetComponentTickEnabled(false);
		}
	}
}

void FZombieParking::ResumeTicks()
{
	for (const TWeakObjectPtr<AActor>& Actor : StoppedActors)
	{
		if (Actor.IsValid())
		{
			Actor->SetActorTickEnabled(true);
		}
	}
	for (const TWeakObjectPtr<UActorComponent>& Component : StoppedComponents)
	{
		if (Component.IsValid())
		{
			Component->SetComponentTickEnabled(true);
		}
	}
	StoppedActors.Reset();
	StoppedComponents.Reset();
}

void FZombieParking::RestartLogic()
{
	UBrainComponent* Brain = StoppedBrain.Get();
	StoppedBrain.Reset();
	if (Brain)
	{
		Brain->RestartLogic();
	}
}

bool FZombieParking::LeaveNetDriver(AActor& Zombie)
{
	// The driver's record of a dormant actor is all that tells it which clients have a copy.
	UNetDriver* Driver = Zombie.GetNetDriver();
	if (!Driver || !Driver->IsServer() || Driver->GetReplicationDriver() || Driver->IsUsingIrisReplication() ||
		Zombie.NetDormancy > DORM_Awake)
	{
		return true;
	}
	if (FZombieReplicators::MayBeOnClients(Zombie))
	{
		return false;
	}
	Driver->RemoveNetworkActor(&Zombie);
	return true;
}
