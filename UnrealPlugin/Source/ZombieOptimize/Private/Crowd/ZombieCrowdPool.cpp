#include "Crowd/ZombieCrowdPool.h"

#include "Bridge/ZombieConversions.h"
#include "CollisionQueryParams.h"
#include "Components/CapsuleComponent.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Horde/ZombieMesh.h"
#include "Status/ZombieStatusComponent.h"
#include "ZombieLODComponent.h"

bool FZombieCrowdPool::IsCarried(const AActor& Actor)
{
	// The root body alone counts, since a limb or a rag may be simulated for life.
	const USkeletalMeshComponent* Mesh = FindZombieMesh(Actor);
	const FBodyInstance* Body = Mesh ? Mesh->GetBodyInstance() : nullptr;
	const USceneComponent* Root = Actor.GetRootComponent();
	return (Body && Body->IsInstanceSimulatingPhysics()) || (Root && (Root->GetAttachParent() || Root->IsSimulatingPhysics()));
}

UZombieLODComponent& FZombieCrowdPool::FindOrAddLOD(AActor& Actor)
{
	UZombieLODComponent* LOD = Actor.FindComponentByClass<UZombieLODComponent>();
	if (!LOD)
	{
		LOD = NewObject<UZombieLODComponent>(&Actor, NAME_None, RF_Transient);
		LOD->RegisterComponent();
	}
	return *LOD;
}

TOptional<FVector> FZombieCrowdPool::FindStandingPlace(const UWorld& World, const UZombieCrowdKind& Kind, const FVector& Centre)
{
	constexpr double DeepestCm = 100.0;
	constexpr double LeastNormalZ = 0.5;
	// Between the least and the most that a walking character keeps over its floor.
	constexpr double HoverCm = 2.15;
	FCollisionResponseParams Responses;
	Responses.CollisionResponse.SetResponse(ECC_Pawn, ECR_Ignore);
	FHitResult Floor;
	const FVector End = Centre - FVector(0.0, 0.0, Kind.CapsuleHalfHeightCm + DeepestCm);
	if (!World.LineTraceSingleByChannel(Floor, Centre, End, ECC_Pawn, FCollisionQueryParams::DefaultQueryParam, Responses) ||
		Floor.bStartPenetrating || Floor.ImpactNormal.Z < LeastNormalZ)
	{
		return {};
	}
	const ACharacter* Defaults = Cast<ACharacter>(Kind.ActorClass->GetDefaultObject());
	const UCapsuleComponent* Capsule = Defaults ? Defaults->GetCapsuleComponent() : nullptr;
	const double HalfHeightCm = Capsule ? Capsule->GetScaledCapsuleHalfHeight() : Kind.CapsuleHalfHeightCm;
	// On a slope a capsule rests on its side.
	const double SlopeCm = Kind.CapsuleRadiusCm * (1.0 / Floor.ImpactNormal.Z - 1.0);
	return FVector(Centre.X, Centre.Y, Floor.ImpactPoint.Z + HalfHeightCm + SlopeCm + HoverCm);
}

AActor* FZombieCrowdPool::Spawn(UWorld& World, UClass& Class, const FVector& Location, const FRotator& Rotation)
{
	FActorSpawnParameters Parameters;
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	AActor* Actor = World.SpawnActor<AActor>(&Class, Location, Rotation, Parameters);
	if (!IsValid(Actor))
	{
		return nullptr;
	}
	FindOrAddLOD(*Actor);
	return Actor;
}

void FZombieCrowdPool::HideAttached(const AActor& Actor, FParked& Entry)
{
	TArray<AActor*> Attached;
	Actor.GetAttachedActors(Attached, true, true);
	for (AActor* Each : Attached)
	{
		if (IsValid(Each) && !Each->IsHidden() && !Each->IsA<APawn>())
		{
			Entry.Hidden.Emplace(Each, Each->GetActorEnableCollision());
			Each->SetActorHiddenInGame(true);
			Each->SetActorEnableCollision(false);
		}
	}
}

void FZombieCrowdPool::ShowAttached(const FParked& Entry)
{
	for (const TPair<TWeakObjectPtr<AActor>, bool>& Hidden : Entry.Hidden)
	{
		if (AActor* Attached = Hidden.Key.Get())
		{
			Attached->SetActorHiddenInGame(false);
			Attached->SetActorEnableCollision(Hidden.Value);
		}
	}
}

FZombieCrowdPool::FParked FZombieCrowdPool::TakeOut(int32 Index)
{
	FParked Entry = MoveTemp(Parked[Index]);
	Parked.RemoveAt(Index, EAllowShrinking::No);
	return Entry;
}

void FZombieCrowdPool::DropStrays()
{
	for (int32 Index = 0; Index < Parked.Num(); ++Index)
	{
		if (const UZombieLODComponent* LOD = Parked[Index].LOD.Get(); !LOD || !LOD->IsParked())
		{
			const FParked Entry = TakeOut(Index--);
			LOD ? ShowAttached(Entry) : void();
		}
	}
}

AActor* FZombieCrowdPool::Reuse(const UClass& Class, const FVector& Location, const FRotator& Rotation)
{
	DropStrays();
	const int32 Index = Parked.IndexOfByPredicate(
		[&Class](const FParked& Each) { return Each.LOD.IsValid() && Each.LOD->GetOwner()->GetClass() == &Class; });
	if (Index == INDEX_NONE)
	{
		return nullptr;
	}
	const FParked Entry = TakeOut(Index);
	AActor* Actor = Entry.LOD->GetOwner();
	const bool bIsBack = Entry.LOD->Unpark(Location, Rotation);
	ShowAttached(Entry);
	return bIsBack ? Actor : nullptr;
}

AActor* FZombieCrowdPool::Take(UWorld& World, const UZombieCrowdKind& Kind, const ZoptCrowdRecord& Record)
{
	UClass* Class = Kind.ActorClass.Get();
	if (!Class)
	{
		return nullptr;
	}
	const FVector Centre = ZombieBridge::ToVector(Record.state.position_cm);
	const TOptional<FVector> Standing = FindStandingPlace(World, Kind, Centre);
	const FRotator Rotation(0.0, Record.state.yaw_degrees, 0.0);
	AActor* Actor = Reuse(*Class, Standing.Get(Centre), Rotation);
	Actor = Actor ? Actor : Spawn(World, *Class, Standing.Get(Centre), Rotation);
	if (!IsValid(Actor))
	{
		return nullptr;
	}

	Easing.Start(*Actor, Centre.Z - Standing.Get(Centre).Z);
	// By default only a pawn that was placed in the level gets a controller, and a death often takes it away. One without does not move.
	if (APawn* Pawn = Cast<APawn>(Actor); Pawn && !Pawn->GetController() && Pawn->AutoPossessAI != EAutoPossessAI::Disabled)
	{
		Pawn->SpawnDefaultController();
	}
	if (UCharacterMovementComponent* Walking = Actor->FindComponentByClass<UCharacterMovementComponent>())
	{
		Walking->MaxWalkSpeed = Record.speed_cm_s > 0.0f ? Record.speed_cm_s : Walking->MaxWalkSpeed;
		// The engine has a teleported character fall for a frame, which clients would animate.
		Walking->IsFalling() && Standing.IsSet() ? Walking->SetDefaultMovementMode() : void();
	}
	const FVector Velocity = ZombieBridge::ToVector(Record.state.velocity_cm_s);
	if (UMovementComponent* Movement = Actor->FindComponentByClass<UMovementComponent>())
	{
		Movement->Velocity = Velocity;
		Movement->UpdateComponentVelocity();
	}
	FindOrAddLOD(*Actor).SetGameBits(ZombieBridge::ToGameBits(Record.state.flags));
	if (UZombieStatusComponent* Status = Actor->FindComponentByClass<UZombieStatusComponent>())
	{
		Status->SetHealth(Record.health);
	}
	return IsValid(Actor) ? Actor : nullptr;
}

void FZombieCrowdPool::Put(AActor& Actor, bool bReusesCorpses)
{
	Easing.Finish(Actor);
	if (!IsValid(&Actor))
	{
		return;
	}
	// Parking undoes neither a ragdoll nor whatever else a game does at a death, here or on clients. A game that parks it knows that.
	UZombieLODComponent& LOD = FindOrAddLOD(Actor);
	const bool bIsSpent = !LOD.IsParked() && (LOD.IsCorpse() ? !bReusesCorpses : IsCarried(Actor));
	// Clients own their copies of one that is torn off, and no pool can have those back.
	if (bIsSpent || Actor.GetTearOff())
	{
		Actor.Destroy();
	}
	else if (LOD.Park() && IsValid(&Actor) && !Parked.ContainsByPredicate([&LOD](const FParked& Each) { return Each.LOD.Get() == &LOD; }))
	{
		// It would end the next zombie's life.
		Actor.SetLifeSpan(0.0f);
		FParked Entry;
		Entry.LOD = &LOD;
		HideAttached(Actor, Entry);
		Parked.Add(MoveTemp(Entry));
	}
}

void FZombieCrowdPool::Trim(int32 MostParked)
{
	DropStrays();
	while (Parked.Num() > FMath::Max(MostParked, 0))
	{
		if (const UZombieLODComponent* LOD = TakeOut(0).LOD.Get(); LOD && LOD->IsParked())
		{
			LOD->GetOwner()->Destroy();
		}
	}
}
