#include "Crowd/ZombieCrowdPool.h"

#include "Bridge/ZombieConversions.h"
#include "CollisionQueryParams.h"
#include "Components/CapsuleComponent.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Status/ZombieStatusComponent.h"
#include "ZombieLODComponent.h"

static bool IsParkedCrowdActor(const TWeakObjectPtr<AActor>& Actor)
{
	const UZombieLODComponent* LOD = Actor.IsValid() ? Actor->FindComponentByClass<UZombieLODComponent>() : nullptr;
	return LOD && LOD->IsParked();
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
	// By default only a pawn that was placed in the level gets a controller, and one without does not move.
	if (APawn* Pawn = Cast<APawn>(Actor); Pawn && !Pawn->GetController() && Pawn->AutoPossessAI != EAutoPossessAI::Disabled)
	{
		Pawn->SpawnDefaultController();
	}
	return Actor;
}

AActor* FZombieCrowdPool::Reuse(const UClass& Class, const FVector& Location, const FRotator& Rotation)
{
	// The game may have destroyed one, or brought it back for a use of its own.
	Parked.RemoveAll([](const TWeakObjectPtr<AActor>& Actor) { return !IsParkedCrowdActor(Actor); });
	const int32 Index = Parked.IndexOfByPredicate([&Class](const TWeakObjectPtr<AActor>& Actor) { return Actor->GetClass() == &Class; });
	if (Index == INDEX_NONE)
	{
		return nullptr;
	}
	AActor* Actor = Parked[Index].Get();
	Parked.RemoveAt(Index, EAllowShrinking::No);
	return FindOrAddLOD(*Actor).Unpark(Location, Rotation) ? Actor : nullptr;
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

	// The engine has a teleported character fall for a frame, which clients would animate.
	if (UCharacterMovementComponent* Walking = Actor->FindComponentByClass<UCharacterMovementComponent>();
		Walking && Walking->IsFalling() && Standing.IsSet())
	{
		Walking->SetDefaultMovementMode();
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

void FZombieCrowdPool::Put(AActor& Actor)
{
	// Clients own their copies of it now, and no pool can have those back.
	if (Actor.GetTearOff())
	{
		Actor.Destroy();
	}
	else if (FindOrAddLOD(Actor).Park())
	{
		Parked.AddUnique(&Actor);
	}
}

void FZombieCrowdPool::Empty()
{
	for (const TWeakObjectPtr<AActor>& Actor : TArray<TWeakObjectPtr<AActor>>(MoveTemp(Parked)))
	{
		if (IsParkedCrowdActor(Actor))
		{
			Actor->Destroy();
		}
	}
}
