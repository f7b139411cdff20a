#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

class AActor;
class USceneComponent;

/** On a server with a screen: starts a new actor's mesh at its instance's height, and brings it onto its capsule. */
class FZombieCrowdEasing
{
public:
	/** The instance stood so far above the actor. */
	void Start(const AActor& Actor, double AboveCm);
	/** Puts its mesh in place at once. */
	void Finish(const AActor& Actor);
	void Update(double ElapsedSeconds);

private:
	struct FEase
	{
		TWeakObjectPtr<USceneComponent> Mesh;
		/** Both are relative to its parent. */
		FVector Home;
		FVector Offset;
		/** From 1 to 0. */
		double Share = 1.0;
	};

	/** Returns whether there is more to do. */
	static bool Advance(FEase& Ease, double Step);

	TArray<FEase> Eases;
	TArray<FEase> Scratch;
};
