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
	FVector Location;
};

static const ZoptViewer* FindCamera(const TArray<ZoptObserver>& Observers)
{
	const ZoptObserver* Camera =
		Observers.FindByPredicate([](const ZoptObserver& Each) { return Each.kind == ZoptObserverKind_LOCAL_CAMERA; });
	return Camera ? &Camera->view : nullptr;
}

static TArray<FLabelled> KeepNearestInView(TArray<FLabelled> Zombies, const ZoptViewer& Camera)
{
	// 60 degrees to either side, which covers the corners of a usual screen.
	constexpr double ViewCosine = 0.5;
	const FVector Eye = ZombieBridge::ToVector(Camera.position_cm);
	const FVector Direction = ZombieBridge::ToVector(Camera.direction);
	Zombies.RemoveAll([&](const FLabelled& Zombie) { return !(((Zombie.Location - Eye).GetSafeNormal() | Direction) > ViewCosine); });
	Zombies.Sort([&](const FLabelled& A, const FLabelled& B)
		{ return FVector::DistSquared(A.Location, Eye) < FVector::DistSquared(B.Location, Eye); });
	Zombies.SetNum(FMath::Clamp(GMaxLabels, 0, Zombies.Num()));
	return Zombies;
}

static void DrawLabel(const UWorld& Screen, const FLabelled& Zombie, const FString& Text, const FColor& Color)
{
	// A duration of 0 lasts one frame.
	const FVector Overhead(0.0, 0.0, 120.0);
	DrawDebugString(&Screen, Zombie.Location + Overhead, Text, nullptr, Color, 0.0f, true);
}

static void DrawLabels(const UWorld& Source, FZombieHorde& Horde, const UWorld& Screen, const ZoptViewer& Camera)
{
	const TCHAR* const LODNames[] = {TEXT("LOD0"), TEXT("LOD1"), TEXT("LOD2"), TEXT("LOD3"), TEXT("Invisible")};
	const FColor LODColors[] = {
		FColor(255, 80, 80), FColor(255, 190, 60), FColor(120, 220, 120), FColor(100, 180, 255), FColor(190, 190, 190)};
	TArray<FLabelled> Zombies;
	for (const FZombieHordeMember& Member : Horde.GetMembers())
	{
		if (Member.bIsManaged)
		{
			Zombies.Add({Member.State.actor, Member.Actor->GetActorLocation()});
		}
	}

	FString NoGraphCause;
	const FZombieGraphDiagnostics* Graph = FZombieGraphDiagnostics::Find(&Source, NoGraphCause);
	for (const FLabelled& Zombie : KeepNearestInView(MoveTemp(Zombies), Camera))
	{
		ZoptZombieStatus Status{};
		if (!Horde.Manager.Call(&zopt::Manager::status, Zombie.Handle, Status))
		{
			continue;
		}
		const FZombieHordeMember& Member = *Horde.Find(Zombie.Handle);
		FString Text = FString::Printf(TEXT("%s\n%s"), *Member.Actor->GetName(), LODNames[Status.lod]);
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
			Text += FString::Printf(TEXT(", sent %d/s"), Graph->GetSendsPerSecond(Zombie.Handle) + Graph->GetSendsPerSecond(Member.Record));
		}
		DrawLabel(Screen, Zombie, Text, LODColors[Status.lod]);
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
	if (const ZoptViewer* Camera = FindCamera(Observers))
	{
		DrawLabels(ServerHorde ? *LastServer.Get() : World, ServerHorde ? *ServerHorde : Horde, World, *Camera);
	}
}

void DrawRecords(const UWorld& World, const TArray<ZoptActorState>& Poses, const TArray<ZoptObserver>& Observers,
	TFunctionRef<FString(ZoptHandle)> FindName)
{
	const ZoptViewer* Camera = IsOn() ? FindCamera(Observers) : nullptr;
	if (!Camera)
	{
		return;
	}
	TArray<FLabelled> Records;
	for (const ZoptActorState& Pose : Poses)
	{
		if (!FindName(Pose.actor).IsEmpty())
		{
			Records.Add({Pose.actor, ZombieBridge::ToVector(Pose.position_cm)});
		}
	}
	for (const FLabelled& Record : KeepNearestInView(MoveTemp(Records), *Camera))
	{
		DrawLabel(World, Record, FindName(Record.Handle), FColor::White);
	}
}
}

#else

bool ZombieOverlay::IsOn()
{
	return false;
}

void ZombieOverlay::Draw(UWorld& World, FZombieHorde& Horde, const TArray<ZoptObserver>& Observers) {}

void ZombieOverlay::DrawRecords(const UWorld& World, const TArray<ZoptActorState>& Poses, const TArray<ZoptObserver>& Observers,
	TFunctionRef<FString(ZoptHandle)> FindName)
{
}

#endif
