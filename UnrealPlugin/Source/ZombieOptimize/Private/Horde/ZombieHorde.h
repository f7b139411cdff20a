#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Horde/ZombieClientExtrapolator.h"
#include "Horde/ZombieLODApplier.h"

class FZombieHandles;
class FZombieReplicators;
class FZombieSupervisor;
class UWorld;
class UZombieLODComponent;

/** One zombie that is in play. */
struct FZombieHordeMember
{
	/** As last given to the core. */
	ZoptActorState State{};
	/** Likewise. Its actor is null until the manager has been given one. */
	ZoptLeg Leg{};
	UZombieLODComponent* Component = nullptr;
	AActor* Actor = nullptr;
	/** The same actor, if it is a character. */
	ACharacter* Character = nullptr;
	/** In the world's time. Until then it has no straight leg. */
	double PushedUntilSeconds = 0.0;
	uint8 MovementMode = 0;
	/** Whether it is active, and so in the manager. A dead or pooled zombie is not. */
	bool bIsManaged = false;
	bool bIsAttacking = false;
	bool bMovesRarely = false;
	bool bAllowsStreaming = false;
	/** Whoever shows it moves it on in real time, and not in the game's. Its transport sets this. */
	bool bHasRealTimeVelocity = false;
	/** Tells the LOD's own change of its update frequency from one that the game made. */
	bool bIsApplyingLOD = false;
	uint8 GameBits = 0;
	/** The core was given a state between frames, so the next must go even if it equals the last. */
	bool bMustReport = false;
	FZombieClientExtrapolator Extrapolator;
	FZombieLODApplier Applier;
};

/** A world's zombies: reads them for the core's manager, and applies what it decides. */
class FZombieHorde
{
public:
	FZombieHorde(UWorld& InWorld, FZombieSupervisor& Supervisor, FZombieHandles& InHandles, FZombieReplicators& InReplicators);

	/** Returns the zombie's handle, or null if it cannot join. Call Refresh next. */
	ZoptHandle Add(UZombieLODComponent& Component);
	void Remove(ZoptHandle Handle);
	/** Takes up a change of the component's flags or activity. */
	void Refresh(ZoptHandle Handle);

	/** The result lasts until a zombie is added or removed, which any game code may do. */
	FZombieHordeMember* Find(ZoptHandle Handle);
	FZombieHordeMember* Find(const AActor* Actor);
	/** Returns the actor's handle if the manager holds it, and null otherwise. */
	ZoptHandle FindManaged(const AActor* Actor);
	const TArray<FZombieHordeMember>& GetMembers() const { return Members; }
	int32 GetRank(ZoptHandle Handle);

	/** Reads a zombie between frames, to add it to a core object. */
	static ZoptActorState Introduce(FZombieHordeMember& Member);
	/** Reads every zombie once, and returns the states that have changed. */
	const TArray<ZoptActorState>& ReadMoves();
	/** Runs the manager's frame and applies its changes, which runs game code. */
	void Update(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers);
	/** A long movement tick may be due before the next update, and would skip the start of a montage with root motion. */
	void NoteMontageStarted(ZoptHandle Handle);
	/** On a client, call it between receiving and moving. This can run game code. */
	void BeginProxyFrame(float DeltaSeconds);

	TZombieCoreObject<zopt::Manager> Manager;

	/** A zombie became active, or is about to leave the manager because it died, was pooled or ended play. */
	TMulticastDelegate<void(ZoptHandle, bool /* bIsManaged */)> OnManagedChanged;

private:
	/** The world's seconds in each real one. */
	static float ReadGameSpeed(const UWorld& GameWorld);
	static ZoptActorState ReadState(const FZombieHordeMember& Member, float GameSpeed);
	static uint8 ReadMovementMode(const FZombieHordeMember& Member);
	void ReadLeg(FZombieHordeMember& Member);
	/** Starts a zombie that has been moving rarely on its moves in every frame. This can run game code. */
	void Wake(FZombieHordeMember& Member, float OldIntervalSeconds);
	void StopManaging(ZoptHandle Handle);
	void PassRatesOn();
	void Apply(const ZoptZombieStatus& Status);
	void GiveUp();

	UWorld& World;
	FZombieHandles& Handles;
	FZombieReplicators& Replicators;
	TArray<FZombieHordeMember> Members;
	/** For each handle's index, its index among the members, if it has one. */
	TArray<int32> MemberIndices;
	TArray<ZoptActorState> Moves;
	TArray<ZoptLeg> Legs;
	TArray<ZoptZombieStatus> Changes;
	/** Those whose next movement tick makes up the time that they slept. */
	TArray<ZoptHandle> Woken;
	bool bHasGivenUp = false;
};
