#include "Engine/NetDriver.h"

#include "GameFramework/PlayerController.h"
#include "HAL/IConsoleManager.h"
#include "StandInNet.h"

static TAutoConsoleVariable<int32> CVarEnableReplicationDriver(
	TEXT("Net.RepDriver.Enable"), 1, TEXT("Whether a configured replication driver is made."));
static TAutoConsoleVariable<int32> CVarUseIris(TEXT("net.Iris.UseIrisReplication"), 0, TEXT("Whether new net drivers use Iris."));

FCreateReplicationDriver& UReplicationDriver::CreateReplicationDriverDelegate()
{
	static FCreateReplicationDriver Delegate;
	return Delegate;
}

UReplicationDriver* UReplicationDriver::CreateReplicationDriver(UNetDriver* NetDriver, const FURL& URL, UWorld* World)
{
	if (CreateReplicationDriverDelegate().IsBound())
	{
		return CreateReplicationDriverDelegate().Execute(NetDriver, URL, World);
	}
	const UClass* Class =
		CVarEnableReplicationDriver.GetValueOnGameThread() != 0 ? StandInFindClass(NetDriver->ReplicationDriverClassName, true) : nullptr;
	return Class ? NewObject<UReplicationDriver>(GetTransientPackage(), Class) : nullptr;
}

UNetDriver::UNetDriver(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
	, bIsUsingIris(CVarUseIris.GetValueOnGameThread() != 0)
	, StandIn(MakePimpl<FStandInDriverState>())
{
}

bool UNetDriver::IsServer() const
{
	return !StandIn->bIsClient;
}

ENetMode UNetDriver::GetNetMode() const
{
	return World ? World->StandInNetMode : NM_Standalone;
}

void UNetDriver::SetWorld(UWorld* InWorld)
{
	World = InWorld;
	StandIn->Actors.Reset();
	if (World && IsServer())
	{
		for (const auto& Pair : World->StandInActorsByNetId)
		{
			if (Pair.Value->GetIsReplicated())
			{
				StandIn->Actors.Add(Pair.Value);
			}
		}
	}
	if (ReplicationDriver)
	{
		ReplicationDriver->SetRepDriverWorld(InWorld);
		ReplicationDriver->InitializeActorsInWorld(InWorld);
	}
}

void UNetDriver::ResetGameWorldState()
{
	DestroyedStartupOrDormantActors.Reset();
	for (UNetConnection* Connection : ClientConnections)
	{
		Connection->StandIn->Destructions.Reset();
		Connection->StandIn->DormantActors.Reset();
		Connection->StandIn->WakeVersions.Reset();
		Connection->ClientVisibleLevelNames.Reset();
		Connection->ViewTarget = nullptr;
	}
	if (ReplicationDriver)
	{
		ReplicationDriver->ResetGameWorldState();
	}
}

bool UNetDriver::IsLevelInitializedForActor(const AActor* InActor, const UNetConnection* InConnection) const
{
	check(InActor->GetWorld() == World);
	const bool bHasMap = ElapsedTime >= InConnection->StandIn->MapLoadedSeconds;
	return (bHasMap && InConnection->ClientHasInitializedLevel(InActor->GetLevel())) ||
		(InActor->IsA<APlayerController>() && StandIn::ParentOf(InActor->GetNetConnection()) == InConnection);
}

TSharedPtr<FRepLayout> UNetDriver::GetFunctionRepLayout(UFunction* Function)
{
	TSharedPtr<FRepLayout>& Layout = StandIn->FunctionLayouts.FindOrAdd(Function);
	if (!Layout)
	{
		Layout = MakeShared<FRepLayout>();
	}
	return Layout;
}

void UNetDriver::SetReplicationDriver(UReplicationDriver* NewReplicationManager)
{
	checkf(!NewReplicationManager || !bIsUsingIris, TEXT("Iris cannot use a replication driver"));
	if (ReplicationDriver)
	{
		ReplicationDriver->TearDown();
	}
	ReplicationDriver = NewReplicationManager;
	if (ReplicationDriver)
	{
		ReplicationDriver->SetRepDriverWorld(World);
		ReplicationDriver->InitForNetDriver(this);
		ReplicationDriver->InitializeActorsInWorld(World);
	}
}

void UNetDriver::AddNetworkActor(AActor* Actor)
{
	StandIn->Actors.FindOrAdd(Actor);
	if (ReplicationDriver)
	{
		ReplicationDriver->AddNetworkActor(Actor);
	}
}

void UNetDriver::RemoveNetworkActor(AActor* Actor)
{
	StandIn->Actors.Remove(Actor);
	if (ReplicationDriver)
	{
		ReplicationDriver->RemoveNetworkActor(Actor);
	}
}

void UNetDriver::ForceNetUpdate(AActor* Actor)
{
	if (ReplicationDriver)
	{
		ReplicationDriver->ForceNetUpdate(Actor);
	}
	else if (auto* Schedule = StandIn->Actors.Find(Actor))
	{
		Schedule->NextUpdateSeconds = 0;
	}
}

void UNetDriver::FlushActorDormancy(AActor* Actor, bool bWasDormInitial)
{
	if (ReplicationDriver)
	{
		ReplicationDriver->FlushNetDormancy(Actor, bWasDormInitial);
	}
	for (UNetConnection* Connection : ClientConnections)
	{
		Connection->FlushDormancy(Actor);
	}
}

void UNetDriver::NotifyActorDormancyChange(AActor* Actor, ENetDormancy OldDormancyState)
{
	if (ReplicationDriver)
	{
		ReplicationDriver->NotifyActorDormancyChange(Actor, OldDormancyState);
	}
}

void UNetDriver::NotifyActorTearOff(AActor* Actor)
{
	if (ReplicationDriver)
	{
		ReplicationDriver->NotifyActorTearOff(Actor);
	}
}

void UNetDriver::NotifyActorDestroyed(AActor* Actor, bool IsSeamlessTravel)
{
	if (!IsServer())
	{
		return;
	}
	const auto FindOrAddInfo = [&]
	{
		const FNetworkGUID Guid = StandIn::GuidOf(*Actor);
		TUniquePtr<FActorDestructionInfo>& Info = DestroyedStartupOrDormantActors.FindOrAdd(Guid);
		if (!Info)
		{
			Info = MakeUnique<FActorDestructionInfo>(FActorDestructionInfo{Actor->GetActorLocation(), Guid, StandIn::LevelNameOf(*Actor)});
		}
		return Info.Get();
	};
	if (Actor->IsNetStartupActor() && !IsSeamlessTravel)
	{
		FindOrAddInfo();
	}
	for (UNetConnection* Connection : ClientConnections)
	{
		FStandInLink& Link = *Connection->StandIn;
		const bool bHasDormantCopy = Link.DormantActors.Remove(Actor->StandInNetId) > 0;
		Link.SentTemporaries.Remove(Actor->StandInNetId);
		if (UActorChannel* Channel = Link.OpenChannels.FindRef(Actor))
		{
			Channel->Close(IsSeamlessTravel ? EChannelCloseReason::LevelUnloaded : EChannelCloseReason::Destroyed);
		}
		else if (!IsSeamlessTravel && (bHasDormantCopy || Actor->IsNetStartupActor()))
		{
			Connection->AddDestructionInfo(FindOrAddInfo());
		}
		Connection->NotifyActorDestroyed(Actor);
	}
	RemoveNetworkActor(Actor);
}

void UNetDriver::StandInRemoveConnection(UNetConnection* Connection)
{
	Connection->Close();
	ClientConnections.Remove(Connection);
	if (ReplicationDriver)
	{
		ReplicationDriver->RemoveClientConnection(Connection);
	}
	TArray<UNetConnection*> Players{Connection};
	Players.Append(Connection->Children);
	for (UNetConnection* Player : Players)
	{
		if (APlayerController* Controller = Player->PlayerController; IsValid(Controller))
		{
			Controller->NetConnection = nullptr;
			Controller->Player = nullptr;
			Controller->Destroy();
		}
		Player->MarkAsGarbage();
	}
}

void UNetDriver::TickDispatch(float DeltaTime)
{
	ElapsedTime += DeltaTime;
	if (UNetConnection* ServerEnd = StandIn->ServerEnd.Get())
	{
		StandIn::ReceiveOnClient(*ServerEnd);
	}
	for (UNetConnection* Connection : TArray<UNetConnection*>(ClientConnections))
	{
		Connection->IsClosingOrClosed() ? StandInRemoveConnection(Connection) : StandIn::ReceiveOnServer(*Connection);
	}
	if (ReplicationDriver)
	{
		ReplicationDriver->PostTickDispatch();
	}
}

void UNetDriver::TickFlush(float DeltaSeconds)
{
	const double StartSeconds = FPlatformTime::Seconds();
	if (!ClientConnections.IsEmpty())
	{
		ServerReplicateActors(DeltaSeconds);
	}
	StandIn->LastReplicationSeconds = FPlatformTime::Seconds() - StartSeconds;
	for (UNetConnection* Connection : ClientConnections)
	{
		Connection->Tick(DeltaSeconds);
	}
}

static bool IsRelevantToAny(const AActor& Actor, TConstArrayView<FNetViewer> Viewers)
{
	for (const FNetViewer& Viewer : Viewers)
	{
		if (Actor.IsNetRelevantFor(Viewer.InViewer, Viewer.ViewTarget, Viewer.ViewLocation))
		{
			return true;
		}
	}
	return false;
}

/** An owner-only actor goes to its direct owner alone: a viewer's controller, pawn or view target. */
static bool IsOwnedByAny(const AActor& Actor, TConstArrayView<FNetViewer> Viewers)
{
	const AActor* Owner = Actor.GetNetOwner();
	for (const FNetViewer& Viewer : Viewers)
	{
		const APlayerController* Controller = Viewer.Connection->PlayerController;
		if (Owner == Controller || Owner == Controller->GetPawn() || Viewer.ViewTarget->IsRelevancyOwnerFor(&Actor, Owner, Controller))
		{
			return true;
		}
	}
	return false;
}

static void SendDestructions(UNetConnection& Connection)
{
	Connection.StandIn->Destructions.RemoveAll(
		[&](const FActorDestructionInfo* Destruction)
		{
			const FName LevelName = Destruction->StreamingLevelName;
			const bool bSends =
				(LevelName.IsNone() || Connection.ClientVisibleLevelNames.Contains(LevelName)) && Connection.IsNetReady(false);
			if (bSends)
			{
				StandIn::SendDestruction(Connection, Destruction->NetGUID.StandInNetId);
			}
			return bSends;
		});
}

/** Iris asks no actor whether it is relevant. It goes by the flags and, if it is set up to, by distance. */
static void ReplicateInIrisScope(UNetDriver& Driver, UNetConnection& Connection, const TArray<AActor*>& Polled)
{
	SendDestructions(Connection);
	TArray<FNetViewer, TInlineAllocator<4>> Viewers;
	StandIn::AddViewers(Connection, Viewers);
	StandIn::ReplicateWithIris(Connection, Polled,
		[&](const AActor& Actor)
		{
			const auto IsNear = [&](const FNetViewer& Viewer)
			{ return FVector::DistSquared(Viewer.ViewLocation, Actor.GetActorLocation()) < Actor.GetNetCullDistanceSquared(); };
			return Actor.bOnlyRelevantToOwner ? IsOwnedByAny(Actor, Viewers)
											  : Actor.bAlwaysRelevant || !Driver.StandIn->bIrisCulls || Viewers.ContainsByPredicate(IsNear);
		});
}

/** Sends the due actors that one connection should have, longest wait first, and closes those it should not. */
static void ReplicateWithoutGraph(UNetDriver& Driver, UNetConnection& Connection, const TArray<AActor*>& Due)
{
	FStandInLink& Link = *Connection.StandIn;
	const double NowSeconds = Driver.GetElapsedTime();
	SendDestructions(Connection);
	TArray<FNetViewer, TInlineAllocator<4>> Viewers;
	StandIn::AddViewers(Connection, Viewers);
	TArray<TPair<double, AActor*>> Ranked;
	for (AActor* Actor : Due)
	{
		if (!IsValid(Actor) || Link.DormantActors.FindRef(Actor->StandInNetId) || Link.SentTemporaries.Contains(Actor->StandInNetId) ||
			!Connection.ClientHasInitializedLevel(Actor->GetLevel()))
		{
			continue;
		}
		UActorChannel* Channel = Link.OpenChannels.FindRef(Actor);
		const bool bIsWithheld = Actor->bOnlyRelevantToOwner && !Connection.IsReplay() && !IsOwnedByAny(*Actor, Viewers);
		const bool bIsRelevant = Connection.IsReplay() || (!bIsWithheld && IsRelevantToAny(*Actor, Viewers));
		if (Channel && bIsRelevant)
		{
			Channel->RelevantTime = NowSeconds;
		}
		if (Channel && NowSeconds - Channel->RelevantTime >= Driver.RelevantTimeout)
		{
			if (!Actor->IsNetStartupActor())
			{
				Channel->Close(EChannelCloseReason::Relevancy);
			}
		}
		else if (!bIsWithheld && (Channel || (bIsRelevant && !Actor->GetTearOff())))
		{
			Ranked.Add({Actor->NetPriority * (Channel ? NowSeconds - Channel->LastUpdateTime : 1), Actor});
		}
	}
	Ranked.Sort([](const auto& A, const auto& B) { return A.Key > B.Key; });

	bool bIsSaturated = false;
	for (const auto& [Priority, Actor] : Ranked)
	{
		if (!IsValid(Actor))
		{
			continue;
		}
		bIsSaturated |= !Connection.IsNetReady(false);
		if (bIsSaturated)
		{
			Driver.StandIn->Actors[Actor].bIsPending = true;
			continue;
		}
		UActorChannel* Channel = Link.OpenChannels.FindRef(Actor);
		if (!Channel && !(Channel = StandIn::OpenChannel(Connection, *Actor)))
		{
			continue;
		}
		if (Actor->NetDormancy > DORM_Awake && !Actor->bOnlyRelevantToOwner)
		{
			Channel->StartBecomingDormant();
		}
		Channel->ReplicateActor();
		if (Actor->GetTearOff())
		{
			Channel->Close(EChannelCloseReason::TearOff);
		}
	}
	Link.Totals.SaturatedFrames += bIsSaturated;
}

int32 UNetDriver::ServerReplicateActors(float DeltaSeconds)
{
	++ReplicationFrame;
	if (ReplicationDriver)
	{
		return ReplicationDriver->ServerReplicateActors(DeltaSeconds);
	}
	TArray<AActor*> Due;
	for (auto& [Actor, Schedule] : StandIn->Actors)
	{
		if (!Actor->GetIsReplicated() || !Actor->IsActorInitialized() || (Actor->NetDormancy == DORM_Initial && Actor->IsNetStartupActor()))
		{
			continue;
		}
		const bool bIsOnTime = ElapsedTime > Schedule.NextUpdateSeconds;
		if (bIsOnTime)
		{
			check(Actor->GetNetUpdateFrequency() > 0);
			Schedule.NextUpdateSeconds = ElapsedTime + 1 / Actor->GetNetUpdateFrequency() + FMath::FRand() / NetServerMaxTickRate;
		}
		if (std::exchange(Schedule.bIsPending, false) || bIsOnTime)
		{
			Due.Add(Actor);
		}
	}
	for (AActor* Actor : Due)
	{
		if (IsValid(Actor))
		{
			Actor->CallPreReplication(this);
		}
	}
	for (UNetConnection* Connection : ClientConnections)
	{
		if (StandIn::RefreshViewTargets(*Connection))
		{
			bIsUsingIris ? ReplicateInIrisScope(*this, *Connection, Due) : ReplicateWithoutGraph(*this, *Connection, Due);
		}
	}
	return Due.Num();
}

static void CallServer(UNetConnection& Connection, const AActor& Actor, UObject& Object, const UFunction& Function, void* Parameters)
{
	if (Connection.IsReplay() || (!Function.HasAnyFunctionFlags(FUNC_NetReliable) && FMath::FRand() < Connection.StandIn->Settings.Loss))
	{
		return;
	}
	FStandInBunch Bunch;
	Bunch.AddCall(Object, Function, Parameters);
	StandIn::SendToServer(Connection,
		[&Connection, NetId = Actor.StandInNetId, Fields = Bunch.Fields]
		{
			AActor* Original = Connection.GetWorld()->StandInActorsByNetId.FindRef(NetId);
			if (Original && StandIn::ParentOf(Original->GetNetConnection()) == &Connection &&
				!StandIn::ApplyFields(*Connection.StandIn, *Original, Fields))
			{
				Connection.Close();
			}
		});
}

void UNetDriver::ProcessRemoteFunction(
	AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject)
{
	UObject& Object = SubObject ? *SubObject : *Actor;
	if (Actor->IsActorBeingDestroyed())
	{
		return;
	}
	if (UNetConnection* ServerEnd = StandIn->ServerEnd.Get())
	{
		return CallServer(*ServerEnd, *Actor, Object, *Function, Parameters);
	}
	if (ReplicationDriver && ReplicationDriver->ProcessRemoteFunction(Actor, Function, Parameters, OutParms, Stack, SubObject))
	{
		return;
	}
	const bool bReliable = Function->HasAnyFunctionFlags(FUNC_NetReliable);
	if (Function->HasAnyFunctionFlags(FUNC_NetMulticast))
	{
		for (UNetConnection* Connection : ClientConnections)
		{
			TArray<FNetViewer, TInlineAllocator<4>> Viewers;
			StandIn::AddViewers(*Connection, Viewers);
			if (!Viewers.IsEmpty() && !Connection->IsClosingOrClosed() &&
				(IsRelevantToAny(*Actor, Viewers) || (bReliable && Connection->StandIn->OpenChannels.Contains(Actor))))
			{
				StandIn::SendCall(*Connection, *Actor, Object, *Function, Parameters, false);
			}
		}
	}
	else if (UNetConnection* Connection = StandIn::ParentOf(Actor->GetNetConnection()))
	{
		if (bIsUsingIris)
		{
			StandIn::QueueIrisCall(*Connection, *Actor, Object, *Function, Parameters);
		}
		else if (bReliable || Connection->IsNetReady(false))
		{
			StandIn::SendCall(*Connection, *Actor, Object, *Function, Parameters, true);
		}
		else
		{
			Connection->StandIn->Count(Actor->StandInNetId, &FStandInTraffic::RpcsDropped);
		}
	}
}

bool StandInRouteCall(UObject* Object, FName FunctionName, FStandInParameters Parameters)
{
	UFunction* Function = Object->FindFunction(FunctionName);
	const UActorComponent* Component = Cast<UActorComponent>(Object);
	AActor* Actor = Component ? Component->GetOwner() : Cast<AActor>(Object);
	UNetDriver* Driver = Actor ? Actor->GetNetDriver() : nullptr;
	if (!Driver)
	{
		return true;
	}
	const bool bIsMulticast = Function->HasAnyFunctionFlags(FUNC_NetMulticast);
	const bool bIsRemote = Function->HasAnyFunctionFlags(FUNC_NetServer)
		? !Actor->HasAuthority()
		: Driver->IsServer() && (bIsMulticast || Actor->GetNetConnection());
	if (bIsRemote && Actor->GetIsReplicated() && (!Component || Component->GetIsReplicated()))
	{
		Driver->ProcessRemoteFunction(Actor, Function, &Parameters, nullptr, nullptr, Component ? Object : nullptr);
	}
	return bIsMulticast || !bIsRemote;
}
