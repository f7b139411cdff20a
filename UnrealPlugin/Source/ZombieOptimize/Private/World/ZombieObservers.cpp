#include "World/ZombieObservers.h"

#include "Bridge/ZombieConversions.h"
#include "Engine/NetConnection.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "World/ZombieViewRelay.h"

ZoptViewer FZombieObservers::MakeViewer(const FVector& Location, const FVector& Direction, const APlayerController* Controller)
{
	constexpr float UsualFovDegrees = 90.0f;
	const float FovDegrees = Controller ? UZombieViewRelay::FindFovDegrees(*Controller) : 0.0f;
	ZoptViewer Viewer{};
	ZombieBridge::Write(Location, Viewer.position_cm);
	ZombieBridge::Write(Direction.ContainsNaN() ? FVector::ZeroVector : Direction, Viewer.direction);
	Viewer.fov_degrees = FovDegrees > 0.0f ? FovDegrees : UsualFovDegrees;
	return Viewer;
}

void FZombieObservers::Collect(const UWorld& World)
{
	Observers.Reset();
	for (FConstPlayerControllerIterator It = World.GetPlayerControllerIterator(); It; ++It)
	{
		// The spectator that records a replay stands nowhere in particular.
		APlayerController* Controller = It->Get();
		if (Controller && !(Controller->NetConnection && Controller->NetConnection->IsReplay()))
		{
			UZombieViewRelay::Update(*Controller);
			AddPlayer(*Controller);
		}
	}
	Anchors.RemoveAll([](const TWeakObjectPtr<AActor>& Anchor) { return !Anchor.IsValid(); });
	for (const TWeakObjectPtr<AActor>& Anchor : Anchors)
	{
		AddPoint(Anchor->GetActorLocation(), ZoptObserverKind_ANCHOR);
	}
}

void FZombieObservers::AddPlayer(const APlayerController& Controller)
{
	const bool bIsLocal = Controller.IsLocalController();
	FVector ViewLocation = FVector::ZeroVector;
	FRotator ViewRotation = FRotator::ZeroRotator;
	Controller.GetPlayerViewPoint(ViewLocation, ViewRotation);
	const ZoptObserverKind CameraKind = bIsLocal ? ZoptObserverKind_LOCAL_CAMERA : ZoptObserverKind_REMOTE_CAMERA;
	Observers.Add({MakeViewer(ViewLocation, ViewRotation.Vector(), &Controller), CameraKind});

	const ZoptObserverKind BodyKind = bIsLocal ? ZoptObserverKind_LOCAL_PLAYER : ZoptObserverKind_ANCHOR;
	const AActor* Pawn = Controller.GetPawn();
	const AActor* ViewTarget = Controller.GetViewTarget();
	if (Pawn)
	{
		AddPoint(Pawn->GetActorLocation(), BodyKind);
	}
	if (!Pawn || ViewTarget != Pawn)
	{
		// A free spectator's view target is its controller, which the server does not move.
		AddPoint(ViewTarget && ViewTarget != &Controller ? ViewTarget->GetActorLocation() : ViewLocation, BodyKind);
	}
}

void FZombieObservers::AddPoint(const FVector& Location, ZoptObserverKind Kind)
{
	Observers.Add({MakeViewer(Location, FVector::ZeroVector, nullptr), Kind});
}
