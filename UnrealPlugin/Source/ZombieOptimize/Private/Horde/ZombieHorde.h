#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "Horde/ZombieClientExtrapolator.h"
#include "Horde/ZombieEngineState.h"
#include "Horde/ZombieLODApplier.h"
#include "Horde/ZombieRecords.h"

class FZombieHandles;
class FZombieReplicators;
class FZombieSupervisor;
class UWorld;
class UZombieLODComponent;

/** What a zombie has only while it is a corpse. */
struct FZombieCorpse
{
	/** In the world's time. */
	double StillSinceSeconds = 0.0;
	bool bIsSettled = false;
	/** Something of it has changed since the last frame. */
	bool bIsDisturbed = false;
};

/** Who says that a zombie has been teleported since the last frame. */
enum class EZombieTeleport : uint8
{
	None,
	/** It also says so of a crouch, and of pushing a capsule out of another. */
	ByEngine,
	ByGame
};

/** One zombie that is in play. */
struct FZombieHordeMember
{
	/** As last given to the core. */
	ZoptActorState State{};
	/** Likewise. Its actor is null until the manager has been given one. */
	ZoptLeg Leg{};
	/** On a server: the crowd's record that it stands for, if any. Parking it ends that. */
	ZoptHandle Record = ZoptHandle_NULL;
	UZombieLODComponent* Component = nullptr;
	AActor* Actor = nullptr;
	/** The same actor, if it is a character. */
	ACharacter* Character = nullptr;
	/** In the world's time. Until then it has no straight leg. */
	double PushedUntilSeconds = 0.0;
	/** Read only on a server. */
	FZombieEngineState EngineState;
	TOptional<FZombieCorpse> Corpse;
	/** As the manager takes it. */
	float CullDistanceCm = 0.0f;
	/** The last that the manager gave it. One that arrives dead has never had a shadow. */
	ZoptSavings Savings = ZoptSavings_SHADOW;
	EZombieTeleport Teleport = EZombieTeleport::None;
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

	/** The result lasts until a zombie is added, removed, parked or brought back, which any game code may do. */
	FZombieHordeMember* Find(ZoptHandle Handle);
	FZombieHordeMember* Find(const AActor* Actor);
	/** Returns the actor's handle if the manager holds it, and null otherwise. */
	ZoptHandle FindManaged(const AActor* Actor);
	/** All but the parked. */
	TArrayView<const FZombieHordeMember> GetMembers() const { return MakeArrayView(Members.GetData(), UnparkedCount); }
	int32 GetRank(ZoptHandle Handle);

	/** Says from how far away a client can have a zombie. 0 leaves that to the graph's settings. */
	void SetCullDistance(FZombieHordeMember& Member, float CullDistanceCm);
	void NoteTeleport(ZoptHandle Handle, EZombieTeleport Teleport);
	void SetRecord(FZombieHordeMember& Member, ZoptHandle Record);

	/** Reads a zombie between frames, to add it to a core object. */
	static ZoptActorState Introduce(FZombieHordeMember& Member);
	/** Reads a zombie as its record, in the game's time. */
	static ZoptActorState ReadRecord(const FZombieHordeMember& Member);
	/** The world's seconds in each real one. */
	static float ReadGameSpeed(const UWorld& GameWorld);
	/** Reads every zombie once, and returns the states that have changed. */
	const TArray<ZoptActorState>& ReadMoves();
	/** Runs the manager's frame and applies its changes, which runs game code. */
	void Update(double RealElapsedSeconds, const TArray<ZoptObserver>& Observers);
	/** A long movement tick may be due before the next update, and would skip the start of a montage with root motion. */
	void NoteMontageStarted(ZoptHandle Handle);
	/** On a client, call it between receiving and moving. This can run game code. */
	void BeginProxyFrame(float DeltaSeconds);

	TZombieCoreObject<zopt::Manager> Manager;
	FZombieRecords Records;

	/** A zombie became active, or is about to leave the manager because it died, was pooled or ended play. */
	TMulticastDelegate<void(ZoptHandle, bool /* bIsManaged */)> OnManagedChanged;

private:
	static ZoptActorState ReadState(const FZombieHordeMember& Member, float GameSpeed);
	static bool HasTeleported(const FZombieHordeMember& Member);
	/** Returns whether it was teleported to where it is now, and tells clients if the stream will not. */
	static bool TakeTeleport(FZombieHordeMember& Member);
	/** Returns whether anything has changed, and then has the zombie sent. */
	bool ReadEngineState(FZombieHordeMember& Member);
	void SetCorpse(FZombieHordeMember& Member, bool bIsCorpse);
	void UpdateCorpse(FZombieHordeMember& Member, bool bHasChanged);
	/** This moves members. */
	void SetParked(ZoptHandle Handle, bool bIsParked);
	void SwapMembers(int32 First, int32 Second);
	TArrayView<FZombieHordeMember> GetUnparked() { return MakeArrayView(Members.GetData(), UnparkedCount); }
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
	/** The parked come last, and no frame visits them. */
	TArray<FZombieHordeMember> Members;
	int32 UnparkedCount = 0;
	/** For each handle's index, its index among the members, if it has one. */
	TArray<int32> MemberIndices;
	TArray<ZoptActorState> Moves;
	TArray<ZoptLeg> Legs;
	/** On a client, where this frame takes the zombies that are not characters. */
	TArray<TPair<ZoptHandle, FVector>> PlainMoves;
	TArray<ZoptZombieStatus> Changes;
	/** Those whose next movement tick makes up the time that they slept. */
	TArray<ZoptHandle> Woken;
	bool bHasGivenUp = false;
};
