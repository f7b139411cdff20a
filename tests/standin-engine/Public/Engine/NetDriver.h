#pragma once

#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "Misc/NetworkGuid.h"
#include "Templates/PimplPtr.h"
#include "Templates/UniquePtr.h"
#include "NetDriver.generated.h"

class FRepLayout;
class UActorChannel;
class UNetConnection;
class UReplicationDriver;
struct FStandInDriverState;

struct FActorDestructionInfo
{
	FVector DestroyedPosition;
	FNetworkGUID NetGUID;
	FName StreamingLevelName;
	bool bIgnoreDistanceCulling = false;
};

UCLASS(Config = Engine)
class UNetDriver : public UObject
{
	GENERATED_BODY()

public:
	UNetDriver(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UPROPERTY(Config)
	FString ReplicationDriverClassName;
	UPROPERTY(Config)
	/** A connection skips the ticks, and so the flushes, that come faster than this. Unreal's ini sets 120; here a test opts in. */
	int32 MaxNetTickRate = 0;
	float RelevantTimeout = 5;
	UPROPERTY()
	TArray<TObjectPtr<UNetConnection>> ClientConnections;
	UPROPERTY()
	TObjectPtr<UWorld> World;
	FName NetDriverName = NAME_GameNetDriver;
	uint32 ReplicationFrame = 1;
	TMap<FNetworkGUID, TUniquePtr<FActorDestructionInfo>> DestroyedStartupOrDormantActors;

	UWorld* GetWorld() const final { return World; }
	virtual void SetWorld(UWorld* InWorld);
	virtual bool IsServer() const;
	ENetMode GetNetMode() const;
	double GetElapsedTime() const { return ElapsedTime; }
	int32 GetNetServerMaxTickRate() const { return NetServerMaxTickRate; }
	bool IsUsingIrisReplication() const { return bIsUsingIris; }
	UReplicationDriver* GetReplicationDriver() const { return ReplicationDriver; }
	template <class T>
	T* GetReplicationDriver() const
	{
		return Cast<T>(ReplicationDriver);
	}
	void SetReplicationDriver(UReplicationDriver* NewReplicationManager);
	TMulticastDelegate<void(const AActor*)>& GetOnNetUpdateFrequencyChanged() { return OnNetUpdateFrequencyChanged; }
	void AddNetworkActor(AActor* Actor);
	void RemoveNetworkActor(AActor* Actor);
	virtual void ForceNetUpdate(AActor* Actor);
	void FlushActorDormancy(AActor* Actor, bool bWasDormInitial = false);
	void NotifyActorDormancyChange(AActor* Actor, ENetDormancy OldDormancyState);
	virtual void NotifyActorTearOff(AActor* Actor);
	virtual void NotifyActorDestroyed(AActor* Actor, bool IsSeamlessTravel = false);
	virtual void ProcessRemoteFunction(
		AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject = nullptr);
	virtual bool IsLevelInitializedForActor(const AActor* InActor, const UNetConnection* InConnection) const;
	TSharedPtr<FRepLayout> GetFunctionRepLayout(UFunction* Function);
	virtual void ResetGameWorldState();
	virtual void TickDispatch(float DeltaTime);
	virtual void TickFlush(float DeltaSeconds);
	virtual int32 ServerReplicateActors(float DeltaSeconds);

private:
	void StandInRemoveConnection(UNetConnection* Connection);
	UPROPERTY(Config)
	int32 NetServerMaxTickRate = 30;
	UPROPERTY()
	TObjectPtr<UReplicationDriver> ReplicationDriver;
	TMulticastDelegate<void(const AActor*)> OnNetUpdateFrequencyChanged;
	double ElapsedTime = 0;
	bool bIsUsingIris = false;
	TPimplPtr<FStandInDriverState> StandIn;
};
