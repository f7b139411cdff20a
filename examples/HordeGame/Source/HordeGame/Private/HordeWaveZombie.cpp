#include "HordeWaveZombie.h"

#include "AIController.h"
#include "Engine/World.h"
#include "Events/ZombieHitSubsystem.h"
#include "Events/ZombieMontageComponent.h"
#include "Navigation/ZombieNavigationComponent.h"
#include "Queries/ZombieQueryCache.h"
#include "Status/ZombieStatusComponent.h"
#include "Targeting/ZombieTargetingComponent.h"
#include "ZombieLODComponent.h"

AHordeWaveZombie::AHordeWaveZombie(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	// The plugin's components mark their own changes, and this class replicates nothing else.
	GetZombieLOD()->SetMarksChanges(true);
	// It has no behaviour tree, and so no blackboard.
	GetZombieTargeting()->TargetKey = NAME_None;
}

void AHordeWaveZombie::March(int32 Wave, const TArray<FVector>& Waypoints)
{
	constexpr float ThinkSeconds = 1.0f;
	Route = Waypoints;
	GetZombieNavigation()->JoinWave(Wave);
	GetWorldTimerManager().SetTimer(Timer, this, &AHordeWaveZombie::Think, ThinkSeconds, true, ThinkSeconds * FMath::FRand());
}

void AHordeWaveZombie::Think()
{
	constexpr double WaypointReachCm = 1000.0;
	constexpr double AttackReachCm = 400.0;
	constexpr double FallCm = 5000.0;
	if (!Route.IsEmpty() && GetActorLocation().Z < Route[0].Z - FallCm)
	{
		// It has fallen out of the level, and the wave could never end.
		GetZombieLOD()->Teleport(Route[0] + FVector(0.0, 0.0, GetRootComponent()->Bounds.BoxExtent.Z), GetActorRotation());
	}
	if (!Route.IsEmpty() && FVector::Dist2D(Route[0], GetActorLocation()) < WaypointReachCm)
	{
		Route.RemoveAt(0);
	}
	AActor* Prey = GetZombieTargeting()->GetTarget();
	if (!Route.IsEmpty())
	{
		GetZombieNavigation()->MoveToLocation(Route[0]);
	}
	else if (Prey && FVector::Dist(Prey->GetActorLocation(), GetActorLocation()) > AttackReachCm)
	{
		Approach(*Prey);
	}
	else if (Prey && AttackMontage && !GetZombieLOD()->IsAttacking())
	{
		GetZombieMontages()->PlayAttack(AttackMontage);
	}
}

void AHordeWaveZombie::Approach(AActor& Prey)
{
	if (!ApproachQuery)
	{
		GetZombieNavigation()->MoveToActor(&Prey);
		return;
	}
	FZombieQueryRequest Request;
	Request.Query = ApproachQuery;
	Request.RunMode = EEnvQueryRunMode::AllMatching;
	Request.Sharing.bWideRange = true;
	Request.Sharing.bSameMainTarget = true;
	Request.MainTarget = &Prey;
	UZombieQueryCache* Cache = GetWorld()->GetSubsystem<UZombieQueryCache>();
	Cache->CancelQuery(QueryId);
	QueryId = Cache->RunQuery(this, Request, FZombieQueryFinished::CreateUObject(this, &AHordeWaveZombie::WalkToAnswer));
}

void AHordeWaveZombie::WalkToAnswer(const FZombieQueryResult& Answer)
{
	if (Answer.bSucceeded)
	{
		GetZombieNavigation()->MoveToLocation(Answer.Location);
	}
}

void AHordeWaveZombie::TakeHit(AActor* Attacker, float Damage, FGameplayTag BodyPart)
{
	constexpr float BodySeconds = 5.0f;
	UZombieStatusComponent* Status = GetZombieStatus();
	if (Status->IsDead())
	{
		return;
	}
	const FVector Direction = Attacker ? (GetActorLocation() - Attacker->GetActorLocation()).GetSafeNormal() : FVector::ZeroVector;
	FZombieHitDetails Hit;
	Hit.Zombie = this;
	Hit.Attacker = Attacker;
	Hit.Location = GetActorLocation();
	Hit.Direction = Direction;
	Hit.Damage = Damage;
	Hit.Tag = BodyPart;
	GetWorld()->GetSubsystem<UZombieHitSubsystem>()->ReportHit(Hit);
	Status->SetHealth(Status->GetHealth() - Damage);
	if (Status->GetHealth() > 0.0f)
	{
		UZombieMontageComponent* Montages = GetZombieMontages();
		if (!Montages->HitReactions.IsEmpty() || !Montages->DirectedHitReactions.IsEmpty())
		{
			Montages->PlayDirectedHitReaction(Direction, BodyPart);
		}
		return;
	}

	if (AController* Brain = GetController())
	{
		Brain->StopMovement();
	}
	// The body lies for a while, and then waits for the next wave.
	GetWorldTimerManager().SetTimer(Timer, this, &AHordeWaveZombie::Decay, BodySeconds);
	// A Blueprint reads this in On Death Changed, on every machine, to choose the fall.
	FZombieDeathInfo Death;
	Death.Killer = Attacker;
	Death.Direction = Direction;
	Death.Cause = BodyPart;
	Status->Kill(Death);
}

void AHordeWaveZombie::Decay()
{
	GetZombieLOD()->Park();
}
