#pragma once

#include "Engine/EngineTypes.h"
#include "ReplicationDriver.generated.h"

struct FURL;
class UActorChannel;
class UNetConnection;
class UNetDriver;
class UReplicationDriver;

DECLARE_DELEGATE_RetVal_ThreeParams(UReplicationDriver*, FCreateReplicationDriver, UNetDriver*, const FURL&, UWorld*);

UCLASS(Abstract)
class UReplicationDriver : public UObject
{
	GENERATED_BODY()

public:
	UReplicationDriver() {}
	static UReplicationDriver* CreateReplicationDriver(UNetDriver* NetDriver, const FURL& URL, UWorld* World);
	static FCreateReplicationDriver& CreateReplicationDriverDelegate();
	virtual void SetRepDriverWorld(UWorld* InWorld) {}
	virtual void InitForNetDriver(UNetDriver* InNetDriver) {}
	virtual void InitializeActorsInWorld(UWorld* InWorld) {}
	virtual void ResetGameWorldState() {}
	virtual void TearDown() { MarkAsGarbage(); }
	virtual void PostTickDispatch() {}
	virtual void AddClientConnection(UNetConnection* NetConnection) {}
	virtual void RemoveClientConnection(UNetConnection* NetConnection) {}
	virtual void AddNetworkActor(AActor* Actor) {}
	virtual void RemoveNetworkActor(AActor* Actor) {}
	virtual void ForceNetUpdate(AActor* Actor) {}
	virtual void FlushNetDormancy(AActor* Actor, bool bWasDormInitial) {}
	virtual void NotifyActorTearOff(AActor* Actor) {}
	virtual void NotifyActorFullyDormantForConnection(AActor* Actor, UNetConnection* Connection) {}
	virtual void NotifyActorDormancyChange(AActor* Actor, ENetDormancy OldDormancyState) {}
	virtual void NotifyActorRenamed(AActor* Actor, UObject* PreviousOuter, FName PreviousName) {}
	virtual bool ProcessRemoteFunction(
		AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject)
	{
		return false;
	}
	virtual int32 ServerReplicateActors(float DeltaSeconds) { return 0; }
};

UCLASS(Abstract)
class UReplicationConnectionDriver : public UObject
{
	GENERATED_BODY()

public:
	UReplicationConnectionDriver() {}
	virtual void NotifyActorChannelAdded(AActor* Actor, UActorChannel* Channel) {}
	virtual void NotifyActorChannelRemoved(AActor* Actor) {}
	virtual void NotifyActorChannelCleanedUp(UActorChannel* Channel) {}
	virtual void NotifyAddDormantDestructionInfo(AActor* Actor) {}
	virtual void NotifyClientVisibleLevelNamesAdd(FName LevelName, UWorld* StreamingWorld) {}
	virtual void NotifyClientVisibleLevelNamesRemove(FName LevelName) {}
	virtual void TearDown() { MarkAsGarbage(); }
};
