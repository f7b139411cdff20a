#pragma once

#include "Engine/Channel.h"
#include "Templates/PimplPtr.h"
#include "ActorChannel.generated.h"

class AActor;
struct FStandInChannelState;

enum class ESetChannelActorFlags : uint32
{
	None = 0
};

UCLASS()
class UActorChannel : public UChannel
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TObjectPtr<AActor> Actor;
	double RelevantTime = 0;
	double LastUpdateTime = 0;
	uint32 SpawnAcked : 1 = false;

	AActor* GetActor() const { return Actor; }
	void SetChannelActor(AActor* InActor, ESetChannelActorFlags Flags);
	int64 ReplicateActor();
	virtual int64 Close(EChannelCloseReason Reason);
	virtual void StartBecomingDormant() { bPendingDormancy = true; }

private:
	TPimplPtr<FStandInChannelState> StandIn;
};
