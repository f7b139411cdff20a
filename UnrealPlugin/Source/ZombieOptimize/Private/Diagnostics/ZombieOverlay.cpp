#include "Diagnostics/ZombieOverlay.h"

#include "Bridge/ZombieConversions.h"
#include "Diagnostics/ZombieGraphDiagnostics.h"
#include "DrawDebugHelpers.h"
#include "Engine/World.h"
#include "HAL/IConsoleManager.h"
#include "Horde/ZombieHorde.h"
#include "World/ZombiePerWorld.h"

#if ENABLE_DRAW_DEBUG

namespace ZombieOverlay
{
static int32 GMode = 0;
static FAutoConsoleVariableRef GModeVariable(TEXT("ZombieOptimize.Overlay"), GMode,
	TEXT("Labels zombies with their LOD, rank and rate. 0: off. 1: this world's. 2: the server's, if it runs in this process."),
	ECVF_Cheat);

static int32 GMaxLabels = 64;
static FAutoConsoleVariableRef GMaxLabelsVariable(
	TEXT("ZombieOptimize.Overlay.MaxLabels"), GMaxLabels, TEXT("How many of the nearest zombies in view are labelled."), ECVF_Cheat);

struct FLabelled
{
	ZoptHandle Handle;
	const AActor* Actor;
	double DistanceSquared;
};

static TArray<FLabelled> FindNearestInView(const FZombieHorde& Horde, const ZoptViewer& Camera)
{
	// 60 degrees to either side, which covers the corners of a usual screen.
	constexpr double ViewCosine = 0.5;
	const FVector Location = ZombieBridge::ToVector(Camera.position_cm);
	const FVector Direction = ZombieBridge::ToVector(Camera.direction);
	TArray<FLabelled> Found;
	for (const FZombieHordeMember& Member : Horde.GetMembers())
	{
		const FVector Offset = Member.Actor->GetActorLocation() - Location;
		if (Member.bIsManaged && (Offset.GetSafeNormal() | Direction) > ViewCosine)
		{
			Found.Add({Member.State.actor, Member.Actor, Offset.SizeSquared()});
		}
	}
	Found.Sort([](const FLabelled& A, const FLabelled& B) { return A.DistanceSquared < B.DistanceSquared; });
	Found.SetNum(FMath::Clamp(GMaxLabels, 0, Found.Num()));
	return Found;
}

static void DrawLabels(const UWorld& Source, FZombieHorde& Horde, const UWorld& Screen, const ZoptViewer& Camera)
{
	const TCHAR* const LODNames[] = {TEXT("LOD0"), TEXT("LOD1"), TEXT("LOD2"), TEXT("LOD3"), TEXT("Invisible")};
	const FColor LODColors[] = {
		FColor(255, 80, 80), FColor(255, 190, 60), FColor(120, 220, 120), FColor(100, 180, 255), FColor(190, 190, 190)};
	const FVector Overhead(0.0, 0.0, 120.0);

	FString NoGraphCause;
	const FZombieGraphDiagnostics* Graph = FZombieGraphDiagnostics::Find(&Source, NoGraphCause);
	for (const FLabelled& Zombie : FindNearestInView(Horde, Camera))
	{
		ZoptZombieStatus Status{};
		if (!Horde.Manager.Call(&zopt::Manager::status, Zombie.Handle, Status))
		{
			continue;
		}
		FString Text = FString::Printf(TEXT("%s\n%s"), *Zombie.Actor->GetName(), LODNames[Status.lod]);
		if (Status.rank != ZoptRank_NONE)
		{
			Text += FString::Printf(TEXT(" #%u"), Status.rank);
		}
		// A client has a grade of its own, but only the server's sets a rate.
		if (!Source.IsNetMode(NM_Client))
		{
			Text += Status.rate_hz > 0.0f ? FString::Printf(TEXT(" %g Hz"), static_cast<double>(Status.rate_hz))
										  : FString(TEXT(" every frame"));
		}
		if (Graph)
		{
			Text += FString::Printf(TEXT(", sent %d/s"), Graph->GetSendsPerSecond(Zombie.Handle));
		}
		// A duration of 0 lasts one frame.
		DrawDebugString(&Screen, Zombie.Actor->GetActorLocation() + Overhead, Text, nullptr, LODColors[Status.lod], 0.0f, true);
	}
}

bool IsOn()
{
	return GMode > 0;
}

void Draw(UWorld& World, FZombieHorde& Horde, const TArray<ZoptObserver>& Observers)
{
	// Playing as a client in the editor, the server has no screen of its own.
	static TWeakObjectPtr<UWorld> LastServer;
	if (!IsOn())
	{
		return;
	}
	const bool bIsClient = World.IsNetMode(NM_Client);
	if (!bIsClient)
	{
		LastServer = &World;
	}
	const TSharedPtr<FZombieHorde> ServerHorde = TZombiePerWorld<FZombieHorde>::Find(bIsClient && GMode >= 2 ? LastServer.Get() : nullptr);
	if (const ZoptObserver* Camera =
			Observers.FindByPredicate([](const ZoptObserver& Each) { return Each.kind == ZoptObserverKind_LOCAL_CAMERA; }))
	{
		DrawLabels(ServerHorde ? *LastServer.Get() : World, ServerHorde ? *ServerHorde : Horde, World, Camera->view);
	}
}
}

#else

bool ZombieOverlay::IsOn()
{
	return false;
}

void ZombieOverlay::Draw(UWorld& World, FZombieHorde& Horde, const TArray<ZoptObserver>& Observers) {}

#endif
