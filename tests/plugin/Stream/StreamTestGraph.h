#pragma once

#include "StandIn/Reflection.h"
#include "ZombieReplicationGraph.h"
#include "StreamTestGraph.generated.h"

/** Sees the stream's messages go by and loses them on request, but leaves the actors' channels alone. */
UCLASS(Transient)
class UStreamTestGraph : public UZombieReplicationGraph
{
	GENERATED_BODY()

public:
	static FString AsSetting() { return TEXT("ReplicationGraphClass=") + StaticClass()->GetPathName(); }

	bool ProcessRemoteFunction(
		AActor* Actor, UFunction* Function, void* Parameters, FOutParmRec* OutParms, FFrame* Stack, UObject* SubObject) override
	{
		struct FFirstByte : FStandInArchive
		{
			void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) override { Value = Value.Get(*static_cast<uint8*>(Data)); }
			TOptional<uint8> Value;
		} FirstByte;
		const bool bIsMessage = Function->GetFName() == FName("ClientReceive");
		if (bIsMessage)
		{
			(*static_cast<FStandInParameters*>(Parameters))(FirstByte);
			Epoch = FirstByte.Value.GetValue();
		}
		return (bIsMessage && bDropsMessages) || Super::ProcessRemoteFunction(Actor, Function, Parameters, OutParms, Stack, SubObject);
	}

	bool bDropsMessages = false;
	/** Of the last message. */
	uint8 Epoch = 0;
};
