#pragma once

#include "Engine/Channel.h"
#include "Engine/NetDriver.h"
#include "Engine/Player.h"
#include "Engine/ReplicationDriver.h"
#include "Serialization/BitWriter.h"
#include "NetConnection.generated.h"

class UChildConnection;
class ULevel;
struct FStandInLink;

enum
{
	RELIABLE_BUFFER = 512
};
enum EConnectionState
{
	USOCK_Invalid,
	USOCK_Closed,
	USOCK_Pending,
	USOCK_Open,
	USOCK_Closing
};

UCLASS()
class UNetConnection : public UPlayer
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TArray<TObjectPtr<UChildConnection>> Children;
	UPROPERTY()
	TObjectPtr<UNetDriver> Driver;
	UPROPERTY()
	TObjectPtr<AActor> ViewTarget;
	UPROPERTY()
	TObjectPtr<AActor> OwningActor;
	int32 QueuedBits = 0;
	/** The bytes that flushing adds to each packet. */
	int32 PacketOverhead = 40;
	/** The number that the next packet will have. */
	int32 OutPacketId = 0;
	int32 OutAckPacketId = -1;
	int32 OutTotalPacketsLost = 0;
	FBitWriter SendBuffer;
	TSet<FName> ClientVisibleLevelNames;
	/** The round trip, in seconds. */
	float AvgLag = 0;

	UWorld* GetWorld() const override { return Driver ? Driver->GetWorld() : nullptr; }
	virtual UChildConnection* GetUChildConnection() { return nullptr; }
	EConnectionState GetConnectionState() const { return State; }
	bool IsClosingOrClosed() const { return State == USOCK_Closing || State == USOCK_Closed; }
	bool IsReplay() const { return bReplay; }
	virtual int32 IsNetReady(bool Saturate);
	virtual bool ClientHasInitializedLevel(const ULevel* TestLevel) const;
	UActorChannel* FindActorChannelRef(const TWeakObjectPtr<AActor>& Actor);
	int32 ActorChannelsNum() const;
	UChannel* CreateChannelByName(const FName& ChName, EChannelCreateFlags CreateFlags);
	void AddDestructionInfo(FActorDestructionInfo* DestructionInfo);
	void RemoveDestructionInfo(FActorDestructionInfo* DestructionInfo);
	virtual void NotifyActorDestroyed(AActor* Actor, bool IsSeamlessTravel = false);
	UReplicationConnectionDriver* GetReplicationConnectionDriver() const { return ReplicationConnectionDriver; }
	virtual void FlushDormancy(AActor* Actor);
	virtual void FlushNet(bool bIgnoreSimulation = false);
	virtual void Tick(float DeltaSeconds);
	void Close() { State = USOCK_Closed; }

private:
	UPROPERTY()
	TObjectPtr<UReplicationConnectionDriver> ReplicationConnectionDriver;
	/** Every channel it has made, open or pooled. */
	UPROPERTY()
	TArray<TObjectPtr<UActorChannel>> StandInChannels;
	EConnectionState State = USOCK_Open;
	bool bReplay = false;
	/** Null for a split-screen child. */
	TPimplPtr<FStandInLink> StandIn;
};
