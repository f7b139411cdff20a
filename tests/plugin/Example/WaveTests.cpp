#include "Example/HordeScene.h"
#include "Example/WatchedWaveZombie.h"
#include "HordeWave.h"

AWatchedWaveZombie::AWatchedWaveZombie(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	FTestAssets::Get().Dress(*this);
	AttackMontage = FTestAssets::Get().Attack;
	ApproachQuery = Query;
}

void AWatchedWaveZombie::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AWatchedWaveZombie, Number);
}

void AWatchedWaveZombie::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	Number = HasAuthority() ? ++LastNumber : 0;
	GetZombieMontages()->OnMontageEvent.AddDynamic(this, &AWatchedWaveZombie::LogEvent);
	GetZombieStatus()->OnDeathChanged.AddDynamic(this, &AWatchedWaveZombie::LogDeath);
	GetZombieStatus()->OnStatusChanged.AddDynamic(this, &AWatchedWaveZombie::LogStatus);
}

void AWatchedWaveZombie::LogEvent(const FZombieMontageEvent& Event)
{
	FWaveLog& Log = Logs.FindOrAdd(GetWorld());
	Log.Attacks += Event.Kind == EZombieMontageKind::Attack;
	if (Event.Kind == EZombieMontageKind::Hit)
	{
		const uint64 Key = uint64(Event.Sequence) * 1000 + Number;
		Log.HitReactions.Add(Key, Event.Montage);
		if (const AActor* Prey = GetZombieTargeting()->GetTarget();
			Prey && FVector::Dist(Prey->GetActorLocation(), GetActorLocation()) < 950)
		{
			Log.NearHitReactions.Add(Key);
		}
	}
}

static TArray<FStandInQueryItem> FindPlacesAroundTarget(const AActor& Querier, const TMap<FName, float>&)
{
	TArray<FStandInQueryItem> Places;
	const AActor* Target = Querier.FindComponentByClass<UZombieTargetingComponent>()->GetTarget();
	for (int32 Index = 0; Target && Index < 16; ++Index)
	{
		Places.Add({Target->GetActorLocation() + FRotator(0, Index * 22.5, 0).Vector() * (Index % 2 == 0 ? 120 : 300)});
	}
	return Places;
}

static void RunAWholeWave(bool bStreams)
{
	constexpr int32 ZombieCount = 500;
	const FStandInLinkSettings Link{.OneWayLatencySeconds = 0.05, .Loss = 0.05f};
	AWatchedWaveZombie::LastNumber = 0;
	AWatchedWaveZombie::Query = StandInGameplay::MakeQuery("Approach", &FindPlacesAroundTarget);
	StandInTest::SetConsoleVariable(TEXT("net.IsPushModelEnabled"), 1);
	FHordeScene Scene(0, 0, bStreams ? "bStreamEnabled=True" : "", Link);
	FStandInSession& Session = Scene.Session;
	UWorld* World = Session.GetWorld();
	TArray<const ATestHitListener*> Listeners;
	const auto Join = [&]
	{
		FStandInClient& Client = Session.Join({.Location = {0, 600.0 * Scene.Clients.Num() - 900, 0}, .Link = Link});
		Scene.Clients.Add(&Client);
		Listeners.Add(ATestHitListener::In(Client.GetWorld()));
	};
	for (int32 Index = 0; Index < 4; ++Index)
	{
		Join();
	}
	AHordeWave* Wave = Session.Spawn<AHordeWave>({6000, 0, 0});
	Wave->ZombieClass = AWatchedWaveZombie::StaticClass();
	Wave->Waypoints = {{4500, 0, 0}, {3000, 0, 0}};
	Wave->Start();
	Session.Tick(150);
	REQUIRE(Wave->Zombies.Num() == ZombieCount);
	EXPECT_BETWEEN(StandInGameplay::CountInvokers(World), ZombieCount, ZombieCount + 3);

	Session.Tick(300);
	Join();
	Session.Tick(240);
	const AHordeWaveZombie* Joined = Scene.Clients.Last()->Find(Wave->Zombies[0].Get());
	REQUIRE(Joined);
	EXPECT(Joined->GetZombieLOD()->IsMovementStreamed() == bStreams);
	EXPECT_BETWEEN(FVector::Dist(Joined->GetActorLocation(), Wave->Zombies[0]->GetActorLocation()), 0, 200);
	const UZombieQueryCache* Cache = World->GetSubsystem<UZombieQueryCache>();
	EXPECT(Cache->CountEntries() > 0);
	// Each zombie asks once a second for about eight seconds.
	EXPECT_BETWEEN(StandInGameplay::CountRuns(AWatchedWaveZombie::Query), 4, ZombieCount);

	AActor* Shooter = Scene.Clients[0]->GetPawn();
	for (int32 Hit = 0; Hit < 5000; ++Hit)
	{
		Wave->Zombies[Hit % ZombieCount]->TakeHit(Shooter, 1);
	}
	for (int32 Frame = 0; Frame < 600 && Wave->IsRunning(); ++Frame)
	{
		Session.Tick();
		for (int32 Shot = 0; Shot < 4; ++Shot)
		{
			// Three shots each, with a few zombies under fire at a time.
			AHordeWaveZombie* Zombie = Wave->Zombies[(Frame / 3 * 4 + Shot) % ZombieCount];
			if (IsValid(Zombie))
			{
				Zombie->TakeHit(Shooter, 30);
			}
		}
	}
	EXPECT(!Wave->IsRunning());
	Session.Tick(210);

	const FWaveLog& Server = AWatchedWaveZombie::Logs[World];
	EXPECT_EQ(Server.Deaths.Num(), ZombieCount);
	EXPECT_EQ(Server.StatusChanges, 6500);
	EXPECT(Server.NearHitReactions.Num() > Server.HitReactions.Num() / 2);
	for (int32 Index = 0; Index < Scene.Clients.Num(); ++Index)
	{
		const FStandInClient& Client = *Scene.Clients[Index];
		REQUIRE(Client.GetConnection());
		const FWaveLog& Log = AWatchedWaveZombie::Logs[Client.GetWorld()];
		EXPECT_EQ(Log.Deaths.Num(), ZombieCount);
		// A health that arrived would have fired its notify.
		EXPECT_EQ(Log.StatusChanges, 0);
		EXPECT(Log.Attacks > 0);
		// Those of stragglers go unreliably, so a few are lost.
		EXPECT_BETWEEN(Log.HitReactions.Num(), 0.95 * Server.HitReactions.Num(), Server.HitReactions.Num());
		EXPECT(!Server.NearHitReactions.ContainsByPredicate([&](uint64 Key) { return !Log.HitReactions.Contains(Key); }));
		for (const auto& [Key, Montage] : Log.HitReactions)
		{
			REQUIRE(Server.HitReactions.FindRef(Key) == Montage);
		}
		EXPECT_BETWEEN(Listeners[Index]->Hits.Num(), 1500, 6500);
		EXPECT_EQ(Client.Count<AHordeWaveZombie>(), 0);
	}
	EXPECT_EQ(StandInGameplay::CountInvokers(World), 0);
	EXPECT_EQ(Cache->CountEntries(), 0);
	EXPECT_EQ(StandInGameplay::CountRunningQueries(World), 0);

	// The next wave is the same zombies.
	const TArray<TObjectPtr<AHordeWaveZombie>> FirstWave = Wave->Zombies;
	Wave->Start();
	Session.Tick(150);
	EXPECT(Wave->Zombies.Num() == ZombieCount && FirstWave.Contains(Wave->Zombies[0]) && FirstWave.Contains(Wave->Zombies.Last()));
	EXPECT_EQ(Scene.Clients[0]->Count<AHordeWaveZombie>(), ZombieCount);
	EXPECT(Wave->IsRunning() && Wave->Zombies[0]->GetActorLocation().X < 6000);
	// Each client's allocator is off.
	EXPECT_EQ(CountComplaints(), NO_LOGGING ? 0 : Scene.Clients.Num());
	AWatchedWaveZombie::Logs.Empty();
}

LONG_TEST(TheExampleRunsAWholeWaveOverLossyLinksWithALateJoiner)
{
	RunAWholeWave(false);
}

LONG_TEST(TheExampleRunsTheSameWaveWithTheStream)
{
	RunAWholeWave(true);
}
