#pragma once

#include "UObject/CoreNet.h"
#include "Channel.generated.h"

class UNetConnection;

enum class EChannelCreateFlags : uint32
{
	OpenedLocally = 2
};

UCLASS(Abstract)
class UChannel : public UObject
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TObjectPtr<UNetConnection> Connection;
	uint32 OpenAcked : 1 = false;
	uint32 Closing : 1 = false;
	uint32 Dormant : 1 = false;
	uint32 bPendingDormancy : 1 = false;
	int32 NumOutRec = 0;
};
