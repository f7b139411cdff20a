#pragma once

#include "Engine/DeveloperSettings.h"
#include "GameFramework/Character.h"
#include "ReplicationGraph.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/SoftObjectPtr.h"
#include "SampleTypes.generated.h"

UENUM()
enum class ESampleRoute : uint8
{
	Spatial,
	Always
};

USTRUCT()
struct FSampleRule
{
	GENERATED_BODY()

	UPROPERTY()
	TSoftClassPtr<AActor> Class;
	UPROPERTY()
	ESampleRoute Route = ESampleRoute::Spatial;
};

UCLASS(Config = Game, DefaultConfig)
class SAMPLE_API USampleSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	UPROPERTY(Config)
	float RateHz = 1;
	UPROPERTY(Config)
	TArray<FSampleRule> Rules;
};

/** Records what happens to it, in order. */
UCLASS()
class SAMPLE_API ASampleWalker : public ACharacter
{
	GENERATED_BODY()

public:
	TArray<FString> Events;
	bool bWasInGraphAtBeginPlay = false;
	UPROPERTY(ReplicatedUsing = OnRep_Health)
	int32 Health = 100;
	UPROPERTY(Replicated)
	int32 Secret = 0;
	UPROPERTY(Replicated)
	TObjectPtr<AActor> Target;

	UFUNCTION(NetMulticast, Unreliable)
	void Groan(int32 Number);
	UFUNCTION(NetMulticast, Reliable)
	void Roar(const FString& Text);
	UFUNCTION(Client, Unreliable)
	void Whisper();
	UFUNCTION(Server, Reliable, WithValidation)
	void Heal(int32 Amount);

protected:
	void BeginPlay() override;
	UFUNCTION()
	void OnRep_Health(int32 OldHealth);
};

UCLASS()
class SAMPLE_API USampleComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	USampleComponent() { SetIsReplicatedByDefault(true); }
	UPROPERTY(Replicated)
	FName Label;
};

/** Gathers only what a test lists, so that each rule of the graph can be seen alone. */
UCLASS()
class SAMPLE_API USampleGraph : public UReplicationGraph
{
	GENERATED_BODY()

public:
	void RouteAddNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo, FGlobalActorReplicationInfo& GlobalInfo) override;
	void RouteRemoveNetworkActorToNodes(const FNewReplicatedActorInfo& ActorInfo) override;
	FGlobalActorReplicationInfo* FindInfo(AActor* Actor) const { return GlobalActorReplicationInfoMap.Find(Actor); }
	void List(AActor* Actor) { Node->NotifyAddNetworkActor(FNewReplicatedActorInfo(Actor)); }
	void Unlist(AActor* Actor) { Node->NotifyRemoveNetworkActor(FNewReplicatedActorInfo(Actor), false); }

protected:
	void InitGlobalGraphNodes() override;
	void InitConnectionGraphNodes(UNetReplicationGraphConnection* ConnectionManager) override;

private:
	UPROPERTY()
	TObjectPtr<UReplicationGraphNode_ActorList> Node;
};

UCLASS()
class SAMPLE_API USampleSubsystem : public UTickableWorldSubsystem
{
	GENERATED_BODY()

public:
	TMulticastDelegate<void()> OnTick;
	void Tick(float DeltaTime) override { OnTick.Broadcast(); }
	TStatId GetStatId() const override { RETURN_QUICK_DECLARE_CYCLE_STAT(USampleSubsystem, STATGROUP_Tickables); }
};
