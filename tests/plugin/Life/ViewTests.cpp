#include "Graph/HostGraphs.h"
#include "Life/LifeScene.h"
#include "StandIn/Reflection.h"
#include "ZombieReplicationLibrary.h"

static APlayerCameraManager& CameraOf(const FStandInClient& Client, int32 PlayerIndex = 0)
{
	return *Client.Find(Client.GetController(PlayerIndex))->PlayerCameraManager;
}

TEST(AScopeOnAClientNeedsNoCodeOnTheServer)
{
	UnderOurGraph(
		[](FLifeScene& Scene)
		{
			constexpr double DistanceCm = 10000;
			ATestZombie* Zombie = Scene.Zombie(DistanceCm);
			Zombie->LOD->SetMarksChanges(true);
			const auto MeasureWorstPx = [&]
			{
				double WorstCm = 0;
				for (int32 Frame = 0; Frame < 150; ++Frame)
				{
					Zombie->Walk(FRotator(0, Frame * 3.0, 0).Vector() * 30);
					Scene.Session.Tick();
					WorstCm = FMath::Max(WorstCm, Frame < 30 ? 0 : FStreamScene::MissCm(Zombie, Scene.Near));
				}
				// In a view 10 degrees wide.
				return WorstCm / DistanceCm * 960 * 11.43;
			};
			const double UnzoomedPx = MeasureWorstPx();
			CameraOf(Scene.Near).SetFOV(10);
			const double ZoomedPx = MeasureWorstPx();
			printf("    %s: %.1f px if the server did not know, and %.1f px\n", Scene.GetName(), UnzoomedPx, ZoomedPx);
			EXPECT(UnzoomedPx > 12);
			EXPECT_BETWEEN(ZoomedPx, 0, 4);
		});
}

TEST(AScopeBringsFarZombiesInItsViewUpToTheLimitOverALossyLink)
{
	UnderOurGraph(
		[](FLifeScene& Scene)
		{
			ATestZombie* Ahead = Scene.Zombie(28000);
			const AActor* Unseen[] = {Scene.Zombie(31000), Scene.Zombie(0, 20000), Scene.Prop(20000)};
			Ahead->Walk({0, 100, 0});
			EXPECT(Scene.Holders(Ahead) == "nobody");
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.05, .Loss = 1});
			CameraOf(Scene.Near).SetFOV(15);
			Scene.Session.Tick(5);
			Scene.Near.SetLink({.OneWayLatencySeconds = 0.05});
			EXPECT(Scene.Holders(Ahead, 12) == "near");
			EXPECT(Scene.Holders(Ahead, 240) == "near" && Ahead->GetCharacterMovement()->GetComponentTickInterval() == 0);
			for (const AActor* Actor : Unseen)
			{
				EXPECT(!Scene.Near.Find(Actor));
			}
			CameraOf(Scene.Near).UnlockFOV();
			EXPECT(Scene.Holders(Ahead, 8) == "nobody");
		});
}

TEST(ASplitScreenGuestsScopeIsItsOwn)
{
	UnderOurGraph(
		[](FLifeScene& Scene)
		{
			Scene.Near.AddSplitScreenPlayer({0, 50000, 0});
			const ATestZombie* AheadOfHost = Scene.Zombie(28000);
			const ATestZombie* AheadOfGuest = Scene.Zombie(28000, 50000);
			EXPECT(Scene.Holders(AheadOfGuest, 10) == "nobody");
			CameraOf(Scene.Near, 1).SetFOV(15);
			EXPECT(Scene.Holders(AheadOfGuest, 12) == "near" && Scene.Holders(AheadOfHost) == "nobody");
		});
}

TEST(ABadClaimOfAFieldOfViewIsIgnoredInSilence)
{
	struct FClaim : FStandInArchive
	{
		void VisitBytes(void* Data, int32 ByteCount, int32 WireBits) override { FMemory::Memcpy(Data, &Degrees, sizeof(Degrees)); }
		float Degrees = 0;
	} Claim;
	Claim.bIsLoading = true;
	FLifeScene Scene(ETransport::Graph);
	const ATestZombie* Zombie = Scene.Zombie(28000);
	TArray<UActorComponent*> Components;
	Scene.Near.GetController()->GetComponents(Components);
	UActorComponent** Relay = Components.FindByPredicate([](const UActorComponent* Each) { return Each->FindFunction("ServerClaimFov"); });
	REQUIRE(Relay);
	for (const float Degrees : {0.0f, -10.0f, 1e30f, __builtin_nanf(""), 1e-30f})
	{
		Claim.Degrees = Degrees;
		EXPECT(FStandInSession::Deliver(**Relay, "ServerClaimFov", Claim));
		EXPECT(Scene.Holders(Zombie, 1) == (Degrees == 1e-30f ? "near" : "nobody"));
	}
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AZombieWithALongCullDistanceMovesInEveryFrameForAsFarAsItIsSent)
{
	UnderEachTransport(
		[](FLifeScene& Scene)
		{
			ATestZombie* Raised = Scene.Zombie(25000);
			const ATestZombie* Usual = Scene.Zombie(25000);
			Raised->Walk({0, 200, 0});
			Scene.Session.Tick(5);
			Scene.Transport == ETransport::Graph ? Scene.Node().SetActorSettings(Raised, FZombieNetSettings().WithCullDistanceCm(30000))
												 : Raised->SetNetCullDistanceSquared(30000.0f * 30000.0f);
			REQUIRE(Scene.Holders(Raised, 45) == "near");
			// A client lets a streamed zombie fall half a pixel behind, and blends up to 2 px in over three frames.
			const double SlackCm = Scene.Transport == ETransport::Stream ? (0.5 + 2.0 / 3) * 25000 / 960 : 0;
			for (int32 Frame = 0; Frame < 90; ++Frame)
			{
				const FVector Before = Scene.Drawn(Raised);
				Scene.Session.Tick();
				REQUIRE(FVector::Dist(Before, Scene.Drawn(Raised)) < 10 + SlackCm);
			}
			EXPECT_EQ(Raised->GetCharacterMovement()->GetComponentTickInterval(), 0);
			EXPECT_EQ(Usual->GetCharacterMovement()->GetComponentTickInterval(), 1);
		},
		"ZombiesRemoteViewDistanceCm=16000");
}

TEST(BlueprintsSetTeamsDependentsAndVisibility)
{
	FLifeScene Scene(ETransport::Graph);
	ATestProp* Banner = Scene.Prop();
	ATestProp* Flag = Scene.Prop();
	EXPECT(UZombieReplicationLibrary::SetPlayerTeams(Scene.Far.GetController(), {3}));
	EXPECT(UZombieReplicationLibrary::SetActorTeam(Banner, 3) && UZombieReplicationLibrary::SetActorDependsOn(Flag, Banner));
	EXPECT(Scene.Holders(Banner) == "far" && Scene.Holders(Flag) == "far");
	EXPECT(UZombieReplicationLibrary::SetActorRoute(Banner, EZombieNetRoute::Automatic) && Scene.Holders(Banner) == "near");
	EXPECT(UZombieReplicationLibrary::SetActorVisibilityForPlayer(Banner, Scene.Near.GetController(), EZombieNetVisibility::Hidden));
	EXPECT(Scene.Holders(Banner) == "nobody" && Scene.Holders(Flag) == "nobody");
	EXPECT(!UZombieReplicationLibrary::SetActorTeam(nullptr, 3) && !UZombieReplicationLibrary::SetPlayerTeams(nullptr, {}));

	FLifeScene Plain(ETransport::DefaultDriver);
	EXPECT(!UZombieReplicationLibrary::SetActorTeam(Plain.Prop(), 3));
	EXPECT_LOGGED("the replication graph is not in use", 1);
}

TEST(BlueprintsReachTheNodeInAGamesOwnGraph)
{
	for (UClass* GraphClass : {UTestOwnGraph::StaticClass(), UTestSubclassedGraph::StaticClass()})
	{
		FGraphScene Scene({}, {.GraphClass = GraphClass});
		ATestZombie* Zombie = Scene.Zombie();
		EXPECT(UZombieReplicationLibrary::SetPlayerTeams(Scene.Far.GetController(), {3}));
		EXPECT(UZombieReplicationLibrary::SetActorTeam(Zombie, 3) && Scene.Holders(Zombie) == "far");
		EXPECT(UZombieReplicationLibrary::SetActorVisibilityForPlayer(Zombie, Scene.Near.GetController(), EZombieNetVisibility::Shown));
		EXPECT(Scene.Holders(Zombie) == "both");
	}
}
