#pragma once

#include "Engine/EngineTypes.h"
#include "Stats/Stats.h"
#include "WorldSubsystem.generated.h"

class FSubsystemCollectionBase;

UCLASS(Abstract)
class USubsystem : public UObject
{
	GENERATED_BODY()

public:
	USubsystem() {}
	virtual bool ShouldCreateSubsystem(UObject* Outer) const { return true; }
	virtual void Initialize(FSubsystemCollectionBase& Collection) {}
	virtual void Deinitialize() {}
};

UCLASS(Abstract)
class UWorldSubsystem : public USubsystem
{
	GENERATED_BODY()

public:
	UWorld* GetWorld() const final { return Super::GetWorld(); }
	UWorld& GetWorldRef() const { return *GetWorld(); }
	bool ShouldCreateSubsystem(UObject* Outer) const override;
	virtual void PostInitialize() {}
	virtual void OnWorldBeginPlay(UWorld& InWorld) {}

protected:
	virtual bool DoesSupportWorldType(const EWorldType::Type WorldType) const
	{
		return WorldType == EWorldType::Game || WorldType == EWorldType::Editor || WorldType == EWorldType::PIE;
	}
};

UCLASS(Abstract)
class UTickableWorldSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	void Initialize(FSubsystemCollectionBase& Collection) override { bInitialized = true; }
	void Deinitialize() override { bInitialized = false; }
	bool IsInitialized() const { return bInitialized; }
	virtual bool IsTickable() const { return true; }
	virtual void Tick(float DeltaTime) {}
	virtual TStatId GetStatId() const PURE_VIRTUAL(UTickableWorldSubsystem::GetStatId, return TStatId(););

private:
	bool bInitialized = false;
};
