#include "World/ZombieWorld.h"

#include "Diagnostics/ZombieOverlay.h"
#include "Diagnostics/ZombieStats.h"
#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "Stream/ZombieStreamSender.h"
#include "World/ZombieOptimizeSubsystem.h"
#include "ZombieOptimizeSettings.h"

static FAutoConsoleCommandWithWorldAndArgs GZombieAbandonCommand(TEXT("ZombieOptimize.Abandon"),
	TEXT("Ends this world's Rust objects as a bug in them would, to rehearse the fallback."),
	FConsoleCommandWithWorldAndArgsDelegate::CreateLambda(
		[](const TArray<FString>& Arguments, UWorld* World)
		{
			if (const TSharedPtr<FZombieWorld> ZombieWorld = FZombieWorld::Find(World))
			{
				ZombieWorld->Horde.Manager.Call(&zopt::Manager::abandon);
				ZombieWorld->OnAbandon.Broadcast();
			}
		}),
	ECVF_Cheat);

TSharedPtr<FZombieWorld> FZombieWorld::Find(const UObject* WorldContext)
{
	const UWorld* Found = WorldContext ? WorldContext->GetWorld() : nullptr;
	const UZombieOptimizeSubsystem* Subsystem = Found ? Found->GetSubsystem<UZombieOptimizeSubsystem>() : nullptr;
	return Subsystem ? Subsystem->GetZombieWorld() : TSharedPtr<FZombieWorld>();
}

FZombieWorld::FZombieWorld(UWorld& InWorld)
	: World(InWorld)
	, SettingsText(ReadSettings().Get(TArray<char>()))
	, bIsStreamEnabled(!SettingsText.IsEmpty() && GetDefault<UZombieOptimizeSettings>()->bStreamEnabled)
	, Horde(*this)
{
}

TOptional<TArray<char>> FZombieWorld::ReadSettings()
{
	if (!ZombieBridge::IsLibraryUsable())
	{
		return {};
	}
	const FString Toml = GetDefault<UZombieOptimizeSettings>()->ToToml();
	const FTCHARToUTF8 Utf8(*Toml);
	const TArray<char> Text(reinterpret_cast<const char*>(Utf8.Get()), Utf8.Length());
	if (zopt::check_settings(ZombieBridge::In(Text)) != ZoptStatus_OK)
	{
		UE_LOG(LogZombieOptimize, Error, TEXT("Project Settings > Zombie Optimize were refused, and none of their values is used: %s"),
			*ZombieBridge::GetLastError());
		return {};
	}
	return Text;
}

bool FZombieWorld::ReloadSettings()
{
	const TOptional<TArray<char>> Text = ReadSettings();
	if (Text.IsSet())
	{
		SettingsText = Text.GetValue();
		bIsStreamEnabled = GetDefault<UZombieOptimizeSettings>()->bStreamEnabled;
		Horde.Manager.Call(&zopt::Manager::apply_settings, GetSettings());
		OnSettingsChanged.Broadcast();
	}
	return Text.IsSet();
}

void FZombieWorld::BeginFrame()
{
	if (World.IsNetMode(NM_Client))
	{
		StreamReceiver.Update();
		Horde.BeginProxyFrame(World.GetDeltaSeconds());
	}
}

void FZombieWorld::EndFrame(float DeltaSeconds)
{
	ZOMBIE_PROFILE_SCOPE(Frame);
	const double RealElapsedSeconds = FMath::Max(World.GetRealTimeSeconds() - LastFrameRealSeconds, 0.0);
	LastFrameRealSeconds = World.GetRealTimeSeconds();

	ReportMoves();
	Observers.Collect(World);
	Horde.Update(RealElapsedSeconds);
	OnFrame.Broadcast(DeltaSeconds, RealElapsedSeconds);
	ZombieStats::CountZombies(*this);
	ZombieOverlay::Draw(*this);
}

void FZombieWorld::RunPausedFrame()
{
	if (World.IsNetMode(NM_Client))
	{
		StreamReceiver.Update();
	}
	else
	{
		ReportMoves();
	}
}

void FZombieWorld::ReportMoves()
{
	if (StreamSender)
	{
		StreamSender->BeginFrame();
	}
	const TArray<ZoptActorState>& Moves = Horde.ReadMoves();
	// Backwards, because a graph that finds its net driver gone takes itself off the list.
	for (int32 Index = Replicators.Num() - 1; Index >= 0; --Index)
	{
		Replicators[Index]->TakeZombieMoves(Moves);
	}
}

bool FZombieWorld::IsScheduledByGraph(const AActor& Actor) const
{
	return Replicators.ContainsByPredicate([&Actor](const IZombieReplicator* Replicator) { return Replicator->Schedules(Actor); });
}

void FZombieWorld::MarkChanged(AActor& Actor)
{
	if (Actor.IsNetMode(NM_Client))
	{
		return;
	}
	if (Actor.NetDormancy > DORM_Awake || !IsScheduledByGraph(Actor))
	{
		Actor.ForceNetUpdate();
		return;
	}
	for (IZombieReplicator* Replicator : Replicators)
	{
		Replicator->MarkChanged(Actor);
	}
}

void FZombieWorld::NotifyZombieChanged(const AActor& Actor)
{
	for (IZombieReplicator* Replicator : Replicators)
	{
		Replicator->NotifyZombieChanged(Actor);
	}
}
