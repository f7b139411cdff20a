#include "Gameplay/TestWaveZombie.h"

#include "Animation/AnimInstance.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Bool.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Float.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Int.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Object.h"
#include "BehaviorTree/Blackboard/BlackboardKeyType_Vector.h"
#include "Components/SkeletalMeshComponent.h"
#include "Perception/AIPerceptionComponent.h"

const FTestAssets& FTestAssets::Get()
{
	using StandInGameplay::MakeMontage;
	UClass* const Object = UBlackboardKeyType_Object::StaticClass();
	static const FTestAssets Assets{MakeMontage(2), MakeMontage(1, 600),
		{MakeMontage(0.5), MakeMontage(0.5), MakeMontage(0.5), MakeMontage(0.5)}, {MakeMontage(1), MakeMontage(1)},
		FGameplayTag::RequestGameplayTag("Zombie.Groan"),
		StandInGameplay::MakeBlackboard({{"TargetActor", Object}, {"Other", Object}, {"Template", Object},
			{"Spot", UBlackboardKeyType_Vector::StaticClass()}, {"Radius", UBlackboardKeyType_Float::StaticClass()},
			{"Count", UBlackboardKeyType_Int::StaticClass()}, {"bFlank", UBlackboardKeyType_Bool::StaticClass()}})};
	return Assets;
}

void FTestAssets::Dress(AZombieOptimizeCharacter& Character) const
{
	Character.GetMesh()->AnimClass = UAnimInstance::StaticClass();
	Character.GetZombieMontages()->HitReactions.Append(Hits);
	Character.GetZombieMontages()->TaggedMontages.Add(GroanTag).Montages.Append(Groans);
	Character.AIControllerClass = ATestPerceivingController::StaticClass();
}

ATestPerceivingController::ATestPerceivingController()
{
	CreateDefaultSubobject<UAIPerceptionComponent>("Perception");
}

ATestWaveZombie::ATestWaveZombie(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	FTestAssets::Get().Dress(*this);
}

void ATestWaveZombie::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	GetZombieMontages()->OnMontageEvent.AddDynamic(this, &ATestWaveZombie::NoteEvent);
	GetZombieStatus()->OnDeathChanged.AddDynamic(this, &ATestWaveZombie::NoteDeath);
	GetZombieStatus()->OnStatusChanged.AddDynamic(this, &ATestWaveZombie::NoteStatus);
	if (GetZombieLOD())
	{
		GetZombieNavigation()->OnMoveRequestEnded.AddDynamic(this, &ATestWaveZombie::NoteMove);
		GetZombieTargeting()->OnTargetChanged.AddDynamic(this, &ATestWaveZombie::NoteTarget);
	}
}

UAnimInstance* ATestWaveZombie::GetAnimation() const
{
	return GetMesh()->GetAnimInstance();
}

FStandInMeshState ATestWaveZombie::InspectMesh() const
{
	return StandInGameplay::Inspect(GetMesh());
}

ATestHitListener* ATestHitListener::In(UWorld* World)
{
	ATestHitListener* Listener = World->SpawnActor<ATestHitListener>();
	World->GetSubsystem<UZombieHitSubsystem>()->OnHit.AddDynamic(Listener, &ATestHitListener::NoteHit);
	return Listener;
}
