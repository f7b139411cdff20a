#pragma once

#include "GameFramework/WorldSettings.h"
#include "UObject/ObjectKey.h"
#include "UObject/Package.h"

class UNetReplicationGraphConnection;
class UReplicationGraph;
class UReplicationGraphNode;
struct FGlobalActorReplicationInfo;

DECLARE_LOG_CATEGORY_EXTERN(LogReplicationGraph, Log, All);

#define REPGRAPH_ENABLE_FORCENETUPDATE_DELEGATE 1

typedef AActor* FActorRepListType;
typedef TArray<FNetViewer, TInlineAllocator<4>> FNetViewerArray;

enum class EActorRepListTypeFlags : uint8
{
	Default = 0,
	FastShared = 1,
	Max
};

inline bool IsActorValidForReplication(const AActor* Actor)
{
	return IsValid(Actor) && !Actor->IsActorBeingDestroyed();
}

bool IsActorValidForReplicationGather(const FActorRepListType& Actor);

struct FActorRepListRefView
{
	void Reset(int32 ExpectedMaxSize = 0) { RepList.Reset(ExpectedMaxSize); }
	void Reserve(int32 Size) { RepList.Reserve(Size); }
	void TearDown() { RepList.Empty(); }
	void Add(const FActorRepListType& Actor) { RepList.Add(Actor); }
	bool ConditionalAdd(const FActorRepListType& Actor) { return IsActorValidForReplicationGather(Actor) && RepList.Add(Actor) >= 0; }
	bool RemoveFast(const FActorRepListType& Actor, EAllowShrinking = EAllowShrinking::Yes) { return RepList.RemoveSingleSwap(Actor) > 0; }
	bool RemoveSlow(const FActorRepListType& Actor) { return RepList.RemoveSingle(Actor) > 0; }
	bool Contains(const FActorRepListType& Actor) const { return RepList.Contains(Actor); }
	int32 Num() const { return RepList.Num(); }
	bool IsEmpty() const { return RepList.IsEmpty(); }
	void AppendToTArray(TArray<FActorRepListType>& OutArray) const { OutArray.Append(RepList); }
	const FActorRepListType& operator[](int32 Index) const { return RepList[Index]; }
	auto begin() const { return RepList.begin(); }
	auto end() const { return RepList.end(); }

private:
	TArray<FActorRepListType> RepList;
};

struct FGatheredReplicationActorLists
{
	void AddReplicationActorList(const FActorRepListRefView& List, EActorRepListTypeFlags Flags = EActorRepListTypeFlags::Default)
	{
		List.AppendToTArray(Lists[uint8(Flags)]);
	}
	TArrayView<const FActorRepListType> ViewActors(EActorRepListTypeFlags Flags) const { return Lists[uint8(Flags)]; }
	bool ContainsLists(EActorRepListTypeFlags Flags) const { return !Lists[uint8(Flags)].IsEmpty(); }
	void Reset()
	{
		Lists[0].Reset();
		Lists[1].Reset();
	}
	int32 NumLists() const { return 2; }

private:
	TArray<FActorRepListType> Lists[2];
};

struct FNewReplicatedActorInfo
{
	explicit FNewReplicatedActorInfo(const FActorRepListType& InActor);
	AActor* GetActor() const { return Actor; }
	FActorRepListType Actor;
	FName StreamingLevelName;
	UClass* Class;
};

struct FRenamedReplicatedActorInfo
{
	FNewReplicatedActorInfo NewActorInfo, OldActorInfo;
};

struct FClassReplicationInfo
{
	float DistancePriorityScale = 1;
	float StarvationPriorityScale = 1;
	float AccumulatedNetPriorityBias = 0;
	uint16 ReplicationPeriodFrame = 1;
	uint16 FastPath_ReplicationPeriodFrame = 1;
	uint16 ActorChannelFrameTimeout = 4;
	TFunction<bool(AActor*)> FastSharedReplicationFunc = nullptr;
	FName FastSharedReplicationFuncName = NAME_None;
	void SetCullDistanceSquared(float InCullDistanceSquared)
	{
		CullDistanceSquared = InCullDistanceSquared;
		CullDistance = FMath::Sqrt(InCullDistanceSquared);
	}
	float GetCullDistance() const { return CullDistance; }
	float GetCullDistanceSquared() const { return CullDistanceSquared; }

private:
	float CullDistance = 0;
	float CullDistanceSquared = 0;
};

DECLARE_MULTICAST_DELEGATE_FourParams(
	FNotifyActorChangeDormancy, FActorRepListType, FGlobalActorReplicationInfo&, ENetDormancy, ENetDormancy);
DECLARE_MULTICAST_DELEGATE_TwoParams(FNotifyActorFlushDormancy, FActorRepListType, FGlobalActorReplicationInfo&);
DECLARE_MULTICAST_DELEGATE_TwoParams(FNotifyActorForceNetUpdate, FActorRepListType, FGlobalActorReplicationInfo&);

struct FGlobalActorReplicationEvents
{
	FNotifyActorChangeDormancy DormancyChange;
	FNotifyActorFlushDormancy DormancyFlush;
	FNotifyActorForceNetUpdate ForceNetUpdate;
};

struct FGlobalActorReplicationInfo
{
	explicit FGlobalActorReplicationInfo(const FClassReplicationInfo& ClassInfo)
		: Settings(ClassInfo)
	{
	}
	uint32 LastPreReplicationFrame = 0;
	uint32 ForceNetUpdateFrame = 0;
	uint32 LastFlushNetDormancyFrame = 0;
	FVector WorldLocation{0, 0, 0};
	uint32 bWantsToBeDormant : 1 = false;
	uint32 bSwapRolesOnReplicate : 1 = false;
	FClassReplicationInfo Settings;
	FGlobalActorReplicationEvents Events;
	void GatherDependentActorLists(
		const UNetReplicationGraphConnection& ConnectionManager, FGatheredReplicationActorLists& OutGatheredList);

private:
	TArray<AActor*> DependentActorList;
	TArray<AActor*> ParentActorList;
};

/** Tries the class, then InitNewElement, then the nearest ancestor, and keeps the answer. */
template <class ValueType>
struct TClassMap
{
	void Set(UClass* Class, const ValueType& Value) { Map.Add(Class, Value); }
	ValueType* Get(UClass* Class)
	{
		if (ValueType* Found = Map.Find(Class))
		{
			return Found;
		}
		if (ValueType Value{}; InitNewElement && InitNewElement(Class, Value))
		{
			return &Map.Add(Class, Value);
		}
		for (UClass* Ancestor = Class->GetSuperClass(); Ancestor; Ancestor = Ancestor->GetSuperClass())
		{
			if (ValueType* Found = Map.Find(Ancestor))
			{
				return &Map.Add(Class, *Found);
			}
		}
		return nullptr;
	}
	ValueType& GetChecked(UClass* Class)
	{
		ValueType* Found = Get(Class);
		check(Found);
		return *Found;
	}
	void Reset() { Map.Reset(); }
	TFunction<bool(UClass*, ValueType&)> InitNewElement;

private:
	TMap<FObjectKey, ValueType> Map;
};

struct FGlobalActorReplicationInfoMap
{
	enum class EWarnFlag : uint8
	{
		None = 0,
		WarnAlreadyDependant = 1
	};
	FGlobalActorReplicationInfoMap() { ClassMap.Set(AActor::StaticClass(), FClassReplicationInfo()); }
	FGlobalActorReplicationInfo& Get(const FActorRepListType& Actor);
	FGlobalActorReplicationInfo* Find(const FActorRepListType& Actor) const
	{
		const auto* Found = ActorMap.Find(Actor);
		return Found ? Found->Get() : nullptr;
	}
	int32 Remove(const FActorRepListType& Actor);
	int32 Num() const { return ActorMap.Num(); }
	FClassReplicationInfo& GetClassInfo(UClass* Class) { return ClassMap.GetChecked(Class); }
	void SetClassInfo(UClass* Class, const FClassReplicationInfo& Info) { ClassMap.Set(Class, Info); }
	void SetInitClassInfoFunc(TFunction<bool(UClass*, FClassReplicationInfo&)> Function) { ClassMap.InitNewElement = MoveTemp(Function); }
	void AddDependentActor(AActor* Parent, AActor* Child, EWarnFlag WarnFlag = EWarnFlag::None);
	void RemoveDependentActor(AActor* Parent, AActor* Child);

private:
	TMap<FActorRepListType, TUniquePtr<FGlobalActorReplicationInfo>> ActorMap;
	TClassMap<FClassReplicationInfo> ClassMap;
};

struct FConnectionReplicationActorInfo
{
	explicit FConnectionReplicationActorInfo(const FGlobalActorReplicationInfo& GlobalInfo);
	UActorChannel* Channel = nullptr;
	uint32 NextReplicationFrameNum = 0;
	uint32 LastRepFrameNum = 0;
	uint32 ActorChannelCloseFrameNum = 0;
	uint32 FastPath_NextReplicationFrameNum = 0;
	uint32 FastPath_LastRepFrameNum = 0;
	uint16 ReplicationPeriodFrame;
	uint16 FastPath_ReplicationPeriodFrame;
	uint8 bDormantOnConnection : 1 = false;
	uint8 bTearOff : 1 = false;
	uint8 bForceCullDistanceToZero : 1 = false;
	void SetCullDistanceSquared(float InCullDistanceSquared) { CullDistanceSquared = InCullDistanceSquared; }
	float GetCullDistance() const { return FMath::Sqrt(GetCullDistanceSquared()); }
	float GetCullDistanceSquared() const { return bForceCullDistanceToZero ? 0 : CullDistanceSquared; }
	void ResetFrameCounters();

private:
	float CullDistanceSquared;
};

struct FPerConnectionActorInfoMap
{
	FConnectionReplicationActorInfo& FindOrAdd(const FActorRepListType& Actor);
	FConnectionReplicationActorInfo* Find(const FActorRepListType& Actor)
	{
		const auto* Found = ActorMap.Find(Actor);
		return Found ? Found->Get() : nullptr;
	}
	FConnectionReplicationActorInfo* FindByChannel(UActorChannel* Channel) { return ChannelMap.FindRef(Channel); }
	void RemoveActor(const FActorRepListType& Actor);
	int32 Num() const { return ActorMap.Num(); }
	auto CreateIterator() { return ActorMap.CreateIterator(); }

private:
	TMap<FActorRepListType, TUniquePtr<FConnectionReplicationActorInfo>> ActorMap;
	TMap<UActorChannel*, FConnectionReplicationActorInfo*> ChannelMap;
	FGlobalActorReplicationInfoMap* GlobalMap = nullptr;
};

struct FPrioritizedRepList
{
	struct FItem
	{
		float Priority;
		FActorRepListType Actor;
		FGlobalActorReplicationInfo* GlobalData;
		FConnectionReplicationActorInfo* ConnectionData;
		bool operator<(const FItem& Other) const { return Priority < Other.Priority; }
	};
	TArray<FItem> Items;
};

struct FReplicationGraphGlobalData
{
	FGlobalActorReplicationInfoMap* GlobalActorReplicationInfoMap = nullptr;
	UWorld* World = nullptr;
	UReplicationGraph* ReplicationGraph = nullptr;
};

struct FConnectionGatherActorListParameters
{
	FNetViewerArray Viewers;
	UNetReplicationGraphConnection& ConnectionManager;
	uint32 ReplicationFrameNum;
	FGatheredReplicationActorLists& OutGatheredReplicationLists;
	const TSet<FName>& ClientVisibleLevelNamesRef;
	const bool bIsSelectedForHeavyComputation;
	bool CheckClientVisibilityForLevel(const FName& StreamingLevelName) const
	{
		checkf(!StreamingLevelName.IsNone(), TEXT("For the persistent level, the engine's answer depends on earlier calls"));
		return ClientVisibleLevelNamesRef.Contains(StreamingLevelName);
	}
};

struct FRPCSendPolicyInfo
{
	FRPCSendPolicyInfo(const bool bInSendImmediately)
		: bSendImmediately(bInSendImmediately)
	{
	}
	uint8 bSendImmediately : 1;
};

struct FReplicationGraphDebugInfo
{
	enum EFlags
	{
		ShowActors,
		ShowClasses,
		ShowNativeClasses,
		ShowTotalCount
	};
	FReplicationGraphDebugInfo(FOutputDevice& InAr)
		: Ar(InAr)
	{
	}
	void Log(const FString& Line) { Ar.Log(CurrentIndentString + Line); }
	void PushIndent() { CurrentIndentString += TEXT("  "); }
	void PopIndent() { CurrentIndentString = CurrentIndentString.LeftChop(2); }
	FOutputDevice& Ar;
	EFlags Flags = ShowActors;
	bool bShowEmptyNodes = false;
	FString CurrentIndentString;
};

void LogActorRepList(FReplicationGraphDebugInfo& DebugInfo, FString Prefix, const FActorRepListRefView& List);
