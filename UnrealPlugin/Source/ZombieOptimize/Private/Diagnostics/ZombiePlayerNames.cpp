#include "Diagnostics/ZombiePlayerNames.h"

#include "Engine/ChildConnection.h"
#include "Engine/NetConnection.h"
#include "Engine/NetDriver.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/PlayerState.h"

static FString ReadZombiePlayerName(const UNetConnection& Connection)
{
	const APlayerController* Controller = Connection.PlayerController;
	return Controller && Controller->PlayerState ? Controller->PlayerState->GetPlayerName() : FString();
}

FString ZombiePlayerNames::Describe(const UNetConnection& Connection)
{
	FString PlayerName = ReadZombiePlayerName(Connection);
	FString ObjectName = Connection.PlayerController ? Connection.PlayerController->GetName() : Connection.GetName();
	if (PlayerName.IsEmpty() || !Connection.Driver)
	{
		return ObjectName;
	}
	for (const UNetConnection* Other : Connection.Driver->ClientConnections)
	{
		if (Other && Other != &Connection && ReadZombiePlayerName(*Other) == PlayerName)
		{
			return FString::Printf(TEXT("%s (%s)"), *PlayerName, *ObjectName);
		}
	}
	return PlayerName;
}

bool ZombiePlayerNames::Matches(const UNetConnection& Connection, const FString& Name)
{
	for (const UChildConnection* Child : Connection.Children)
	{
		if (Child && Matches(*Child, Name))
		{
			return true;
		}
	}
	return Name == Describe(Connection) || Name == ReadZombiePlayerName(Connection) ||
		(Connection.PlayerController && Name == Connection.PlayerController->GetName());
}
