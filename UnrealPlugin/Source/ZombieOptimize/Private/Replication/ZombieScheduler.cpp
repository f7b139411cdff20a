#include "Replication/ZombieScheduler.h"

#include "Bridge/ZombieConversions.h"
#include "Components/SceneComponent.h"
#include "Horde/ZombieHorde.h"
#include "World/ZombieHandles.h"
#include "World/ZombieSupervisor.h"

FZombieScheduler::FZombieScheduler(
	FZombieSupervisor& InSupervisor, FZombieHandles& InHandles, FZombieHorde& InHorde, FZombieNetConnections& InConnections)
	: Supervisor(InSupervisor)
	, Handles(InHandles)
	, Horde(InHorde)
	, Connections(InConnections)
	, RecordFeed(Graph, Horde.Records)
{
	if (Handles.Registry.IsWorking())
	{
		Graph.Create([this](ZoptStatus& Status) { return zopt::new_graph(Handles.Registry.Get(), Supervisor.GetSettings(), Status); });
	}
	Supervisor.Add(Graph);
	DeathBinding = Horde.Records.OnDied.AddLambda(
		[this](const ZoptActorState& State)
		{
			Flush();
			RecordFeed.Kill(State);
		});
	RemovalBinding = Horde.Records.OnRemoved.AddRaw(this, &FZombieScheduler::RemoveRecord);
}

FZombieScheduler::~FZombieScheduler()
{
	Supervisor.Remove(Graph);
	Horde.Records.OnDied.Remove(DeathBinding);
	Horde.Records.OnRemoved.Remove(RemovalBinding);
	for (const FZombieSendSlot& Slot : Slots)
	{
		if (Slot.Entry)
		{
			Release(*Slot.Entry);
		}
	}
	for (const auto& Pair : Connections.GetAll())
	{
		RemoveConnection(*Pair.Value);
	}
}

void FZombieScheduler::Place(FZombieNetActor& Entry)
{
	const bool bIsNew = Entry.Handle == ZoptHandle_NULL;
	if (bIsNew)
	{
		Add(Entry);
	}
	else if (FindRecord(Entry) != RecordsByActor.FindRef(&Entry.Actor))
	{
		ChangeHandle(Entry);
	}
	else if (!Graph.Call(&zopt::Graph::set_placement, Entry.Handle, ToCorePlacement(Entry)) && Graph.IsWorking())
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("%s keeps its old route."), *Entry.GetActor().GetName());
	}
	if (Entry.Handle == ZoptHandle_NULL)
	{
		return;
	}
	if (Entry.Placement.bIsPaused != Entry.bIsPausedInCore)
	{
		Entry.bIsPausedInCore = Entry.Placement.bIsPaused;
		Signal(Entry, Entry.Placement.bIsPaused ? ZoptSignal_PAUSE : ZoptSignal_RESUME);
	}
	if (!bIsNew)
	{
		// Its moves may not have been tracked on its old route.
		Moves.Add(ReadState(Entry));
		SetDormancy(Entry);
	}
	TrackMoves(Entry, Entry.Placement.IsByDistance() && !Entry.Placement.IsZombie());
}

ZoptHandle FZombieScheduler::FindRecord(const FZombieNetActor& Entry) const
{
	// Any other route, or the engine's movement, is the actor's alone. Its record then goes on beside it.
	const FZombiePlacement& Placement = Entry.Placement;
	const bool bMovesAsRecord = (Placement.Traits & ZoptTraits_STREAMED) && Placement.Route == ZoptRoute_SPATIAL && !Placement.bIsPaused;
	const FZombieHordeMember* Zombie = bMovesAsRecord && Horde.Records.IsInUse() ? Horde.Find(&Entry.Actor) : nullptr;
	return Zombie ? Zombie->Record : ZoptHandle_NULL;
}

bool FZombieScheduler::AddAsRecord(FZombieNetActor& Entry)
{
	const ZoptHandle Record = FindRecord(Entry);
	if (const FZombieSendSlot* Former = Resolve(Record))
	{
		ChangeHandle(*Former->Entry);
	}
	if (Record == ZoptHandle_NULL || !RecordFeed.FindOrAdd(FZombieHorde::ReadRecord(*Horde.Find(&Entry.Actor))))
	{
		return false;
	}
	Entry.Handle = RecordsByActor.Add(&Entry.Actor, Record);
	Graph.Call(&zopt::Graph::set_placement, Record, ToCorePlacement(Entry));
	return true;
}

void FZombieScheduler::ChangeHandle(FZombieNetActor& Entry)
{
	Remove(Entry);
	Entry.bIsPausedInCore = false;
	Add(Entry);
	for (FZombieNetActor* Follower : Entry.Followers)
	{
		Follower->Handle != ZoptHandle_NULL ? Place(*Follower) : void();
	}
	if (OnHandleChanged)
	{
		OnHandleChanged(Entry);
	}
}

void FZombieScheduler::RemoveRecord(ZoptHandle Record)
{
	if (const FZombieSendSlot* Slot = Resolve(Record))
	{
		ChangeHandle(*Slot->Entry);
	}
	RecordFeed.Remove(Record);
}

FString FZombieScheduler::FindRecordName(ZoptHandle Handle) const
{
	return RecordFeed.Find(Handle) ? Horde.Records.FindName(Handle) : FString();
}

void FZombieScheduler::AddAsItself(FZombieNetActor& Entry)
{
	AActor& Actor = Entry.GetActor();
	if (!KnownClasses.Contains(Entry.Class.Id))
	{
		KnownClasses.Add(Entry.Class.Id);
		const bool bWasTaken = Graph.Call(&zopt::Graph::set_class, FZombieRecordFeed::FirstClassId + Entry.Class.Id, Entry.Class.Tuning);
		UE_CLOG(!bWasTaken && Graph.IsWorking(), LogZombieOptimize, Warning, TEXT("The settings of class %s are ignored."),
			*Actor.GetClass()->GetName());
	}

	Entry.Handle = Handles.Acquire(Actor);
	// An actor with a bad position or too long a chain of parents starts as a plain one at the origin.
	ZoptActorState AtOrigin{};
	AtOrigin.actor = Entry.Handle;
	ZoptPlacement Plain = ToCorePlacement(Entry);
	Plain.route = Entry.Placement.Parent ? ZoptRoute_SPATIAL : Plain.route;
	if (!Graph.Call(&zopt::Graph::add_actor, ReadState(Entry), ToCorePlacement(Entry)) &&
		!Graph.Call(&zopt::Graph::add_actor, AtOrigin, Plain))
	{
		if (Graph.IsWorking())
		{
			Refusal = FString::Printf(TEXT("it could not take %s: %s"), *Actor.GetName(), *ZombieBridge::GetLastError());
		}
		Release(Entry);
	}
}

void FZombieScheduler::Add(FZombieNetActor& Entry)
{
	AActor& Actor = Entry.GetActor();
	if (!AddAsRecord(Entry))
	{
		AddAsItself(Entry);
	}
	if (Entry.Handle == ZoptHandle_NULL)
	{
		return;
	}

	const int32 Index = ZombieBridge::IndexOf(Entry.Handle);
	Slots.SetNum(FMath::Max(Slots.Num(), Index + 1), EAllowShrinking::No);
	Slots[Index] = {Entry.Handle, &Actor, &Entry, ++LastSerial};
	Retune(Entry);
	SetDormancy(Entry);
	for (const auto& Pair : Connections.GetAll())
	{
		if (Pair.Value->Pairings.Contains(&Actor))
		{
			SetPairing(*Pair.Value, Entry);
		}
	}
}

void FZombieScheduler::Remove(FZombieNetActor& Entry)
{
	if (Entry.Handle == ZoptHandle_NULL)
	{
		return;
	}
	Flush();
	if (RecordFeed.Find(Entry.Handle))
	{
		RecordFeed.MakeActorless(Entry.Handle);
		// The actor's pairings may be gone by now.
		for (const auto& Pair : Connections.GetAll())
		{
			if (const ZoptHandle Connection = Pair.Value->Handle)
			{
				Graph.Call(&zopt::Graph::set_connection_tuning, Connection, Entry.Handle, ZoptTuning{});
				Graph.Call(&zopt::Graph::set_relation, Connection, Entry.Handle, ZoptRelation{});
			}
		}
	}
	else
	{
		Graph.Call(&zopt::Graph::remove_actor, Entry.Handle);
	}
	Slots[ZombieBridge::IndexOf(Entry.Handle)] = FZombieSendSlot();
	Release(Entry);
}

void FZombieScheduler::Release(FZombieNetActor& Entry)
{
	TrackMoves(Entry, false);
	// A record's handle is the crowd's.
	if (RecordsByActor.Remove(&Entry.Actor) == 0)
	{
		Handles.Release(Entry.Handle);
	}
	Entry.Handle = ZoptHandle_NULL;
}

ZoptPlacement FZombieScheduler::ToCorePlacement(const FZombieNetActor& Entry)
{
	const FZombiePlacement& From = Entry.Placement;
	const FZombieRecord* Record = RecordFeed.Find(Entry.Handle);
	const uint32 ClassId = Record ? Record->Kind : FZombieRecordFeed::FirstClassId + Entry.Class.Id;
	ZoptPlacement Placement{From.Route, From.Team, ZoptHandle_NULL, ClassId, GetLevelId(Entry.LevelName), From.Traits};
	if (From.Parent)
	{
		Placement.target = From.Parent->Handle;
	}
	else if (FZombieNetConnection* Owner = Connections.FindOrAdd(From.OwningConnection.ResolveObjectPtr()))
	{
		Placement.target = GetHandle(*Owner);
	}
	return Placement;
}

ZoptActorState FZombieScheduler::ReadState(const FZombieNetActor& Entry) const
{
	if (FZombieHordeMember* Zombie = RecordFeed.Find(Entry.Handle) ? Horde.Find(&Entry.Actor) : Horde.Find(Entry.Handle))
	{
		ZoptActorState State = FZombieHorde::Introduce(*Zombie);
		State.actor = Entry.Handle;
		return State;
	}
	ZoptActorState State{};
	State.actor = Entry.Handle;
	ZombieBridge::Write(Entry.GetActor().GetActorLocation(), State.position_cm);
	return State;
}

void FZombieScheduler::TrackMoves(FZombieNetActor& Entry, bool bTracks)
{
	if (USceneComponent* OldRoot = Entry.TrackedRoot.Get(true))
	{
		OldRoot->TransformUpdated.Remove(Entry.MoveBinding);
	}
	USceneComponent* Root = bTracks ? Entry.GetActor().GetRootComponent() : nullptr;
	Entry.TrackedRoot = Root;
	if (Root)
	{
		Entry.MoveBinding = Root->TransformUpdated.AddRaw(this, &FZombieScheduler::OnMoved, Entry.Handle);
	}
}

bool FZombieScheduler::HasLostTrackOf(const FZombieNetActor& Entry) const
{
	return Entry.Placement.IsZombie() ? FindRecord(Entry) != RecordsByActor.FindRef(&Entry.Actor)
									  : Entry.Placement.IsByDistance() && Entry.TrackedRoot.Get() != Entry.Actor.GetRootComponent();
}

void FZombieScheduler::OnMoved(USceneComponent* Root, EUpdateTransformFlags Flags, ETeleportType Teleport, ZoptHandle Handle)
{
	// The root is in the cache now, and would not be by the time of replication. If it moves again, the later entry wins.
	ZoptActorState& State = Moves[Moves.AddZeroed()];
	State.actor = Handle;
	State.flags = Teleport != ETeleportType::None ? ZoptActorFlags_TELEPORTED : ZoptActorFlags_NONE;
	ZombieBridge::Write(Root->GetComponentLocation(), State.position_cm);
}

void FZombieScheduler::TakeZombieMoves(const TArray<ZoptActorState>& ZombieMoves)
{
	for (const ZoptActorState& State : ZombieMoves)
	{
		if (Resolve(State.actor))
		{
			Moves.Add(State);
		}
	}
	if (Horde.Records.IsInUse())
	{
		// What an actor said of its record earlier in the frame must not come after.
		Flush();
		RecordFeed.Move();
	}
}

void FZombieScheduler::CatchUpMove(const FZombieNetActor& Entry)
{
	if (Entry.Handle != ZoptHandle_NULL && Entry.Placement.IsZombie())
	{
		Moves.Add(ReadState(Entry));
	}
}

void FZombieScheduler::Flush()
{
	if (!Moves.IsEmpty())
	{
		Graph.Call(&zopt::Graph::move_actors, ZombieBridge::In(Moves));
		Moves.Reset();
	}
	if (!Rates.IsEmpty())
	{
		Graph.Call(&zopt::Graph::set_rates, ZombieBridge::In(Rates));
		Rates.Reset();
	}
}

void FZombieScheduler::Retune(FZombieNetActor& Entry)
{
	if (Entry.Handle != ZoptHandle_NULL)
	{
		Flush();
		ZoptTuning Tuning = ZombieNet::Layer(Entry.ChosenTuning, Entry.OwnTuning);
		if (RecordFeed.Find(Entry.Handle))
		{
			// It has its kind's cull distance, or a far player would lose the record for as long as it had an actor.
			Tuning = ZombieNet::Layer(Tuning, Entry.Class.Tuning);
			Tuning.fields &= ~static_cast<ZoptTuningFields>(ZoptTuningFields_CULL_DISTANCE);
		}
		Graph.Call(&zopt::Graph::set_tuning, Entry.Handle, Tuning);
	}
}

void FZombieScheduler::Rerate(const FZombieNetActor& Entry)
{
	if (Entry.Handle != ZoptHandle_NULL && !(Entry.ChosenTuning.fields & ZoptTuningFields_RATE))
	{
		Rates.Add({Entry.Handle, Entry.OwnTuning.rate_hz});
	}
}

void FZombieScheduler::SetDormancy(const FZombieNetActor& Entry)
{
	if (Entry.Handle != ZoptHandle_NULL)
	{
		// The engine withholds a placed actor that is initially dormant until its first flush.
		const ENetDormancy Dormancy = Entry.GetDormancy();
		const ZoptDormancy Asleep = Dormancy == DORM_DormantPartial ? ZoptDormancy_PARTIAL : ZoptDormancy_ALL;
		Graph.Call(
			&zopt::Graph::set_dormancy, Entry.Handle, Dormancy > DORM_Awake ? Asleep : static_cast<ZoptDormancy>(ZoptDormancy_AWAKE));
	}
}

void FZombieScheduler::Signal(const FZombieNetActor& Entry, ZoptSignal What)
{
	if (Entry.Handle != ZoptHandle_NULL)
	{
		Graph.Call(&zopt::Graph::signal, Entry.Handle, What);
	}
}

void FZombieScheduler::SetPairing(FZombieNetConnection& Connection, const FZombieNetActor& Entry)
{
	if (Entry.Handle != ZoptHandle_NULL)
	{
		Graph.Call(
			&zopt::Graph::set_connection_tuning, GetHandle(Connection), Entry.Handle, Connection.Pairings.FindChecked(&Entry.Actor).Tuning);
	}
	SetRelation(Connection, Entry);
}

void FZombieScheduler::SetRelation(FZombieNetConnection& Connection, const FZombieNetActor& Entry)
{
	if (Entry.Handle != ZoptHandle_NULL)
	{
		const FZombiePairing& Pairing = Connection.Pairings.FindChecked(&Entry.Actor);
		const ZoptRelation Relation = (Pairing.GetVisibility() == EZombieNetVisibility::Hidden ? ZoptRelation_HIDDEN : 0) |
			(Pairing.GetVisibility() == EZombieNetVisibility::Shown && !Entry.Placement.bIsParked ? ZoptRelation_SHOWN : 0) |
			(Pairing.bIsDormant ? ZoptRelation_DORMANT : 0);
		Graph.Call(&zopt::Graph::set_relation, GetHandle(Connection), Entry.Handle, Relation);
	}
}

ZoptHandle FZombieScheduler::GetHandle(FZombieNetConnection& Connection)
{
	if (Connection.Handle == ZoptHandle_NULL && IsWorking())
	{
		Connection.Handle = Handles.Issue();
		if (!Graph.Call(&zopt::Graph::add_connection, Connection.Handle) && Graph.IsWorking())
		{
			Refusal = TEXT("it could not take a connection: ") + ZombieBridge::GetLastError();
		}
	}
	return Connection.Handle;
}

void FZombieScheduler::RemoveConnection(FZombieNetConnection& Connection)
{
	if (Connection.Handle != ZoptHandle_NULL)
	{
		Graph.Call(&zopt::Graph::remove_connection, Connection.Handle);
		Handles.Release(Connection.Handle);
	}
	Connection.Handle = ZoptHandle_NULL;
	Connection.bHasNewTeams = true;
	Connection.Levels.Reset();
}

void FZombieScheduler::Describe(FZombieNetConnection& Connection, const TSet<FName>& VisibleLevels)
{
	const ZoptHandle Handle = GetHandle(Connection);
	const UNetConnection& NetConnection = Connection.GetNetConnection();
	const auto AtLeastZero = [](int32 Value) { return static_cast<uint32>(FMath::Max(Value, 0)); };
	ZoptLink Link{};
	// A replay is written to disk, so no link limits it.
	Link.speed_bytes_per_second = NetConnection.IsReplay() ? uint32{ZoptLink_UNMETERED} : AtLeastZero(NetConnection.CurrentNetSpeed);
	// A client that hitches while loading can leave a lag of many seconds behind.
	constexpr float LongestRoundTripSeconds = 2.0f;
	Link.round_trip_s = FMath::Clamp(static_cast<float>(NetConnection.AvgLag), 0.0f, LongestRoundTripSeconds);
	Link.max_sends_per_frame = AtLeastZero(Connection.Budget.MaxSendsPerFrame);
	Link.max_bytes_per_second = AtLeastZero(Connection.Budget.MaxBytesPerSecond);
	Link.max_enters_per_frame = AtLeastZero(Connection.Budget.MaxEntersPerFrame);
	Graph.Call(&zopt::Graph::set_link, Handle, Link);

	SendTeams(Connection);

	bool bHasSameLevels = VisibleLevels.Num() == Connection.Levels.Num();
	int32 Index = 0;
	for (const FName& LevelName : VisibleLevels)
	{
		bHasSameLevels = bHasSameLevels && Connection.Levels[Index++] == LevelName;
	}
	if (!bHasSameLevels)
	{
		Connection.Levels = VisibleLevels.Array();
		TArray<uint32> Ids;
		for (const FName& LevelName : Connection.Levels)
		{
			Ids.Add(GetLevelId(LevelName));
		}
		Graph.Call(&zopt::Graph::set_levels, Handle, ZombieBridge::In(Ids));
	}
}

void FZombieScheduler::SendTeams(FZombieNetConnection& Connection)
{
	if (Connection.bHasNewTeams)
	{
		Connection.bHasNewTeams = false;
		Graph.Call(&zopt::Graph::set_groups, GetHandle(Connection), ZombieBridge::In(Connection.Teams));
	}
}

uint32 FZombieScheduler::GetLevelId(FName LevelName)
{
	if (LevelName.IsNone())
	{
		return 0;
	}
	const uint32* Known = LevelIds.Find(LevelName);
	return Known ? *Known : LevelIds.Add(LevelName, static_cast<uint32>(LevelIds.Num() + 1));
}

bool FZombieScheduler::Holds(FZombieNetConnection& Connection, ZoptHandle Actor)
{
	bool bHolds = false;
	return Actor != ZoptHandle_NULL && Graph.Call(&zopt::Graph::holds, GetHandle(Connection), Actor, bHolds) && bHolds;
}

bool FZombieScheduler::IsRelevant(FZombieNetConnection& Connection, ZoptHandle Actor)
{
	Flush();
	SendTeams(Connection);
	bool bIsRelevant = false;
	return Actor != ZoptHandle_NULL && Graph.Call(&zopt::Graph::is_relevant, GetHandle(Connection), Actor, bIsRelevant) && bIsRelevant;
}

ZoptHandle FZombieScheduler::FindHandle(const AActor* Actor) const
{
	const ZoptHandle Handle = Handles.Find(Actor);
	return Resolve(Handle) ? Handle : RecordsByActor.FindRef(Actor);
}
