#pragma once

#include "Support/TestProp.h"
#include "Support/TestSupport.h"
#include "ZombieReplicationGraph.h"

/** A server with the graph switched on, and two players a kilometre apart who have begun play. */
struct FGraphScene
{
	static constexpr double FarCm = 100000;

	explicit FGraphScene(const FString& Settings = {}, const FStandInSessionSettings& SessionSettings = {})
		: Session((Configure(TEXT("bEnableReplicationGraph=True\n") + Settings), SessionSettings))
		, Near(Session.Join())
		, Far(Session.Join({.Location = {FarCm, 0, 0}}))
	{
		Session.Tick(10);
	}

	UZombieReplicationGraphNode& Node() const { return UZombieReplicationGraph::Find(Session.GetWorld())->GetZombieNode(); }
	ATestProp* Prop(double XCm = 1000) { return Session.Spawn<ATestProp>({XCm, 0, 0}); }
	ATestZombie* Zombie(double XCm = 1000, double YCm = 0) { return Session.Spawn<ATestZombie>({XCm, YCm, 0}); }

	/** Ticks, and returns who then has the actor: "near", "far", "both" or "nobody". */
	FString Holders(const AActor* Actor, int32 Frames = 2)
	{
		Session.Tick(Frames);
		return Near.Find(Actor) ? (Far.Find(Actor) ? "both" : "near") : (Far.Find(Actor) ? "far" : "nobody");
	}

	/** Ticks, and returns how often the near client was sent the actor. */
	int64 CountSends(const AActor* Actor, int32 Frames)
	{
		const int64 Before = Near.GetTraffic(Actor).Sends;
		Session.Tick(Frames);
		return Near.GetTraffic(Actor).Sends - Before;
	}

	FStandInSession Session;
	FStandInClient& Near;
	FStandInClient& Far;
};
