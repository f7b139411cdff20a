#pragma once

#include "Engine/EngineBaseTypes.h"
#include "Engine/EngineTypes.h"
#include "ActorComponent.generated.h"

class IRepChangedPropertyTracker;

UCLASS(Abstract)
class UActorComponent : public UObject
{
	GENERATED_BODY()

public:
	UActorComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	FActorComponentTickFunction PrimaryComponentTick;
	TArray<FName> ComponentTags;
	uint8 bAutoActivate : 1 = false;
	uint8 bWantsInitializeComponent : 1 = false;

	AActor* GetOwner() const { return OwnerPrivate; }
	template <class T>
	T* GetOwner() const
	{
		return Cast<T>((UObject*)OwnerPrivate);
	}
	UWorld* GetWorld() const final;
	ENetRole GetOwnerRole() const;
	ENetMode GetNetMode() const;
	bool IsNetMode(ENetMode Mode) const { return GetNetMode() == Mode; }
	bool HasBegunPlay() const { return bHasBegunPlay; }
	bool IsRegistered() const { return bRegistered; }
	bool IsActive() const { return bIsActive; }
	bool GetIsReplicated() const { return bReplicates; }
	void SetIsReplicated(bool bShouldReplicate) { bReplicates = bShouldReplicate; }
	bool CanEverAffectNavigation() const { return bCanEverAffectNavigation; }
	void SetCanEverAffectNavigation(bool bRelevant) { bCanEverAffectNavigation = bRelevant; }
	void RegisterComponent();
	void UnregisterComponent();
	void SetComponentTickInterval(float TickInterval) { PrimaryComponentTick.TickInterval = TickInterval; }
	void SetComponentTickIntervalAndCooldown(float TickInterval);
	float GetComponentTickInterval() const { return PrimaryComponentTick.TickInterval; }
	virtual void SetComponentTickEnabled(bool bEnabled)
	{
		PrimaryComponentTick.SetTickFunctionEnable(bEnabled && PrimaryComponentTick.bCanEverTick);
	}
	virtual bool IsComponentTickEnabled() const { return PrimaryComponentTick.IsTickFunctionEnabled(); }
	virtual void InitializeComponent() { bHasBeenInitialized = true; }
	virtual void UninitializeComponent() { bHasBeenInitialized = false; }
	virtual void BeginPlay() { bHasBegunPlay = true; }
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) { bHasBegunPlay = false; }
	virtual void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) {}
	virtual void Activate(bool bReset = false)
	{
		bIsActive = true;
		SetComponentTickEnabled(true);
	}
	virtual void Deactivate()
	{
		bIsActive = false;
		SetComponentTickEnabled(false);
	}
	virtual void DestroyComponent(bool bPromoteChildren = false);
	virtual void PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker) {}
	void PostInitProperties() override;

protected:
	virtual void OnRegister();
	virtual void OnUnregister() {}
	void SetIsReplicatedByDefault(const bool bNewReplicates) { bReplicates = bNewReplicates; }

private:
	void StandInInitialize();
	void StandInBeginPlay();
	void StandInEndPlay(EEndPlayReason::Type Reason);
	AActor* OwnerPrivate;
	bool bReplicates = false;
	bool bRegistered = false;
	bool bCanEverAffectNavigation = false;
	bool bIsActive = false;
	bool bHasBeenInitialized = false;
	bool bHasBegunPlay = false;
};
