#pragma once

#include "Components/SkeletalMeshComponent.h"
#include "Gameplay/TestWaveZombie.h"
#include "Stream/StreamScene.h"

#include <stdio.h>

enum class ETransport
{
	DefaultDriver,
	Graph,
	Stream
};

/** The graph's scene, under one of the three ways that a zombie reaches a client. */
struct FLifeScene : FGraphScene
{
	explicit FLifeScene(ETransport InTransport, const FString& Settings = {}, const FStandInSessionSettings& SessionSettings = {})
		: FGraphScene(FString(InTransport == ETransport::DefaultDriver ? "bEnableReplicationGraph=False\n" : "") +
				  (InTransport == ETransport::Stream ? "bStreamEnabled=True\n" : "bStreamEnabled=False\n") + Settings,
			  SessionSettings)
		, Transport(InTransport)
	{
	}

	/** A zombie with every component, which the near client has had for a second. */
	ATestWaveZombie* Living(double XCm = 1000, double YCm = 0)
	{
		ATestWaveZombie* Made = Session.Spawn<ATestWaveZombie>({XCm, YCm, 0});
		Made->GetZombieLOD()->SetMarksChanges(true);
		Session.Tick(30);
		return Made;
	}

	/** Where the near client draws a character, which smoothing holds off its capsule. */
	FVector Drawn(const ACharacter* Character) const
	{
		const ACharacter* Copy = Near.Find(Character);
		return Copy->GetActorLocation() + Copy->GetCharacterMovement()->GetPredictionData_Client_Character()->MeshTranslationOffset;
	}

	/** Ticks, and counts the frames in which a character is drawn at neither place. It must end at the second. */
	int32 CountSlidingFrames(const ACharacter* Character, const FVector& From, const FVector& To)
	{
		int32 Count = 0;
		for (int32 Frame = 0; Frame < 20; ++Frame)
		{
			Session.Tick();
			Count += FVector::Dist(Drawn(Character), From) > 5 && FVector::Dist(Drawn(Character), To) > 5;
		}
		EXPECT_BETWEEN(FVector::Dist(Drawn(Character), To), 0, 5);
		return Count;
	}

	const char* GetName() const
	{
		return Transport == ETransport::Stream ? "stream" : Transport == ETransport::Graph ? "graph" : "default driver";
	}

	ETransport Transport;
};

inline void UnderEachTransport(TFunctionRef<void(FLifeScene&)> Test, const FString& Settings = {})
{
	for (const ETransport Transport : {ETransport::DefaultDriver, ETransport::Graph, ETransport::Stream})
	{
		FLifeScene Scene(Transport, Settings);
		Test(Scene);
	}
}

inline void UnderOurGraph(TFunctionRef<void(FLifeScene&)> Test, const FString& Settings = {}, const FStandInSessionSettings& Session = {})
{
	for (const ETransport Transport : {ETransport::Graph, ETransport::Stream})
	{
		FLifeScene Scene(Transport, Settings, Session);
		Test(Scene);
	}
}
