#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "UObject/ObjectKey.h"
#include "ZombieCrowdTag.generated.h"

class FZombieCrowdClaims;
class UWorld;

/** An actor's word that it stands for a record. */
USTRUCT()
struct FZombieCrowdClaim
{
	GENERATED_BODY()

	/** It is null while the actor stands for none. */
	UPROPERTY()
	uint64 Record = 0;

	/** Counts a world's promotions. Of two actors that claim one record, the later is right. */
	UPROPERTY()
	uint32 Serial = 0;
};

/** Tells every machine which record its owner stands for. The server adds one to each actor of the crowd's pool. */
UCLASS()
class UZombieCrowdTag : public UActorComponent
{
	GENERATED_BODY()

public:
	UZombieCrowdTag(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());

	/** On the server. It has the actor sent. */
	static void SetClaim(AActor& Actor, const FZombieCrowdClaim& NewClaim);
	const FZombieCrowdClaim& GetClaim() const { return Claim; }
	/** It is false for the claim that a client's copy brought from the last map. */
	bool HasClaimHere() const { return Claim.Record != 0 && Claim.Record != ForeignRecord; }

	/** On a client: the record has died or was removed, and the actor's own channel will say what becomes of that. */
	void NoteEnd() { EndedRecord = Claim.Record; }
	bool HasEnded() const { return Claim.Record == EndedRecord; }

	/** On a client: brings the actor into line with its claim, or hides it and lets things through it while that is overruled.
	 * This can run game code. */
	void Follow(bool bIsOverruled);

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

private:
	void SetAside(bool bIsOverruled);

	UPROPERTY(Replicated)
	FZombieCrowdClaim Claim;

	TSharedPtr<FZombieCrowdClaims> Claims;
	TObjectKey<UWorld> RegisteredWorld;
	uint64 ForeignRecord = 0;
	uint64 EndedRecord = 0;
	/** On a client: what this has switched off. */
	bool bHasHiddenActor = false;
	bool bHasStoppedCollision = false;
};
