#pragma once

#include "CoreMinimal.h"

/** A multicast's arguments are written once for all connections, and kept until they are cleared. */
class FRepLayout
{
public:
	void ClearSharedSerializationForRPC() { StandInSharedCall.Reset(); }

private:
	struct FStandInArguments
	{
		TArray<uint8> Bytes;
		int32 Bits = 0;
	};
	TOptional<FStandInArguments> StandInSharedCall;
};
