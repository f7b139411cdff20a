#pragma once

#include "Bridge/ZombieBridge.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class APlayerController;
class UWorld;

/** Lists what zombies are measured against: players, their cameras, and the game's anchors. */
class FZombieObservers
{
public:
	/** The controller gives the field of view, and may be null. */
	static ZoptViewer MakeViewer(const FVector& Location, const FVector& Direction, const APlayerController* Controller);

	void Collect(const UWorld& World);
	const TArray<ZoptObserver>& Get() const { return Observers; }

	TArray<TWeakObjectPtr<AActor>> Anchors;

private:
	void AddPlayer(const APlayerController& Controller);
	void AddPoint(const FVector& Location, ZoptObserverKind Kind);

	TArray<ZoptObserver> Observers;
};
