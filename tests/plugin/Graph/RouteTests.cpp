#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/GameStateBase.h"
#include "GameFramework/PlayerState.h"
#include "Support/DriverScene.h"

TEST(TheGraphRoutesAWholeGameFromItsFlags)
{
	FGraphScene Scene;
	EXPECT(Scene.Holders(Scene.Session.GetWorld()->GetGameState()) == "both");
	EXPECT(Scene.Holders(Scene.Near.GetController()->PlayerState) == "both");
	EXPECT(Scene.Holders(Scene.Near.GetController()) == "near");
	EXPECT(Scene.Holders(Scene.Far.GetPawn()) == "far");
	EXPECT(Scene.Holders(Scene.Prop()) == "near");
	ATestProp* Beacon = Scene.Prop();
	Beacon->bAlwaysRelevant = true;
	EXPECT(Scene.Holders(Beacon) == "both");
	EXPECT(Scene.Holders(Scene.Session.Spawn<ATestRootless>()) == "nobody");
	ATestRootless* Inventory = Scene.Session.Spawn<ATestRootless>();
	Inventory->SetOwner(Scene.Far.GetPawn());
	EXPECT(Scene.Holders(Inventory) == "far");
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(AnActorEntersAndLeavesAsItMoves)
{
	FGraphScene Scene;
	ATestProp* Prop = Scene.Prop(14900);
	EXPECT(Scene.Holders(Prop, 1) == "near");
	Prop->SetActorLocation({15700, 0, 0});
	EXPECT(Scene.Holders(Prop, 30) == "near");
	Prop->SetActorLocation({FGraphScene::FarCm, 0, 0});
	EXPECT(Scene.Holders(Prop, 1) == "far");
}

TEST(AnActorThatComesBackWhileItsChannelIsClosingReturns)
{
	FGraphScene Scene;
	Scene.Near.SetLink({.OneWayLatencySeconds = 0.1});
	ATestProp* Prop = Scene.Prop();
	Scene.Session.Tick(10);
	Prop->SetActorLocation({50000, 0, 0});
	Scene.Session.Tick();
	Prop->SetActorLocation({1000, 0, 0});
	EXPECT(Scene.Holders(Prop, 30) == "near");
	EXPECT_EQ(Scene.Near.GetTraffic(Prop).Spawns, 2);
}

TEST(AnOwnedActorFollowsAChangeOfOwner)
{
	FGraphScene Scene;
	ATestProp* Prop = Scene.Prop();
	Prop->bOnlyRelevantToOwner = true;
	EXPECT(Scene.Holders(Prop) == "nobody");
	Prop->SetOwner(Scene.Far.GetController());
	EXPECT(Scene.Holders(Prop, 1) == "far");
	Prop->SetOwner(Scene.Near.GetPawn());
	EXPECT(Scene.Holders(Prop, 1) == "both");
	EXPECT(Scene.Holders(Prop, RelevantTimeoutFrames) == "near");
	Prop->SetOwner(Scene.Far.GetController());
	Scene.Session.Leave(Scene.Far);
	Scene.Session.Tick(RelevantTimeoutFrames);
	EXPECT(!Scene.Near.Find(Prop));
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(OwnerRelevancyAndAttachmentFollowTheParentUntilItGoes)
{
	FGraphScene Scene;
	ATestZombie* Carrier = Scene.Zombie(FGraphScene::FarCm);
	ATestProp* Loot = Scene.Prop();
	Loot->bNetUseOwnerRelevancy = true;
	Loot->SetOwner(Carrier);
	ATestProp* Hat = Scene.Prop();
	Hat->GetRootComponent()->SetupAttachment(Carrier->GetMesh());
	EXPECT(Scene.Holders(Loot) == "far" && Scene.Holders(Hat) == "far");
	Hat->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform);
	Loot->SetOwner(nullptr);
	Carrier->Destroy();
	EXPECT(Scene.Holders(Loot, 1) == "near" && Scene.Holders(Hat, 0) == "near");
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(ADependentGoesWithItsSlowParentAndIsNeverRespawned)
{
	FGraphScene Scene;
	ATestProp* Child = Scene.Prop(50000);
	// The parent is not in the graph yet, which would lose the engine's own dependency.
	ATestProp* Parent = Scene.Session.GetWorld()->SpawnActorDeferred<ATestProp>(ATestProp::StaticClass(), FTransform());
	Scene.Node().SetActorDependsOn(Child, Parent);
	EXPECT(Scene.Holders(Parent) == "nobody");
	Parent->SetNetUpdateFrequency(1);
	Parent->FinishSpawning(FTransform(FVector(1000, 0, 0)));
	EXPECT(Scene.Holders(Child, 1) == "near");
	EXPECT_BETWEEN(Scene.CountSends(Child, 150), 4, 6);
	EXPECT_EQ(Scene.Near.GetTraffic(Child).Sends, Scene.Near.GetTraffic(Parent).Sends);
	EXPECT_EQ(Scene.Near.GetTraffic(Child).Spawns, 1);
	Parent->SetActorLocation({50000, 0, 0});
	EXPECT(Scene.Holders(Child, 1) == "nobody");
}

TEST(ActorsThatDependOnEachOtherStillReplicate)
{
	FGraphScene Scene;
	ATestProp* First = Scene.Prop();
	ATestProp* Second = Scene.Prop();
	Scene.Node().SetActorDependsOn(First, Second);
	Scene.Node().SetActorDependsOn(Second, First);
	EXPECT(Scene.Holders(First) == "near" && Scene.Holders(Second) == "near");
	Second->Destroy();
	EXPECT(Scene.Holders(First) == "near");
	EXPECT_EQ(CountComplaints(), 0);
}

TEST(TeamsSeeTheirActorsAtAnyDistance)
{
	FGraphScene Scene;
	ATestProp* Prop = Scene.Prop();
	Scene.Node().SetActorTeam(Prop, 7);
	EXPECT(Scene.Holders(Prop) == "nobody");
	Scene.Node().SetConnectionTeams(Scene.Far.GetController(), {3, 7});
	EXPECT(Scene.Holders(Prop, 1) == "far");
	Scene.Node().SetActorTeam(Prop, 7, true);
	EXPECT(Scene.Holders(Prop, 1) == "both");
	Scene.Node().SetConnectionTeams(Scene.Far.GetController(), {});
	EXPECT(Scene.Holders(Prop, 1) == "near");
	Scene.Node().SetActorRoute(Prop, EZombieNetRoute::Always);
	EXPECT(Scene.Holders(Prop, 1) == "both");
}

TEST(ARouteChosenInBeginPlayHoldsFromTheFirstFrame)
{
	FGraphScene Scene;
	StandInTest::DeclareBlueprint("/Game/Secret.Secret_C", ATestProp::StaticClass(), [&](UObject& Object)
		{ static_cast<ATestProp&>(Object).OnBeginPlay = [&](ATestProp& Prop) { Scene.Node().SetActorTeam(&Prop, 1); }; });
	const ATestProp* Secret = Scene.Session.Spawn<ATestProp>({}, StandInTest::LoadBlueprint("/Game/Secret.Secret_C"));
	Scene.Session.Tick(5);
	EXPECT_EQ(Scene.Near.GetTraffic(Secret).Spawns, 0);
}

TEST(ABlueprintLoadedLateGetsItsOwnDefaultsAndItsRule)
{
	StandInTest::DeclareBlueprint("/Game/Tower.Tower_C", ATestProp::StaticClass(),
		[](UObject& Object)
		{
			static_cast<AActor&>(Object).SetNetCullDistanceSquared(1e12f);
			static_cast<AActor&>(Object).SetNetUpdateFrequency(12);
		});
	StandInTest::DeclareBlueprint("/Game/Ruled.Ruled_C", ATestProp::StaticClass(), [](UObject&) {});
	FGraphScene Scene("+ClassRules=(ActorClass=\"/Game/Ruled.Ruled_C\",Route=Always,Settings=(bOverrideRate=True,RateHz=2))");
	EXPECT(Scene.Holders(Scene.Prop()) == "near");

	const ATestProp* Tower = Scene.Session.Spawn<ATestProp>({}, StandInTest::LoadBlueprint("/Game/Tower.Tower_C"));
	EXPECT(Scene.Holders(Tower) == "both");
	EXPECT_BETWEEN(Scene.CountSends(Tower, 150), 59, 61);
	StandInTest::DeclareBlueprint("/Game/RuledChild.RuledChild_C", StandInTest::LoadBlueprint("/Game/Ruled.Ruled_C"), [](UObject&) {});
	const ATestProp* Ruled = Scene.Session.Spawn<ATestProp>({}, StandInTest::LoadBlueprint("/Game/RuledChild.RuledChild_C"));
	EXPECT(Scene.Holders(Ruled) == "both");
	EXPECT_BETWEEN(Scene.CountSends(Ruled, 150), 9, 11);
}

TEST(AConnectionOverridesAnActorWhichOverridesItsClass)
{
	FGraphScene Scene;
	ATestProp* Prop = Scene.Prop();
	Scene.Session.Tick();
	EXPECT_EQ(Scene.CountSends(Prop, 30), 30);
	Prop->SetNetUpdateFrequency(10);
	EXPECT_BETWEEN(Scene.CountSends(Prop, 90), 29, 31);
	Scene.Node().SetActorSettings(Prop, FZombieNetSettings().WithRateHz(5));
	Prop->SetNetUpdateFrequency(20);
	EXPECT_BETWEEN(Scene.CountSends(Prop, 90), 14, 16);
	Scene.Node().SetActorSettingsForConnection(Prop, Scene.Near.GetController(), FZombieNetSettings().WithRateHz(1));
	EXPECT_BETWEEN(Scene.CountSends(Prop, 90), 2, 4);
	Scene.Node().SetActorSettingsForConnection(Prop, Scene.Far.GetController(), FZombieNetSettings().WithCullDistanceCm(2e5f));
	Scene.Node().SetActorVisibilityForConnection(Prop, Scene.Near.GetController(), EZombieNetVisibility::Hidden);
	EXPECT(Scene.Holders(Prop, 1) == "far");
}

TEST(BadValuesAreNamedAndTheActorStillReplicates)
{
	FGraphScene Scene;
	ATestProp* Prop = Scene.Prop(__builtin_nan(""));
	Prop->SetNetUpdateFrequency(0);
	Prop->SetNetCullDistanceSquared(MAX_flt);
	EXPECT(Scene.Holders(Prop) == "both");
	EXPECT_LOGGED("position_cm", 1);
	Scene.Node().SetActorSettings(Prop, FZombieNetSettings().WithRateHz(-1));
	EXPECT_LOGGED("rate_hz is -1", 1);
	Scene.Node().SetActorSettings(nullptr, {});
	Scene.Node().SetConnectionTeams(nullptr, {1});
	EXPECT(Scene.Holders(Prop) == "both" && !Scene.Node().HasFallenBack());
}

TEST(AnActorOwnedThroughAnotherNetDriverIsNobodys)
{
	FGraphScene Scene;
	FStandInSession Other;
	ATestProp* Prop = Scene.Prop();
	Prop->bOnlyRelevantToOwner = true;
	Prop->SetOwner(Other.Join().GetController());
	EXPECT(Scene.Holders(Prop) == "nobody");
}

TEST(AClassCanOptInToIsNetRelevantFor)
{
	FGraphScene Scene("+ClassRules=(ActorClass=\"/Script/PluginTests.TestProp\",bAskIsNetRelevantFor=True)");
	ATestProp* Prop = Scene.Prop();
	Prop->Foe = Scene.Near.GetController();
	EXPECT(Scene.Holders(Prop) == "nobody");
	Prop->Friend = Scene.Far.GetController();
	EXPECT(Scene.Holders(Prop, 1) == "far");
	Swap(Prop->Friend, Prop->Foe);
	EXPECT(Scene.Holders(Prop, 1) == "near");
}

TEST(AnActorThatStopsReplicatingStaysAndLaterResumes)
{
	FGraphScene Scene;
	ATestProp* Prop = Scene.Prop();
	Scene.Session.Tick(2);
	Prop->SetReplicates(false);
	Prop->Value = 1;
	EXPECT_EQ(Scene.CountSends(Prop, 30), 0);
	REQUIRE(Scene.Near.Find(Prop));
	Prop->SetReplicates(true);
	Scene.Session.Tick();
	EXPECT_EQ(Scene.Near.Find(Prop)->Value, 1);
}

#if !UE_BUILD_SHIPPING
TEST(PrintGraphListsActorsByRoute)
{
	FGraphScene Scene;
	const ATestProp* Prop = Scene.Prop();
	Scene.Session.Tick();
	Scene.Session.Exec(TEXT("Net.RepGraph.PrintGraph"));
	EXPECT_EQ(StandInTest::CountLogLines("Spatial [3 Actors]"), 1);
	EXPECT_EQ(StandInTest::CountLogLines(Prop->GetName()), 1);
}
#endif
