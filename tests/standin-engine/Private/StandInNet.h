#pragma once

#include "Engine/ActorChannel.h"
#include "Engine/ChildConnection.h"
#include "Engine/World.h"
#include "GameFramework/WorldSettings.h"
#include "Net/RepLayout.h"
#include "StandInInternals.h"
#include "StandInLink.h"

// With a walker's 132 bits of movement, an update comes to 24 bytes.
constexpr int32 BunchHeaderBits = 52;
constexpr int32 FieldHeaderBits = 8;
constexpr int32 TypicalUpdateBits = 140;
constexpr int32 SpawnBits = 320;
/** News of a destruction names the actor in full. */
constexpr int32 DestructionBits = 320;
constexpr int32 MaxPacketBits = 1024 * 8;
constexpr int32 MaxChannels = 32767;

/** Starts each field in a bunch. With neither a property nor a function, it says whether a component exists. */
struct FStandInField
{
	FName ComponentName;
	const UClass* ComponentClass = nullptr;
	const FProperty* Property = nullptr;
	const UFunction* Function = nullptr;
	bool bAlwaysNotifies = false;
	int32 ByteCount = 0;
};

/** An actor's replicated values, shared by all connections. Versions count changes; 0 is the class default. */
struct FStandInReplicatedState
{
	struct FSlot
	{
		FStandInField Field;
		TWeakObjectPtr<UObject> Object;
		ELifetimeCondition Condition = COND_None;
		uint32 Version = 0;
		int32 Bits = 0;
		TArray<uint8> Value;
		/** While it is inactive: the value that it was last compared with. What is sent is always the present one. */
		TOptional<TArray<uint8>> Shadow;
		bool bIsPushBased = false;
		bool bIsDirty = true;
		bool bIsDeltaSerialized = false;
	};
	TArray<FSlot> Slots;
	TArray<uint16> InactiveRepIndices;
	uint32 Version = 0;
	uint32 ComparedFrame = 0;
	/** On a client: fields that name an object which has not arrived. */
	TArray<TPair<FStandInField, TArray<uint8>>> Unresolved;
	/** On a client: when the newest channel for this actor was opened. */
	uint64 OpenOrder = 0;

	static FStandInReplicatedState& Of(AActor& Actor);
	void Compare(AActor& Actor);

private:
	void Track(UObject& Object, const UObject& Defaults, const FStandInField& Field);
};

struct FStandInSpawn
{
	UClass* Class;
	FName LevelName;
	FTransform Transform;
	bool bIsPlaced;
};

struct FStandInBunch
{
	/** Null for news of a destruction, which needs no channel. */
	UActorChannel* Channel = nullptr;
	uint64 NetId = 0;
	uint64 OpenOrder = 0;
	/** Counts from 1 on each channel; 0 is unreliable. */
	uint32 ReliableSequence = 0;
	TSharedPtr<FStandInSpawn> Spawn;
	TOptional<EChannelCloseReason> CloseReason;
	/** The version to resend from if this is lost. */
	uint32 BaseVersion = MAX_uint32;
	bool bIsOwner = false;
	bool bDelivered = false;
	int32 Bits = 0;
	TArray<uint8> Fields;

	bool IsReliable() const { return !Channel || ReliableSequence != 0; }
	int32 CountParts() const { return 1 + Bits / MaxPacketBits; }
	void AddField(FStandInField Field, const TArray<uint8>& Value, int32 ValueBits);
	void AddCall(UObject& Object, const UFunction& Function, void* Parameters, const FRepLayout* Layout = nullptr);
};

/** A call to an owner that waits for Iris to write it. */
struct FStandInQueuedCall
{
	FStandInBunch Bunch;
	bool bIsReliable = false;
	uint32 QueuedFrame = 0;
	/** Each part's bytes, headers included. */
	TArray<int32> UnwrittenParts;
	bool bHasLostPart = false;
};

struct FStandInChannelState
{
	uint64 NetId = 0;
	uint64 OpenOrder = 0;
	uint32 SentVersion = 0;
	/** Delta-serialised properties no newer than this are taken to be on the client. */
	uint32 DeltaBaseVersion = 0;
	uint32 SentSequence = 0;
	int32 UnackedBunches = 0;
	bool bWasOwner = false;
	FStandInBunch QueuedCalls;
	TArray<TPair<const UObject*, const UFunction*>> QueuedFunctions;
	/** The client's end of the channel. */
	uint32 ReceivedSequence = 0;
	TArray<FStandInBunch> OutOfOrder;
	/** The client could not find the actor, and ignores the channel until it closes. */
	bool bIsBroken = false;
	/** Under Iris: nothing is written until then, since the creation of the actor or a component awaits its acknowledgement. */
	double HeldUntilSeconds = 0;
	int32 CreatedSlots = 0;
	bool bIsPolled = false;
	TArray<FStandInQueuedCall> OwnerCalls;
};

struct FStandInPacket
{
	double ArrivalSeconds;
	double AckSeconds;
	bool bLost;
	bool bArrived;
	TArray<FStandInBunch> Bunches;
};

/** Both ends of one connection. */
struct FStandInLink
{
	FStandInLinkSettings Settings;
	/** Null when nobody is listening: for a replay, and in benchmarks. */
	UWorld* ClientWorld = nullptr;
	double MapLoadedSeconds = 0;
	double GameStateAcceptedSeconds = 0;
	TMap<AActor*, UActorChannel*> OpenChannels;
	TSet<uint64> SentTemporaries;
	TArray<UActorChannel*> FreeChannels;
	TArray<UActorChannel*> SettledChannels;
	float SkippedSeconds = 0;
	TArray<UActorChannel*> ChannelsToCleanUp;
	/** Actors whose channel closed for dormancy, and whether they have stayed dormant since. */
	TMap<uint64, bool> DormantActors;
	/** The version that each woken actor had as it woke, which its next channel starts from. */
	TMap<uint64, uint32> WakeVersions;
	TArray<const FActorDestructionInfo*> Destructions;
	/** Copies of living actors that the graph has asked the client to destroy. */
	TArray<uint64> DormantDestructions;
	TArray<FStandInBunch> Unflushed;
	TArray<FStandInPacket> InFlight;
	TArray<TPair<double, TFunction<void()>>> ToServer;
	TSet<uint64> ActorsWithUnresolved;
	FStandInTraffic Totals;
	TMap<uint64, FStandInTraffic> TrafficByActor;
	bool bCountsByActor = true;
	uint32 LastSaturatedFrame = 0;

	template <class T>
	void Count(uint64 NetId, T FStandInTraffic::* Counter, int32 Amount = 1)
	{
		Totals.*Counter += Amount;
		if (bCountsByActor)
		{
			TrafficByActor.FindOrAdd(NetId).*Counter += Amount;
		}
	}
};

struct FStandInDriverState
{
	struct FSchedule
	{
		double NextUpdateSeconds = 0;
		bool bIsPending = false;
	};
	TMap<AActor*, FSchedule> Actors;
	TMap<const UFunction*, TSharedPtr<FRepLayout>> FunctionLayouts;
	bool bSkipsSerialization = false;
	bool bIrisCulls = true;
	double LastReplicationSeconds = 0;
	FStandInChannelWatcher Watcher;
	/** On a client's driver: the server's end of its connection. */
	TWeakObjectPtr<UNetConnection> ServerEnd;
	bool bIsClient = false;
};

namespace StandIn
{
FName LevelNameOf(const AActor& Actor);
UNetConnection* ParentOf(UNetConnection* Connection);
bool RefreshViewTargets(UNetConnection& Connection);
void AddViewers(UNetConnection& Connection, TArray<FNetViewer, TInlineAllocator<4>>& OutViewers);
UActorChannel* OpenChannel(UNetConnection& Connection, AActor& Actor);
void CleanUpChannel(UActorChannel& Channel);
void SendBunch(UNetConnection& Connection, FStandInBunch&& Bunch);
void SendDestruction(UNetConnection& Connection, uint64 NetId, EChannelCloseReason Reason = EChannelCloseReason::Destroyed);
/** Tells a connection of the placed actors that have been destroyed: in one level, or else in all. */
void AddPastDestructions(UNetConnection& Connection, TOptional<FName> LevelName = {});
FNetworkGUID GuidOf(const AActor& Actor);
void ShareArguments(FRepLayout& Layout, void* Parameters);
void SendCall(UNetConnection& Connection, AActor& Actor, UObject& Object, const UFunction& Function, void* Parameters, bool bImmediately);
void SendOnChannel(UActorChannel& Channel, FStandInBunch&& Bunch, bool bReliable);
void QueueIrisCall(UNetConnection& Connection, AActor& Actor, UObject& Object, const UFunction& Function, void* Parameters);
/** Writes one frame's packets. IsInScope says whether the connection should have an actor. */
void ReplicateWithIris(UNetConnection& Connection, const TArray<AActor*>& Polled, TFunctionRef<bool(const AActor&)> IsInScope);
void SendToServer(UNetConnection& Connection, TFunction<void()> Deliver);
void ReceiveOnServer(UNetConnection& Connection);
void ReceiveOnClient(UNetConnection& Connection);
/** Applies a bunch's properties, begins play if the actor is new, then runs its calls. Returns false if a call was invalid. */
bool ApplyFields(FStandInLink& Link, AActor& Actor, const TArray<uint8>& Fields);
void RetryUnresolved(FStandInLink& Link);
}
