#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "UObject/ObjectKey.h"
#include "ZombieStreamTag.generated.h"

class FZombieStream;
class UZombieLODComponent;
struct FZombieHordeMember;

/** One stay of a zombie in the stream. */
USTRUCT()
struct FZombieStreamTicket
{
	GENERATED_BODY()

	/** The server's handle, which is null while the engine replicates the zombie's movement. */
	UPROPERTY()
	uint64 Handle = 0;

	/** The stream's time when the stay began. It wraps, so it is cleared once it is old. */
	UPROPERTY()
	uint32 StartedAt = 0;
};

/** Tells clients which of the stream's zombies its owner is. The server adds one to a zombie when it first needs one. */
UCLASS()
class UZombieStreamTag : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieStreamTag(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	static UZombieStreamTag& FindOrAdd(AActor& Zombie);

	bool IsStreamed() const { return Ticket.Handle != 0; }
	uint64 GetHandle() const { return Ticket.Handle; }

	/** On the server: holds back the engine's movement properties. The actor's Replicate Movement stays the game's. */
	void Start(uint64 Handle, uint32 StreamTime);
	/** On the server: lets them go again. */
	void Stop();
	/** On the server: replicates the game's bits, unless the stream does. Returns whether there is something new to send. */
	bool UpdateGameBits();

	/** On a client: has the stream move this actor, though another has come with the same handle since. */
	void KeepWatching();
	/** On a client: hands the game its bits. */
	void ShowGameBits(uint8 Bits);
	/** On a client: says whether the server has the zombie attacking. */
	void ShowAttacking(bool bIsAttacking);

	/** The result lasts until game code runs. */
	FZombieHordeMember* FindZombie() const;

	virtual void PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker) override;

	/** On a client: the stream has stopped a movement component that was ticking. */
	bool bHasStoppedMovementTick = false;
	/** On a client: there has been news of this stay. */
	bool bIsShown = false;
	/** On a client: the world's time when the stream last moved the actor. */
	double MovedAtSeconds = 0.0;

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

private:
	UFUNCTION()
	void OnRep_Ticket();
	UFUNCTION()
	void OnRep_GameBits();

	void StopWatching();
	void HoldBackMovement();

	UPROPERTY(ReplicatedUsing = OnRep_Ticket)
	FZombieStreamTicket Ticket;

	/** The stream's time when this client was sent the spawn. Anything older is from an earlier stay. */
	UPROPERTY(Replicated)
	uint32 EnteredAt = 0;

	UPROPERTY(ReplicatedUsing = OnRep_GameBits)
	uint8 GameBits = 0;

	TSharedPtr<FZombieStream> Stream;
	TWeakObjectPtr<UZombieLODComponent> LOD;
	double StartedSeconds = 0.0;
	/** Clients were last told that its root simulates physics, and only the engine's movement can end that. */
	bool bOwesEndOfPhysics = false;
	/** On a client: the ticket's handle, and the world that it came in. */
	uint64 WatchedHandle = 0;
	TObjectKey<UWorld> WatchedWorld;
};
