#include "StandInSession.h"

#include "EngineUtils.h"
#include "StandInNet.h"

APlayerController* FStandInClient::GetController(int32 PlayerIndex) const
{
	return PlayerIndex == 0 ? Connection->PlayerController : Connection->Children[PlayerIndex - 1]->PlayerController;
}

AActor* FStandInClient::FindCopy(const AActor* ServerActor) const
{
	return World && ServerActor ? World->StandInActorsByNetId.FindRef(ServerActor->StandInNetId) : nullptr;
}

int32 FStandInClient::CountCopies(const UClass* Class) const
{
	return StandInActorsOfClass(World, Class).Num();
}

void FStandInClient::SetLink(const FStandInLinkSettings& Link)
{
	Connection->StandIn->Settings = Link;
	Connection->CurrentNetSpeed = Link.BytesPerSecond;
}

void FStandInClient::Look(const FRotator& Rotation, int32 PlayerIndex)
{
	for (APlayerController* Controller : {GetController(PlayerIndex), Find(GetController(PlayerIndex))})
	{
		if (Controller)
		{
			Controller->SetControlRotation(Rotation);
		}
	}
}

APlayerController* FStandInClient::AddSplitScreenPlayer(const FVector& Location)
{
	UChildConnection* Child = Connection->Children.Add_GetRef(NewObject<UChildConnection>());
	Child->Parent = Connection.Get();
	Child->Driver = Connection->Driver;
	return Session->Login(*Child, Location, true);
}

static void ReceiveLevelVisibility(UNetConnection& Connection, FName LevelName, bool bVisible)
{
	UReplicationConnectionDriver* Manager = Connection.GetReplicationConnectionDriver();
	FStandInLink& Link = *Connection.StandIn;
	if (bVisible)
	{
		Connection.ClientVisibleLevelNames.Add(LevelName);
		if (Manager)
		{
			Manager->NotifyClientVisibleLevelNamesAdd(LevelName, Connection.GetWorld());
		}
		StandIn::AddPastDestructions(Connection, LevelName);
		return;
	}
	Connection.ClientVisibleLevelNames.Remove(LevelName);
	if (Manager)
	{
		Manager->NotifyClientVisibleLevelNamesRemove(LevelName);
	}
	if (const ULevel* Level = Connection.GetWorld()->StandInFindLevel(LevelName))
	{
		for (AActor* Actor : Level->Actors)
		{
			if (Actor)
			{
				Link.DormantActors.Remove(Actor->StandInNetId);
				Link.WakeVersions.Remove(Actor->StandInNetId);
				if (UActorChannel* Channel = Connection.FindActorChannelRef(Actor))
				{
					Channel->Close(EChannelCloseReason::LevelUnloaded);
				}
			}
		}
	}
}

void FStandInClient::SetLevelVisible(FName LevelName, bool bVisible)
{
	ULevel* Level = World ? World->StandInFindLevel(LevelName) : nullptr;
	if (World && bVisible && !Level)
	{
		Level = World->StandInAddLevel(LevelName);
		for (const auto& Placement : Session->Placements)
		{
			if (Placement.LevelName == LevelName)
			{
				FStandInSession::LoadPlacement(*World, Placement);
			}
		}
		FWorldDelegates::LevelAddedToWorld.Broadcast(Level, World);
	}
	else if (Level && !bVisible)
	{
		World->StandInRemoveLevel(Level, EEndPlayReason::RemovedFromWorld);
		World->StandInMissingGround.Add(LevelName, Session->Ground.FindRef(LevelName));
	}
	StandIn::SendToServer(
		*Connection, [ServerEnd = Connection.Get(), LevelName, bVisible] { ReceiveLevelVisibility(*ServerEnd, LevelName, bVisible); });
}

FStandInTraffic FStandInClient::GetTraffic() const
{
	return Connection->StandIn->Totals;
}

FStandInTraffic FStandInClient::GetTraffic(const AActor* ServerActor) const
{
	return Connection->StandIn->TrafficByActor.FindRef(ServerActor->StandInNetId);
}

void FStandInClient::ResetTraffic()
{
	Connection->StandIn->Totals = {};
	Connection->StandIn->TrafficByActor.Empty();
}
