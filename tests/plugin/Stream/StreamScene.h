#pragma once

#include "Support/GraphScene.h"
#include "ZombieOptimizeManager.h"
#include "ZombieOptimizeSettings.h"

/** The graph's scene with the stream on. */
struct FStreamScene : FGraphScene
{
	explicit FStreamScene(const FString& Settings = {}, const FStandInSessionSettings& SessionSettings = {})
		: FGraphScene(TEXT("bStreamEnabled=True\n") + Settings, SessionSettings)
	{
	}

	/** A zombie that keeps its promise to mark changes, and has been walking for a while. */
	ATestZombie* Walker(double XCm = 1000, double YCm = 0)
	{
		ATestZombie* Made = Zombie(XCm, YCm);
		Made->LOD->SetMarksChanges(true);
		Made->Walk({200, 0, 0});
		Session.Tick(10);
		return Made;
	}

	/** Turns a zombie aside, and returns how far from it a client's copy is two thirds of a second later. */
	double Swerve(ACharacter* Character, const FStandInClient& Client)
	{
		FVector& Velocity = Character->GetCharacterMovement()->Velocity;
		Velocity = Velocity.IsZero() ? FVector(200, 0, 0) : FVector(-Velocity.Y, Velocity.X, 0);
		Session.Tick(20);
		return MissCm(Character, Client);
	}

	static double MissCm(const AActor* Actor, const FStandInClient& Client)
	{
		const AActor* Copy = Client.Find(Actor);
		return Copy ? FVector::Dist(Copy->GetActorLocation(), Actor->GetActorLocation()) : 1e9;
	}

	/** Checks that the stream, and not the engine, moves a zombie on a client. */
	bool IsStreamed(ATestZombie* Original, const FStandInClient& Client)
	{
		const ATestZombie* Copy = Client.Find(Original);
		// Far from the player at the origin, the limit of 2 px allows more.
		const double LimitCm = FMath::Max(5.0, Original->GetActorLocation().Size() * 2 / 960);
		return EXPECT(Copy && Copy->LOD->IsMovementStreamed()) && EXPECT(Original->LOD->IsMovementStreamed()) &&
			EXPECT(Original->IsReplicatingMovement() && !Copy->GetCharacterMovement()->IsComponentTickEnabled()) &&
			EXPECT_BETWEEN(Swerve(Original, Client), 0, LimitCm);
	}

	/** Checks the opposite. The engine's proxy is one step of 7 cm ahead. */
	bool IsWithEngine(ATestZombie* Original, const FStandInClient& Client)
	{
		const ATestZombie* Copy = Client.Find(Original);
		return EXPECT(Copy && !Copy->LOD->IsMovementStreamed()) && EXPECT(!Original->LOD->IsMovementStreamed()) &&
			EXPECT(Original->IsReplicatingMovement() && Copy->GetCharacterMovement()->IsComponentTickEnabled()) &&
			EXPECT_BETWEEN(Swerve(Original, Client), 0, 10);
	}

	void SwitchStream(bool bIsOn)
	{
		GetMutableDefault<UZombieOptimizeSettings>()->bStreamEnabled = bIsOn;
		EXPECT(UZombieOptimizeManager::GetZombieOptimizeManager(Session.GetWorld())->ReloadSettings());
	}
};
