#pragma once

#include "StandIn/Reflection.h"
#include "Support/TestSupport.h"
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
		struct FWriter : FStandInArchive
		{
			void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) override { Bytes.Append(static_cast<uint8*>(Data), ByteCount); }
			TArray<uint8> Bytes;
		} Arguments;
		const bool bIsMessage = Function->GetFName() == FName("ClientReceive");
		if (bIsMessage)
		{
			// The epoch and the array's length come before its bytes.
			constexpr int32 Start = sizeof(uint8) + sizeof(int32);
			(*static_cast<FStandInParameters*>(Parameters))(Arguments);
			Epoch = Arguments.Bytes[0];
			LastMessages.Add(Actor, TArray<uint8>(&Arguments.Bytes[Start], Arguments.Bytes.Num() - Start));
		}
		return (bIsMessage && bDropsMessages) || Super::ProcessRemoteFunction(Actor, Function, Parameters, OutParms, Stack, SubObject);
	}

	bool bDropsMessages = false;
	/** Of the last message. */
	uint8 Epoch = 0;
	/** By controller. */
	TMap<const AActor*, TArray<uint8>> LastMessages;
};

/** Delivers one of the relay's calls to a controller, as the other machine would, with bytes of our choosing. */
inline void CallStreamRelay(const AActor& Controller, FName FunctionName, uint8 Epoch, const TArray<uint8>& Bytes)
{
	struct FArguments : FStandInArchive
	{
		void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) override
		{
			FMemory::Memcpy(Data, &Written[Offset], ByteCount);
			Offset += ByteCount;
		}
		TArray<uint8> Written;
		int32 Offset = 0;
	} Arguments;
	const int32 Count = Bytes.Num();
	Arguments.bIsLoading = true;
	Arguments.Written.Add(Epoch);
	Arguments.Written.Append(reinterpret_cast<const uint8*>(&Count), sizeof(Count));
	Arguments.Written.Append(Bytes);
	TArray<UActorComponent*> Components;
	Controller.GetComponents(Components);
	UActorComponent** Relay = Components.FindByPredicate([&](const UActorComponent* Each) { return Each->FindFunction(FunctionName); });
	REQUIRE(Relay);
	EXPECT(FStandInSession::Deliver(**Relay, FunctionName, Arguments));
}
