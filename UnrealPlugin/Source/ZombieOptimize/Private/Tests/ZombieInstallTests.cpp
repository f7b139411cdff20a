#include "Misc/AutomationTest.h"

#if WITH_DEV_AUTOMATION_TESTS

#include "Engine/Engine.h"
#include "Engine/World.h"
#include "GameFramework/Character.h"
#include "ZombieLODComponent.h"
#include "ZombieOptimizeSettings.h"
#include "ZombieOptimizeSubsystem.h"
#include "ZombieReplicationGraph.h"
#include "ZombieSystems.h"

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FZombieLibraryTest, "ZombieOptimize.Install.Library", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FZombieLibraryTest::RunTest(const FString& Parameters)
{
	if (!TestTrue(TEXT("The archive matches the plugin's headers"), ZombieBridge::IsLibraryUsable()))
	{
		return false;
	}
	FZombieHandles Handles;
	TZombieCoreObject<zopt::Graph> Graph;
	if (Handles.Registry.IsWorking())
	{
		Graph.Create([&](ZoptStatus& Status) { return zopt::new_graph(Handles.Registry.Get(), {}, Status); });
	}
	const ZoptHandle Connection = Handles.Issue();
	const ZoptActorState Near{Handles.Issue(), {1000.0, 0.0, 0.0}, {}, 0.0f, ZoptActorFlags_NONE};
	const ZoptActorState Far{Handles.Issue(), {100000.0, 0.0, 0.0}, {}, 0.0f, ZoptActorFlags_NONE};
	Graph.Call(&zopt::Graph::add_connection, Connection);
	Graph.Call(&zopt::Graph::add_actor, Near, ZoptPlacement{});
	Graph.Call(&zopt::Graph::add_actor, Far, ZoptPlacement{});
	Graph.Call(&zopt::Graph::begin_frame, 1.0 / 30.0);

	const TArray<ZoptViewer> Viewers{FZombieObservers::MakeViewer(FVector::ZeroVector, FVector::ForwardVector, nullptr)};
	TArray<ZoptDueActor> Sends;
	Sends.SetNumZeroed(2);
	ZoptGathered Gathered{};
	Graph.Call(&zopt::Graph::gather, Connection, ZombieBridge::In(Viewers), ZombieBridge::Out(Sends), rust::Slice<ZoptLeave>(), Gathered);
	return TestTrue(TEXT("The core sends the near actor and not the far one"), Gathered.sends == 1 && Sends[0].actor == Near.actor);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FZombieSettingsTest, "ZombieOptimize.Install.Settings", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FZombieSettingsTest::RunTest(const FString& Parameters)
{
	const UZombieOptimizeSettings& Settings = *GetDefault<UZombieOptimizeSettings>();
	TestTrue(TEXT("The core accepts Project Settings"), FZombieSupervisor::ReadSettings().IsSet());
	TestTrue(TEXT("Replication Graph Class is empty or can be loaded"),
		Settings.ReplicationGraphClass.IsNull() || Settings.ReplicationGraphClass.LoadSynchronous() != nullptr);
	for (const FZombieClassRule& Rule : Settings.ClassRules)
	{
		TestTrue(FString::Printf(TEXT("The class rule for '%s' names an actor class"), *Rule.ActorClass.ToString()),
			Rule.ActorClass.LoadSynchronous() != nullptr);
	}
	return !HasAnyErrors();
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FZombieLODTest, "ZombieOptimize.Install.LOD", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FZombieLODTest::RunTest(const FString& Parameters)
{
	UWorld* World = UWorld::CreateWorld(EWorldType::Game, false);
	GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
	World->InitializeActorsForPlay(FURL());
	World->BeginPlay();

	ACharacter* Zombie = World->SpawnActor<ACharacter>();
	UZombieLODComponent* Component = NewObject<UZombieLODComponent>(Zombie);
	Component->RegisterComponent();
	// A world with no game mode does not begin play for its actors.
	Zombie->DispatchBeginPlay();
	if (const UZombieOptimizeSubsystem* Subsystem = World->GetSubsystem<UZombieOptimizeSubsystem>();
		TestTrue(TEXT("A game world has a manager"), Subsystem != nullptr))
	{
		Subsystem->GetSystems()->EndFrame(1.0f / 30.0f);
		TestTrue(TEXT("A zombie with no player near is Invisible"), Component->GetLOD() == EZombieOptimizeLOD::Invisible);
		TestEqual(TEXT("The only zombie's rank"), Component->GetRank(), 0);
	}

	Zombie->Destroy();
	GEngine->DestroyWorldContext(World);
	World->DestroyWorld(false);
	return !HasAnyErrors();
}

#endif
