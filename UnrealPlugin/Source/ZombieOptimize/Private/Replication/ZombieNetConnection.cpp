#include "Replication/ZombieNetConnection.h"

#include "Engine/ChildConnection.h"

EZombieNetVisibility FZombieNetConnection::GetVisibility(const AActor& Actor) const
{
	const FZombiePairing* Pairing = Pairings.Find(&Actor);
	return Pairing ? Pairing->GetVisibility() : EZombieNetVisibility::ByRoute;
}

bool FZombieNetConnection::IsKeptFrom(const FZombieNetActor& Entry) const
{
	if (Entry.GetLeader().Placement.bIsParked)
	{
		return true;
	}
	for (const FZombieNetActor* Ancestor = &Entry; Ancestor; Ancestor = Ancestor->Placement.Parent)
	{
		const FZombiePairing* Pairing = Pairings.Find(&Ancestor->GetActor());
		if (Pairing && (Pairing->bIsSpent || Pairing->Chosen != EZombieNetVisibility::ByRoute))
		{
			return Pairing->GetVisibility() == EZombieNetVisibility::Hidden;
		}
	}
	// Under the default driver only the flag cuts an actor off at once. Following an actor that has it is like being out of range.
	const FZombiePlacement& Placement = Entry.GetLeader().Placement;
	const bool bIsOwnerOnly = Placement.Route == ZoptRoute_OWNED && (!Placement.bIsAutomatic || Entry.GetActor().bOnlyRelevantToOwner);
	return (bIsOwnerOnly && !(Placement.OwningConnection == TObjectKey<UNetConnection>(&GetNetConnection()))) ||
		(Placement.Route == ZoptRoute_GROUP && !Teams.Contains(Placement.Team));
}

bool FZombieNetConnection::IsFormerOwnerOf(const FZombieNetActor& Entry) const
{
	const FZombiePairing* Pairing = Pairings.Find(&Entry.Actor);
	const bool bIsChosen = Pairing && (Pairing->bIsSpent || Pairing->Chosen != EZombieNetVisibility::ByRoute);
	return Entry.Placement.bIsAutomatic && Entry.Actor.bOnlyRelevantToOwner && !bIsChosen;
}

int64 FZombieNetConnection::GetFreeBytes() const
{
	const UNetConnection& NetConnection = GetNetConnection();
	return -(NetConnection.QueuedBits + NetConnection.SendBuffer.GetNumBits()) / 8;
}

UNetConnection* FZombieNetConnections::GetRoot(UNetConnection* NetConnection)
{
	const UChildConnection* Child = NetConnection ? NetConnection->GetUChildConnection() : nullptr;
	return Child ? Child->Parent.Get() : NetConnection;
}

FZombieNetConnection* FZombieNetConnections::FindOrAdd(UNetConnection* NetConnection)
{
	UNetConnection* Root = GetRoot(NetConnection);
	if (const TUniquePtr<FZombieNetConnection>* Known = All.Find(Root))
	{
		return (*Known)->IsOpen() ? Known->Get() : nullptr;
	}
	TUniquePtr<FZombieNetConnection> Added = Root ? MakeRecord(*Root) : nullptr;
	return Added ? All.Add(Root, MoveTemp(Added)).Get() : nullptr;
}

void FZombieNetConnections::RemoveClosed(TFunctionRef<void(FZombieNetConnection&)> BeforeRemoval)
{
	for (auto It = All.CreateIterator(); It; ++It)
	{
		if (!It.Value()->IsOpen())
		{
			BeforeRemoval(*It.Value());
			It.RemoveCurrent();
		}
	}
}
