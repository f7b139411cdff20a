#include "Diagnostics/ZombieGraphDiagnostics.h"
#include "Diagnostics/ZombiePlayerNames.h"
#include "Engine/NetDriver.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "HAL/IConsoleManager.h"
#include "RepGraph/ZombieGraphReasons.h"
#include "World/ZombiePerWorld.h"
#include "World/ZombieSupervisor.h"
#include "ZombieOptimizeSettings.h"
#include "ZombieOptimizeSubsystem.h"
#include "ZombieRecordingLibrary.h"
#include "ZombieSystems.h"

namespace ZombieCommands
{
/** The console splits at every space, even within quotes. */
static FString JoinFrom(const TArray<FString>& Arguments, int32 First)
{
	FString Joined;
	for (int32 Index = First; Index < Arguments.Num(); ++Index)
	{
		Joined += Arguments[Index] + TEXT(" ");
	}
	return Joined.TrimStartAndEnd().TrimQuotes();
}

static bool RequireServer(const UWorld* World, FOutputDevice& Output)
{
	const bool bIsServer = World && World->GetNetDriver() && !World->IsNetMode(NM_Client);
	if (!bIsServer)
	{
		Output.Log(TEXT("This works only on a server. From a client, put ServerExec before it and read the server's log."));
	}
	return bIsServer;
}

static void Record(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	FString Path;
	FString Error;
	if (RequireServer(World, Output))
	{
		const bool bHasStarted = UZombieRecordingLibrary::StartRecording(World, JoinFrom(Arguments, 0), Path, Error);
		Output.Log(bHasStarted ? FString::Printf(TEXT("Recording to %s until ZombieOptimize.StopRecording."), *Path) : Error);
		if (bHasStarted && World->GetNetDriver()->ClientConnections.IsEmpty())
		{
			Output.Log(TEXT("It will hold nothing until a client connects."));
		}
	}
}

static void StopRecording(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	if (RequireServer(World, Output))
	{
		Output.Log(UZombieRecordingLibrary::StopRecording(World) ? TEXT("Stopped. The log will say when the file is closed.")
																 : TEXT("Nothing is being recorded."));
	}
}

static void SaveRecentPast(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	FString Path;
	FString Error;
	if (RequireServer(World, Output))
	{
		const bool bHasStarted = UZombieRecordingLibrary::SaveRecentPast(World, JoinFrom(Arguments, 0), Path, Error);
		Output.Log(bHasStarted ? TEXT("Writing the recent past to ") + Path : Error);
	}
}

/** Actors in different levels can share a name. */
static TArray<AActor*> FindActors(UWorld& World, const FString& Name, FOutputDevice& Output)
{
	constexpr int32 MostSuggestions = 5;
	TArray<AActor*> Found;
	TArray<FString> Similar;
	for (TActorIterator<AActor> It(&World); It; ++It)
	{
		if (It->GetName() == Name || It->GetActorNameOrLabel() == Name)
		{
			Found.Add(*It);
		}
		else if (Similar.Num() < MostSuggestions && It->GetName().Contains(Name))
		{
			Similar.Add(It->GetName());
		}
	}
	if (Found.IsEmpty())
	{
		Output.Logf(TEXT("The server has no actor named %s. %s"), *Name,
			Similar.IsEmpty() ? TEXT("A spawned actor has another name on each client.")
							  : *(TEXT("It has ") + FString::Join(Similar, TEXT(", "))));
	}
	return Found;
}

static TArray<UNetConnection*> FindConnections(const UNetDriver& Driver, const FString& Name, FOutputDevice& Output)
{
	TArray<UNetConnection*> Found;
	TArray<FString> Names;
	for (UNetConnection* Connection : Driver.ClientConnections)
	{
		Names.Add(ZombiePlayerNames::Describe(*Connection));
		if (Name.IsEmpty() || ZombiePlayerNames::Matches(*Connection, Name))
		{
			Found.Add(Connection);
		}
	}
	if (Names.IsEmpty())
	{
		Output.Log(TEXT("No client is connected, so nothing is sent."));
	}
	else if (Found.IsEmpty())
	{
		Output.Logf(TEXT("No client is named %s. There are: %s"), *Name, *FString::Join(Names, TEXT(", ")));
	}
	return Found;
}

/** Returns false if the crowd has no record of that name. */
static bool AskOfRecord(UWorld& World, const FString& Name, const FString& Player, FOutputDevice& Output)
{
	const TSharedPtr<FZombieHorde> Horde = TZombiePerWorld<FZombieHorde>::Find(&World);
	const ZoptHandle Record = Horde ? Horde->Records.FindByName(Name) : ZoptHandle_NULL;
	if (Record == ZoptHandle_NULL)
	{
		return false;
	}
	FString NoGraphCause;
	FZombieGraphDiagnostics* Diagnostics = FZombieGraphDiagnostics::Find(&World, NoGraphCause);
	FZombieStreamHost* Host = World.GetSubsystem<UZombieOptimizeSubsystem>()->GetSystems()->GetStreamHost();
	FZombieQuestions* Questions = Diagnostics ? &Diagnostics->Questions : (Host ? &Host->GetQuestions() : nullptr);
	const TArray<UNetConnection*> Connections = FindConnections(*World.GetNetDriver(), Player, Output);
	for (int32 Index = 0; Questions && Index < Connections.Num(); ++Index)
	{
		Questions->Add(Record, Name, *Connections[Index]);
	}
	if (!Connections.IsEmpty())
	{
		Output.Log(Questions ? TEXT("The answers follow in the log, one a frame.") : TEXT("Not sent: the stream has not started yet."));
	}
	return true;
}

static void Why(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	if (Arguments.IsEmpty())
	{
		Output.Log(TEXT("Name an actor, and a player unless you want them all: ZombieOptimize.Why BP_Zombie_C_41 Ann"));
		return;
	}
	if (!RequireServer(World, Output) || AskOfRecord(*World, Arguments[0], JoinFrom(Arguments, 1), Output))
	{
		return;
	}
	FString NoGraphCause;
	FZombieGraphDiagnostics* Diagnostics = FZombieGraphDiagnostics::Find(World, NoGraphCause);
	const TArray<AActor*> Actors = FindActors(*World, Arguments[0], Output);
	const TArray<UNetConnection*> Connections = FindConnections(*World->GetNetDriver(), JoinFrom(Arguments, 1), Output);
	for (AActor* Actor : Actors)
	{
		for (UNetConnection* Connection : Connections)
		{
			if (Diagnostics)
			{
				Diagnostics->Questions.Add(*Actor, *Connection);
				continue;
			}
			Output.Logf(TEXT("%s, for %s. %s"), *Actor->GetName(), *ZombiePlayerNames::Describe(*Connection),
				*ZombieGraphReasons::Explain(*Actor, *Connection));
		}
	}
	if (Diagnostics && !Actors.IsEmpty() && !Connections.IsEmpty())
	{
		Output.Log(TEXT("The answers follow in the log, one a frame."));
	}
}

static void Policy(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	if (!RequireServer(World, Output))
	{
		return;
	}
	FString Error;
	const TSharedPtr<FZombieSupervisor> Supervisor = TZombiePerWorld<FZombieSupervisor>::Find(World);
	if (!FZombieGraphDiagnostics::Find(World, Error) || !Supervisor)
	{
		Output.Log(Error);
		return;
	}

	EZombieGraphPolicy& Setting = GetMutableDefault<UZombieOptimizeSettings>()->GraphPolicy;
	const FString Name = JoinFrom(Arguments, 0);
	const bool bIsGraded = Name == TEXT("graded");
	if (!bIsGraded && Name != TEXT("adaptive") && Name != TEXT("default"))
	{
		Output.Log(TEXT("Name a policy: graded, adaptive, or default for that of Project Settings."));
		return;
	}
	// Put back at once, or it would outlast a play session and be saved with the editor's next change.
	const TGuardValue<EZombieGraphPolicy> Guard(
		Setting, Name == TEXT("default") ? Setting : (bIsGraded ? EZombieGraphPolicy::Graded : EZombieGraphPolicy::Adaptive));
	if (Supervisor->ReloadSettings())
	{
		Output.Logf(
			TEXT("The policy is %s until the map changes."), Setting == EZombieGraphPolicy::Graded ? TEXT("graded") : TEXT("adaptive"));
	}
	else
	{
		Output.Log(TEXT("The policy is unchanged, because Project Settings were refused. The log says why."));
	}
}

static void Abandon(const TArray<FString>& Arguments, UWorld* World, FOutputDevice& Output)
{
	if (const TSharedPtr<FZombieSupervisor> Supervisor = TZombiePerWorld<FZombieSupervisor>::Find(World))
	{
		Supervisor->Abandon();
	}
}

using FRun = FConsoleCommandWithWorldArgsAndOutputDeviceDelegate;

static FAutoConsoleCommandWithWorldArgsAndOutputDevice GRecord(
	TEXT("ZombieOptimize.Record"), TEXT("[File] Records this server's replication for zopt replay."), FRun::CreateStatic(&Record));
static FAutoConsoleCommandWithWorldArgsAndOutputDevice GStopRecording(
	TEXT("ZombieOptimize.StopRecording"), TEXT("Ends the recording."), FRun::CreateStatic(&StopRecording));
static FAutoConsoleCommandWithWorldArgsAndOutputDevice GSaveRecentPast(TEXT("ZombieOptimize.SaveRecentPast"),
	TEXT("[File] Writes the recent past, if Project Settings keep it, for zopt replay."), FRun::CreateStatic(&SaveRecentPast));
static FAutoConsoleCommandWithWorldArgsAndOutputDevice GWhy(
	TEXT("ZombieOptimize.Why"), TEXT("Actor [Player] Says why an actor is or is not sent."), FRun::CreateStatic(&Why));
static FAutoConsoleCommandWithWorldArgsAndOutputDevice GPolicy(
	TEXT("ZombieOptimize.Policy"), TEXT("graded|adaptive|default Switches this server's policy, to compare."), FRun::CreateStatic(&Policy));
static FAutoConsoleCommandWithWorldArgsAndOutputDevice GAbandon(TEXT("ZombieOptimize.Abandon"),
	TEXT("Ends this world's Rust objects as a bug in them would, to rehearse the fallback."), FRun::CreateStatic(&Abandon), ECVF_Cheat);
}
