#pragma once

#include "Engine/Level.h"
#include "StandIn/Reflection.h"
#include "TimerManager.h"
#include "UObject/Package.h"

class IModuleInterface;
class FAutomationTestBase;

/** What the process has logged since the current test began. */
struct FStandInDiagnostics
{
	/** Hold one to use the lines, since any thread may log. */
	struct FLock
	{
		FLock();
		~FLock();
	};
	TArray<FString> Lines;
	TArray<FString> UnclaimedEnsures;
	bool bEchoes = false;
	static FStandInDiagnostics& Get();
};

/** Writes values to bytes. Over the network, objects are written as ids that each world resolves for itself. */
struct FStandInWriter : FStandInArchive
{
	explicit FStandInWriter(TArray<uint8>& InBytes)
		: Bytes(InBytes)
	{
	}
	void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) override
	{
		Bytes.Append(static_cast<uint8*>(Data), ByteCount);
		Bits += WireBits;
	}
	void VisitObject(UObject*& Object, bool bKeepsAlive) override;
	TArray<uint8>& Bytes;
	int32 Bits = 0;
};

struct FStandInReader : FStandInArchive
{
	FStandInReader(const uint8* InNext, UWorld* InWorld)
		: Next(InNext)
		, World(InWorld)
	{
		bIsLoading = true;
	}
	void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) override
	{
		FMemory::Memcpy(Data, std::exchange(Next, Next + ByteCount), ByteCount);
	}
	void VisitObject(UObject*& Object, bool bKeepsAlive) override;
	const uint8* Next;
	UWorld* World;
	bool bMissedObject = false;
};

template <class T>
void StandInShuffle(TArray<T>& Items)
{
	for (int32 Index = Items.Num() - 1; Index > 0; --Index)
	{
		Swap(Items[Index], Items[FMath::RandRange(0, Index)]);
	}
}

namespace StandIn
{
TArray<IModuleInterface* (*)()>& ModuleFactories();
TArray<FAutomationTestBase*>& AutomationTests();
void ResetConsoleVariables();
void ResetFiles();
void ResetInstruments();
void ResetThreads();
void TickFakeThreads();

void RegisterClasses();
void CollectGarbage();
int32 CountObjects();
/** Destroys an object and builds it again at the same address. */
void Reconstruct(UObject* Object);
void DeclareBlueprint(const FString& Path, UClass* Parent, TFunction<void(UObject&)> SetDefaults);

void AddConfig(const FString& IniText);
void ApplyConfig(UObject* Object);
void ResetConfig();

uint64 NextNetId();
}
