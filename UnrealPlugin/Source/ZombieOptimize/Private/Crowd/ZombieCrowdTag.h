#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "Engine/NetSerialization.h"
#include "ZombieCrowdTag.generated.h"

class FZombieCrowdClaims;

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

	/** Where the record got the actor. */
	UPROPERTY()
	FVector_NetQuantize Location = FVector::ZeroVector;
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

	/** On a client: brings the actor into line with its claim, or hides it while that is overruled. This can run game code. */
	void Follow(bool bIsOverruled);

protected:
	virtual void OnRegister() override;
	virtual void OnUnregister() override;

private:
	UPROPERTY(Replicated)
	FZombieCrowdClaim Claim;

	TSharedPtr<FZombieCrowdClaims> Claims;
	/** On a client: that of the last claim that was followed, and whether this has hidden the actor. */
	TOptional<uint32> FollowedSerial;
	bool bHasHiddenActor = false;
};
