#pragma once

#include "Components/SceneComponent.h"
#include "Engine/ReplicatedState.h"
#include "Engine/TimerHandle.h"
#include "Templates/PimplPtr.h"
#include "UObject/CoreNet.h"
#include "Actor.generated.h"

class APawn;
class FTimerManager;
class UActorChannel;
class ULevel;
class UNetConnection;
class UNetDriver;
struct FStandInReplicatedState;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FActorDestroyedSignature, AActor*, DestroyedActor);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FActorEndPlaySignature, AActor*, Actor, EEndPlayReason::Type, EndPlayReason);

UCLASS()
class AActor : public UObject
{
	GENERATED_BODY()

	// As in the engine, the flags that every send reads lie at the start of the object.
	bool bActorIsBeingDestroyed = false;

protected:
	uint8 bReplicates : 1 = false;

public:
	FActorTickFunction PrimaryActorTick;
	uint8 bNetTemporary : 1 = false;
	uint8 bNetStartup : 1 = false;
	uint8 bOnlyRelevantToOwner : 1 = false;
	uint8 bAlwaysRelevant : 1 = false;
	uint8 bNetUseOwnerRelevancy : 1 = false;
	uint8 bNetLoadOnClient : 1 = true;
	TEnumAsByte<ENetDormancy> NetDormancy = DORM_Awake;
	float NetPriority = 1;
	TArray<FName> Tags;
	FActorDestroyedSignature OnDestroyed;
	FActorEndPlaySignature OnEndPlay;
	UPROPERTY(Replicated)
	TObjectPtr<AActor> Owner;
	UPROPERTY()
	TArray<TObjectPtr<AActor>> Children;

	UWorld* GetWorld() const final;
	ULevel* GetLevel() const;
	float CustomTimeDilation = 1;
	float GetActorTimeDilation() const;
	float CreationTime = 0;
	/** Only the editor gives actors labels. */
	FString GetActorNameOrLabel() const { return GetName(); }
	FTimerManager& GetWorldTimerManager() const;
	AActor* GetOwner() const { return Owner; }
	virtual void SetOwner(AActor* NewOwner);
	bool IsOwnedBy(const AActor* TestOwner) const { return this == TestOwner || (Owner && Owner->IsOwnedBy(TestOwner)); }
	APawn* GetInstigator() const { return Instigator; }
	void SetInstigator(APawn* InInstigator) { Instigator = InInstigator; }
	bool GetActorEnableCollision() const { return bActorEnableCollision; }
	/** Unlike being hidden, this does not replicate. */
	void SetActorEnableCollision(bool bNewActorEnableCollision) { bActorEnableCollision = bNewActorEnableCollision; }
	bool ActorHasTag(FName Tag) const { return Tags.Contains(Tag); }
	bool IsHidden() const { return bHidden; }
	virtual void SetActorHiddenInGame(bool bNewHidden) { bHidden = bNewHidden; }
	bool CanBeDamaged() const { return bCanBeDamaged; }
	void SetCanBeDamaged(bool bInCanBeDamaged) { bCanBeDamaged = bInCanBeDamaged; }
	bool IsActorTickEnabled() const { return PrimaryActorTick.IsTickFunctionEnabled(); }
	virtual void SetActorTickEnabled(bool bEnabled) { PrimaryActorTick.SetTickFunctionEnable(bEnabled); }

	USceneComponent* GetRootComponent() const { return RootComponent; }
	bool SetRootComponent(USceneComponent* NewRootComponent)
	{
		RootComponent = NewRootComponent;
		return true;
	}
	bool IsRootComponentMovable() const { return RootComponent && RootComponent->Mobility == EComponentMobility::Movable; }
	template <class T>
	T* FindComponentByClass() const
	{
		for (UActorComponent* Component : OwnedComponents)
		{
			if (T* Found = Cast<T>(Component))
			{
				return Found;
			}
		}
		return nullptr;
	}
	template <class T, class A>
	void GetComponents(TArray<T*, A>& OutComponents) const
	{
		OutComponents.Reset();
		for (UActorComponent* Component : OwnedComponents)
		{
			if (T* Found = Cast<T>(Component))
			{
				OutComponents.Add(Found);
			}
		}
	}
	FVector GetActorLocation() const { return RootComponent ? RootComponent->GetComponentLocation() : FVector::ZeroVector; }
	FRotator GetActorRotation() const { return RootComponent ? RootComponent->GetComponentRotation() : FRotator::ZeroRotator; }
	FVector GetActorForwardVector() const { return GetActorRotation().Vector(); }
	float GetSimpleCollisionRadius() const { return RootComponent ? float(RootComponent->Bounds.BoxExtent.X) : 0; }
	virtual FVector GetVelocity() const { return RootComponent ? RootComponent->GetComponentVelocity() : FVector::ZeroVector; }
	bool SetActorLocation(const FVector& NewLocation, bool bSweep = false, FHitResult* OutSweepHitResult = nullptr,
		ETeleportType Teleport = ETeleportType::None)
	{
		return SetActorLocationAndRotation(NewLocation, GetActorRotation(), bSweep, OutSweepHitResult, Teleport);
	}
	bool SetActorRotation(FRotator NewRotation) { return SetActorLocationAndRotation(GetActorLocation(), NewRotation); }
	bool SetActorLocationAndRotation(FVector NewLocation, FRotator NewRotation, bool bSweep = false,
		FHitResult* OutSweepHitResult = nullptr, ETeleportType Teleport = ETeleportType::None);
	bool AttachToActor(AActor* ParentActor, const FAttachmentTransformRules& AttachmentRules, FName SocketName = NAME_None);
	void DetachFromActor(const FDetachmentTransformRules& DetachmentRules);
	AActor* GetAttachParentActor() const;
	void GetAttachedActors(TArray<AActor*>& OutActors, bool bResetArray = true, bool bRecursivelyIncludeAttachedActors = false) const;
	virtual void ReregisterAllComponents();
	virtual void SetLifeSpan(float InLifespan);
	virtual void LifeSpanExpired() { Destroy(); }

	void FinishSpawning(const FTransform& Transform);
	bool Destroy(bool bNetForce = false, bool bShouldModifyLevel = true);
	bool IsActorInitialized() const { return bActorInitialized; }
	bool HasActorBegunPlay() const { return bStandInHasBegunPlay; }
	bool IsActorBeginningPlay() const { return bStandInIsBeginningPlay; }
	bool IsActorBeingDestroyed() const { return bActorIsBeingDestroyed; }
	void DispatchBeginPlay(bool bFromLevelStreaming = false);
	virtual void PreInitializeComponents() {}
	virtual void PostInitializeComponents() { bActorInitialized = true; }
	virtual void Tick(float DeltaSeconds) {}
	virtual void Destroyed();

	ENetRole GetLocalRole() const { return Role; }
	ENetRole GetRemoteRole() const;
	bool HasAuthority() const { return Role == ROLE_Authority; }
	ENetMode GetNetMode() const;
	bool IsNetMode(ENetMode Mode) const { return GetNetMode() == Mode; }
	UNetDriver* GetNetDriver() const;
	FName GetNetDriverName() const { return NAME_GameNetDriver; }
	virtual UNetConnection* GetNetConnection() const { return Owner ? Owner->GetNetConnection() : nullptr; }
	virtual const AActor* GetNetOwner() const { return Owner; }
	bool GetIsReplicated() const { return bReplicates; }
	void SetReplicates(bool bInReplicates);
	bool IsReplicatingMovement() const { return bReplicateMovement; }
	void SetReplicatingMovement(bool bInReplicateMovement) { bReplicateMovement = bInReplicateMovement; }
	virtual void SetReplicateMovement(bool bInReplicateMovement) { bReplicateMovement = bInReplicateMovement; }
	const FRepMovement& GetReplicatedMovement() const { return ReplicatedMovement; }
	FRepMovement& GetReplicatedMovement_Mutable() { return ReplicatedMovement; }
	bool IsNetStartupActor() const { return bNetStartup; }
	float GetNetUpdateFrequency() const { return NetUpdateFrequency; }
	void SetNetUpdateFrequency(float Frequency);
	float GetMinNetUpdateFrequency() const { return MinNetUpdateFrequency; }
	void SetMinNetUpdateFrequency(float MinFrequency) { MinNetUpdateFrequency = MinFrequency; }
	float GetNetCullDistanceSquared() const { return NetCullDistanceSquared; }
	void SetNetCullDistanceSquared(float DistanceSq) { NetCullDistanceSquared = DistanceSq; }
	virtual void ForceNetUpdate();
	void SetNetDormancy(ENetDormancy NewDormancy);
	void FlushNetDormancy();
	bool GetTearOff() const { return bTearOff; }
	virtual void TearOff();
	virtual void TornOff() {}
	virtual bool IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const;
	virtual bool IsRelevancyOwnerFor(const AActor* ReplicatedActor, const AActor* ActorOwner, const AActor* ConnectionActor) const
	{
		return ActorOwner == this;
	}
	virtual bool GetNetDormancy(const FVector& ViewPos, const FVector& ViewDir, AActor* Viewer, AActor* ViewTarget,
		UActorChannel* InChannel, float Time, bool bLowBandwidth)
	{
		return false;
	}
	virtual void PreReplication(IRepChangedPropertyTracker& ChangedPropertyTracker);
	virtual void GatherCurrentMovement();
	void CallPreReplication(UNetDriver* NetDriver);
	virtual void OnRep_ReplicatedMovement();
	virtual void PostNetReceiveVelocity(const FVector& NewVelocity) {}

protected:
	virtual void BeginPlay();
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason);
	UPROPERTY()
	TObjectPtr<USceneComponent> RootComponent;

private:
	void StandInInitialize();
	void StandInEndPlay(EEndPlayReason::Type Reason);
	void StandInUnregister();
	UPROPERTY(Replicated)
	uint8 bHidden : 1 = false;
	UPROPERTY(Replicated)
	uint8 bCanBeDamaged : 1 = true;
	UPROPERTY(ReplicatedUsing = OnRep_ReplicatedMovement)
	FRepMovement ReplicatedMovement;
	UPROPERTY()
	TObjectPtr<APawn> Instigator;
	UPROPERTY()
	TArray<TObjectPtr<UActorComponent>> OwnedComponents;
	TEnumAsByte<ENetRole> Role = ROLE_Authority;
	UPROPERTY(Replicated)
	bool bReplicateMovement = false;
	float NetUpdateFrequency = 100;
	float MinNetUpdateFrequency = 2;
	float NetCullDistanceSquared = 15000.f * 15000.f;
	bool bTearOff = false;
	bool bActorEnableCollision = true;
	bool bActorInitialized = false;
	bool bStandInHasBegunPlay = false;
	bool bStandInIsBeginningPlay = false;
	bool bStandInDestroyAfterBeginPlay = false;
	FTimerHandle TimerHandle_LifeSpanExpired;
	int32 StandInLevelSlot = INDEX_NONE;
	/** The same on the server and on every copy. */
	uint64 StandInNetId = 0;
	TPimplPtr<FStandInReplicatedState> StandInReplicated;
	/** Brings an actor to about the engine's size, so that benchmarks miss the cache as often. */
	uint8 StandInPadding[672];
};
