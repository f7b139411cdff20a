#include "Crowd/CrowdScene.h"

#include "BasicReplicationGraph.h"
#include "Components/SkeletalMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "EngineUtils.h"
#include "UObject/Package.h"
#include "UObject/UObjectIterator.h"

UZombieCrowdKind* MakeCrowdKind(UClass* ActorClass)
{
	UZombieCrowdKind* Kind = NewObject<UZombieCrowdKind>(GetTransientPackage(), FName("Walker"), RF_WasLoaded);
	Kind->ActorClass = ActorClass;
	Kind->bWalks = false;
	Kind->Mesh = NewObject<UStaticMesh>();
	return Kind;
}

UZombieCrowdSubsystem& CrowdOf(const UWorld* World)
{
	return *World->GetSubsystem<UZombieCrowdSubsystem>();
}

TArray<UInstancedStaticMeshComponent*> FindCrowdComponents(const UWorld* World)
{
	TArray<UInstancedStaticMeshComponent*> Found;
	for (TObjectIterator<UInstancedStaticMeshComponent> It; It; ++It)
	{
		if (IsValid(*It) && It->IsRegistered() && It->GetWorld() == World && !It->GetOwner()->IsHidden())
		{
			EXPECT_EQ(It->StandInCostlyCalls, 0);
			Found.Add(*It);
		}
	}
	return Found;
}

TArray<FVector> FindInstances(const UWorld* World)
{
	TArray<FVector> Places;
	for (const UInstancedStaticMeshComponent* Component : FindCrowdComponents(World))
	{
		FTransform Transform;
		for (int32 Index = 0; Component->GetInstanceTransform(Index, Transform); ++Index)
		{
			Places.Add(Transform.GetLocation());
		}
	}
	return Places;
}

TArray<float> FindVariations(const UWorld* World)
{
	TArray<float> Variations;
	for (const UInstancedStaticMeshComponent* Component : FindCrowdComponents(World))
	{
		for (int32 Index = 0; Index < Component->GetInstanceCount(); ++Index)
		{
			Variations.Add(Component->PerInstanceSMCustomData[Index * Component->NumCustomDataFloats + 2]);
		}
	}
	return Variations;
}

FZombieCrowdPose FindPose(const UWorld* World, FZombieCrowdHandle Zombie)
{
	TArray<FZombieCrowdPose> Poses;
	CrowdOf(World).GetPoses(Poses);
	const FZombieCrowdPose* Pose = Poses.FindByPredicate([&](const FZombieCrowdPose& Each) { return Each.Zombie == Zombie; });
	return EXPECT(Pose) ? *Pose : FZombieCrowdPose();
}

void MoveCrowd(const UWorld* World, const TFunction<void(FZombieCrowdPose&)>& Steer)
{
	TArray<FZombieCrowdPose> Poses;
	CrowdOf(World).GetPoses(Poses);
	for (FZombieCrowdPose& Pose : Poses)
	{
		if (Steer)
		{
			Steer(Pose);
		}
		Pose.Location += Pose.Velocity / 30;
	}
	CrowdOf(World).MoveZombies(Poses);
}

static FStandInSessionSettings ConfigureCrowd(ECrowdSystem System, const FString& Settings, ENetMode NetMode)
{
	const bool bStreams = System == ECrowdSystem::OurGraphAndStream;
	StandInTest::SetConsoleVariable(TEXT("net.Iris.UseIrisReplication"), System == ECrowdSystem::Iris);
	Configure(FString::Printf(TEXT("bEnableReplicationGraph=%s\nbStreamEnabled=%s\n"),
				  bStreams || System == ECrowdSystem::OurGraph ? TEXT("True") : TEXT("False"), bStreams ? TEXT("True") : TEXT("False")) +
		Settings);
	return {.NetMode = NetMode,
		.GraphClass = System == ECrowdSystem::OtherGraph ? UBasicReplicationGraph::StaticClass() : nullptr,
		.bIrisCulls = false};
}

FCrowdScene::FCrowdScene(ECrowdSystem System, const FString& Settings, const FStandInLinkSettings& Link, ENetMode NetMode)
	: Session(ConfigureCrowd(System, Settings, NetMode))
	, Client(Session.Join({.Location = {0, 0, HeightCm}, .Link = Link}))
	, Kind(MakeCrowdKind())
{
	Kind->AddToRoot();
	Session.Tick(10);
}

void FCrowdScene::Put(FZombieCrowdHandle Zombie, double XCm, const FVector& Velocity)
{
	FZombieCrowdPose Pose;
	Pose.Zombie = Zombie;
	Pose.Location = {XCm, 0, HeightCm};
	Pose.Velocity = Velocity;
	Pose.bHasTeleported = true;
	Crowd().MoveZombies({Pose});
	if (ACharacter* Actor = Cast<ACharacter>(Crowd().FindActor(Zombie)))
	{
		Actor->FindComponentByClass<UZombieLODComponent>()->Teleport(Pose.Location, FRotator::ZeroRotator);
		Actor->GetCharacterMovement()->Velocity = Velocity;
	}
}

void FCrowdScene::Play(int32 Frames)
{
	for (int32 Frame = 0; Frame < Frames; ++Frame)
	{
		MoveCrowd(Session.GetWorld());
		Session.Tick();
	}
}

int32 FCrowdScene::CountShown() const
{
	int32 Count = FindInstances(Client.GetWorld()).Num();
	for (TActorIterator<ACharacter> It(Client.GetWorld()); It; ++It)
	{
		Count += It->FindComponentByClass<UZombieLODComponent>() && !It->IsHidden() && It->GetMesh()->IsVisible();
	}
	return Count;
}
