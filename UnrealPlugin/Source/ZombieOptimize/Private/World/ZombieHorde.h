#pragma once

#include "Core/ZombieBridge.h"
#include "LOD/ZombieLODApplier.h"
#include "LOD/ZombieProxy.h"

class FZombieWorld;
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
	uint8 MovementMode = 0;
	/** Whether it is active, and so in the manager. A dead or pooled zombie is not. */
	bool bIsManaged = false;
	bool bIsAttacking = false;
	bool bMovesRarely = false;
	bool bAllowsStreaming = false;
	/** On the server: the stream has turned its movement replication off. */
	bool bIsStreamed = false;
	uint8 GameBits = 0;
	/** The core was given a state between frames, so the next must go even if it equals the last. */
	bool bMustReport = false;
	FZombieProxy Proxy;
	FZombieLODApplier Applier;
};

/** A world's zombies: reads them for the core's manager, and applies what it decides. */
class FZombieHorde
{
public:
	explicit FZombieHorde(FZombieWorld& InWorld);

	/** Returns the zombie's handle, or null if it cannot join. Call Refresh next. */
	ZoptHandle Add(UZombieLODComponent& Component);
	void Remove(ZoptHandle Handle);
	/** Takes up a change of the component's flags or activity. */
	void Refresh(ZoptHandle Handle);

	/** The result lasts until a zombie is added or removed, which any game code may do. */
	FZombieHordeMember* Find(ZoptHandle Handle);
	const TArray<FZombieHordeMember>& GetMembers() const { return Members; }
	int32 GetRank(ZoptHandle Handle);

	/** Reads a zombie between frames, to add it to a core object. */
	static ZoptActorState Introduce(FZombieHordeMember& Member);
	/** Reads every zombie once, and returns the states that have changed. */
	const TArray<ZoptActorState>& ReadMoves();
	/** Runs the manager's frame and applies its changes, which runs game code. */
	void Update(double RealElapsedSeconds);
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
	void Apply(const ZoptZombieStatus& Status);
	void GiveUp();

	FZombieWorld& World;
	TArray<FZombieHordeMember> Members;
	/** For each handle's index, its place among the members, if it has one. */
	TArray<int32> Places;
	TArray<ZoptActorState> Moves;
	TArray<ZoptLeg> Legs;
	TArray<ZoptZombieStatus> Changes;
	/** Those whose next movement tick makes up the time that they slept. */
	TArray<ZoptHandle> Woken;
	bool bHasGivenUp = false;
};
