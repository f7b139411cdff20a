#pragma once

#include "CoreMinimal.h"
#include "Crowd/ZombieCrowdClaims.h"
#include "Crowd/ZombieCrowdKinds.h"
#include "Crowd/ZombieCrowdRoster.h"
#include "Crowd/ZombieCrowdScene.h"
#include "Crowd/ZombieCrowdServer.h"
#include "Crowd/ZombieCrowdTypes.h"

class APlayerController;
class FZombieStream;

/** Builds one world's crowd, runs its frames, and answers for it on a server or a client. It costs nothing until a record spawns. */
class FZombieCrowd
{
public:
	FZombieCrowd(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& Handles, FZombieHorde& InHorde, FZombieStream& InStream);
	UE_NONCOPYABLE(FZombieCrowd)

	/** On a client, call it between receiving and the stream's moves. */
	void BeginClientFrame();
	/** Draws the records, and tells the game who came and went. Call it once the manager has hidden or shown actors' meshes. */
	void EndFrame(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers);

	const FZombieRecordSet& GetLiving() const { return Roster.GetLiving(); }
	UZombieCrowdKind* FindKind(ZoptHandle Record) const;
	AActor* FindActor(ZoptHandle Record) const;
	int32 CountActors() const;
	void Move(const TArray<FZombieCrowdPose>& Poses);
	void GetPoses(TArray<FZombieCrowdPose>& OutPoses);
	/** Finds at most so many. The result lasts until the next call. */
	const TArray<FZombieCrowdHit>& Cast(const ZoptShot& Shot, const APlayerController* AsSeenBy, int32 MostHits);

	template <typename Visitor>
	void VisitParts(Visitor Visit)
	{
		Visit(*this);
		Visit(Kinds);
		Visit(Claims);
	}

	FZombieCrowdServer& GetServer() { return Server; }

private:
	bool IsClient() const;
	void Hear(const ZoptNotice& Notice);
	/** On a client: takes the stream's notices, or forgets every record if they are no longer this world's. */
	void Listen();
	/** In real time. On a client they include zombies that are no records. */
	const TArray<ZoptActorState>& GetShownStates() const;

	UWorld& World;
	FZombieHorde& Horde;
	FZombieStream& Stream;
	FZombieCrowdKinds Kinds;
	FZombieCrowdClaims Claims;
	FZombieCrowdRoster Roster;
	FZombieCrowdScene Scene;
	FZombieCrowdServer Server;

	/** Set from the first kind on. */
	bool bIsInUse = false;
	/** On a client: which of the receiver's decoders the roster's records came from. */
	TOptional<uint32> ListenedDecoder;
	TArray<ZoptHandle> WithActors;
	TArray<ZoptActorState> States;
	TArray<ZoptCrowdHit> CoreHits;
	TArray<FZombieCrowdHit> Hits;
};
