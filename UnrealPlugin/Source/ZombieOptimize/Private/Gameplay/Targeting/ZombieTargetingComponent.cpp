#include "Targeting/ZombieTargetingComponent.h"

#include "AIController.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Object.h"
#include "BehaviorTree/BlackboardComponent.h"
#include "GameFramework/Pawn.h"
#include "Gameplay/Targeting/ZombieTargeter.h"
#include "Horde/ZombieHorde.h"
#include "Perception/AIPerceptionComponent.h"
#include "Perception/AIPerceptionSystem.h"
#include "Perception/AISense_Sight.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieTargetingComponent)

static AAIController* FindZombieController(const UActorComponent& Component)
{
	const APawn* Pawn = Component.GetOwner<APawn>();
	return Pawn ? Pawn->GetController<AAIController>() : nullptr;
}

UZombieTargetingComponent::UZombieTargetingComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	bNeedsZombie = true;
	PerceivedBy.Add(UAISense_Sight::StaticClass());
}

void UZombieTargetingComponent::SetWaveZombie(bool bNewWaveZombie)
{
	bWaveZombie = bNewWaveZombie;
	if (Zombie != ZoptHandle_NULL)
	{
		bWaveZombie ? OnZombieActivated() : Stop();
	}
}

void UZombieTargetingComponent::OnJoinedWorld()
{
	Targeter = TZombiePerWorld<FZombieTargeter>::Find(this);
}

void UZombieTargetingComponent::OnLeavingWorld()
{
	Targeter.Reset();
}

void UZombieTargetingComponent::OnZombieActivated()
{
	if (bWaveZombie && !IsNetMode(NM_Client))
	{
		Targeter->Add(Zombie, *this);
	}
}

void UZombieTargetingComponent::OnZombieDeactivating()
{
	// A failed manager drops the living too. They have no perception left, so they keep their last target.
	Horde->Manager.IsWorking() ? Stop() : void(Targeter->Remove(Zombie));
}

void UZombieTargetingComponent::Stop()
{
	if (Targeter->Remove(Zombie))
	{
		Target.Reset();
		WriteTarget();
	}
}

void UZombieTargetingComponent::CatchUpController()
{
	const AAIController* Controller = FindZombieController(*this);
	if (!SearchedController.IsSet() || SearchedController->Get() != Controller)
	{
		SearchedController = TWeakObjectPtr<const AAIController>(Controller);
		RemovePerception(Controller);
	}
	WriteTarget();
}

void UZombieTargetingComponent::RemovePerception(const AAIController* Controller)
{
	bool bHasRemoved = false;
	const AActor* const Holders[] = {GetOwner(), Controller};
	for (const AActor* Holder : Holders)
	{
		if (UAIPerceptionComponent* Perception = Holder ? Holder->FindComponentByClass<UAIPerceptionComponent>() : nullptr)
		{
			Perception->DestroyComponent();
			bHasRemoved = true;
		}
	}
	for (const TSubclassOf<UAISense>& Sense : PerceivedBy)
	{
		if (bHasRemoved && Sense)
		{
			UAIPerceptionSystem::RegisterPerceptionStimuliSource(this, Sense, GetOwner());
		}
	}
}

void UZombieTargetingComponent::WriteTarget()
{
	AAIController* Controller = FindZombieController(*this);
	UBlackboardComponent* Blackboard = Controller && !TargetKey.IsNone() ? Controller->GetBlackboardComponent() : nullptr;
	if (!Targeter || !Blackboard || !Blackboard->GetBlackboardAsset())
	{
		return;
	}
	if (Blackboard->GetKeyType(Blackboard->GetKeyID(TargetKey)) == UBlackboardKeyType_Object::StaticClass())
	{
		// The blackboard tells its observers only of a value that differs.
		Blackboard->SetValueAsObject(TargetKey, Target.Get());
	}
	else
	{
		Targeter->WarnOfMissingKey(*Blackboard->GetBlackboardAsset(), TargetKey);
	}
}
