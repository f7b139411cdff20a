#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdRenderer.h"

class FZombieCrowdKinds;
class FZombieSupervisor;
class UWorld;

/** The records as this machine shows them. A dedicated server never uses it. */
class FZombieCrowdScene
{
public:
	FZombieCrowdScene(UWorld& InWorld, FZombieSupervisor& InSupervisor, const FZombieCrowdKinds& InKinds);
	UE_NONCOPYABLE(FZombieCrowdScene)

	void Hear(const ZoptNotice& Notice) { Notices.Add(Notice); }
	/** Forgets every record, corpses too. */
	void Clear();
	/** Draws each record that has a pose and is not among WithActors, which is in order. */
	void Draw(double ElapsedSeconds, const TArray<ZoptObserver>& Observers, const TArray<ZoptActorState>& Poses,
		const TArray<ZoptHandle>& WithActors);

	/** Returns how many hits it wrote. */
	int32 Cast(const ZoptShot& Shot, TArray<ZoptCrowdHit>& Hits);
	bool IsDrawnByActor(ZoptHandle Record) const;
	int32 CountInstances() const { return Instances.Num(); }

private:
	/** Returns whether there is a view, with the kinds that have arrived. */
	bool PrepareView();
	void TakeNews(const TArray<ZoptHandle>& WithActors);

	UWorld& World;
	const FZombieSupervisor& Supervisor;
	const FZombieCrowdKinds& Kinds;
	TZombieCoreObject<zopt::CrowdView> View;
	bool bHasStarted = false;
	bool bHasReportedFailure = false;
	/** By each kind's number: whether the view has it. */
	TArray<bool> KnownKinds;
	FZombieCrowdRenderer Renderer;

	TArray<ZoptNotice> Notices;
	/** In order. */
	TArray<ZoptHandle> DrawnByActors;
	TArray<ZoptLocation> Eyes;
	TArray<ZoptInstance> Instances;
	TArray<ZoptInstanceBatch> Batches;
};
