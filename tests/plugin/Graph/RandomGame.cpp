#include "Graph/RandomGame.h"

#include "Components/SkeletalMeshComponent.h"
#include "Net/UnrealNetwork.h"

/** Told of the world that hears a call, since the copy that heard it may not last. */
static TFunction<void(const UWorld*, int32)> GOnRandomGameCall;

void URandomGameComponent::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME_WITH_PARAMS(URandomGameComponent, Value, FDoRepLifetimeParams{.bStandInIsDeltaSerialized = true});
}

void URandomGameComponent::Announce_Implementation(int32 CallId)
{
	GOnRandomGameCall(GetWorld(), CallId);
}

class FRandomGame
{
public:
	FRandomGame(int32 Seed, ERandomGamePace InPace)
		: Pace(InPace)
		, Dice(static_cast<uint64>(Seed) * 0x9E3779B97F4A7C15ull)
		, Session({.Seed = Seed})
	{
		GOnRandomGameCall = [this](const UWorld* World, int32 CallId)
		{
			for (int32 Seat = 0; Seat < SeatCount; ++Seat)
			{
				if (Seats[Seat] && Seats[Seat]->GetWorld() == World)
				{
					Log.Calls[CallId * SeatCount + Seat].bWasHeard = true;
				}
			}
		};
	}

	FRandomGameLog Play()
	{
		for (int32 Seat = 0; Seat < SeatCount; ++Seat)
		{
			JoinOrQuit(Seat);
		}
		Populate();
		Settle();
		const bool bIsCalm = Pace == ERandomGamePace::Calm;
		for (Step = 1; Step <= (bIsCalm ? 40 : 240); ++Step)
		{
			NoteRelevancy();
			Roll(5) == 0 ? ChangePlayers() : ChangeActors();
			NoteRelevancy();
			bIsCalm || Step % 24 == 0 ? Settle() : Session.Tick(1 + Roll(12));
		}
		return Log;
	}

private:
	static constexpr int32 SeatCount = 3;

	struct FPiece
	{
		TWeakObjectPtr<AActor> Actor;
		bool bHasBeenDormant = false;
		/** By seat. */
		/** 0 for never, since the game begins later. */
		double LastRelevantSeconds[SeatCount] = {};
		bool bWokeUnseen[SeatCount] = {};
	};

	int32 Roll(int32 Sides)
	{
		Dice = Dice * 6364136223846793005ull + 1442695040888963407ull;
		return static_cast<int32>((Dice >> 33) % static_cast<uint64>(Sides));
	}

	/** Three sites, so far apart that nothing is near the edge of a cull distance. */
	FVector RollPlace()
	{
		const double XCm = 50000.0 * Roll(3);
		return {XCm + Roll(1000), 0, 0};
	}

	/** A player's controller or pawn, or null for an empty seat. */
	AActor* RollPlayer(bool bWantsPawn)
	{
		const FStandInClient* Client = Seats[Roll(SeatCount)];
		return !Client ? nullptr : bWantsPawn ? static_cast<AActor*>(Client->GetPawn()) : Client->GetController();
	}

	AActor* RollActor() { return Pieces[Pieces.Num() - 1 - Roll(FMath::Min(Pieces.Num(), 14))].Actor.Get(); }

	static void Equip(AActor& Actor) { NewObject<URandomGameComponent>(&Actor, TEXT("Game"))->RegisterComponent(); }
	static URandomGameComponent& PartOf(const AActor& Actor) { return *Actor.FindComponentByClass<URandomGameComponent>(); }

	void Populate()
	{
		for (int32 Index = 0; Index < 12; ++Index)
		{
			Index < 3 ? void(Pieces.Add(FPiece{Session.Place<ATestProp>(RollPlace(), NAME_None, &Equip)})) : Spawn();
		}
	}

	void Spawn()
	{
		UClass* const Classes[] = {
			ATestProp::StaticClass(), ATestProp::StaticClass(), ATestZombie::StaticClass(), ATestRootless::StaticClass()};
		UClass* Class = Classes[Roll(4)];
		AActor* Actor = Session.Spawn<AActor>(RollPlace(), Class);
		Equip(*Actor);
		const int32 Flag = Actor->IsA<APawn>() ? 0 : Roll(8);
		Actor->bAlwaysRelevant = Flag == 1;
		Actor->bOnlyRelevantToOwner = Flag == 2;
		Actor->bNetUseOwnerRelevancy = Flag == 3 || Flag == 4;
		Pieces.Add(FPiece{Actor});
		if (Roll(2) == 0)
		{
			Announce(*Actor);
		}
	}

	void JoinOrQuit(int32 Seat)
	{
		if (Seats[Seat])
		{
			// Whether a call on its way arrives first would be left to the link's luck.
			Session.Tick(40);
			for (const FPiece& Piece : Pieces)
			{
				if (ATestProp* Prop = Cast<ATestProp>(Piece.Actor.Get()))
				{
					Prop->Friend = Prop->Friend == Seats[Seat]->GetController() ? nullptr : Prop->Friend;
					Prop->Foe = Prop->Foe == Seats[Seat]->GetController() ? nullptr : Prop->Foe;
				}
			}
			Session.Leave(*std::exchange(Seats[Seat], nullptr));
			return;
		}
		const FStandInLinkSettings Bad{.OneWayLatencySeconds = 0.04 * (1 + Seat), .Loss = 0.05f};
		Seats[Seat] = &Session.Join({.Location = RollPlace(), .Link = Pace == ERandomGamePace::Busy ? Bad : FStandInLinkSettings()});
	}

	void ChangePlayers()
	{
		const int32 Seat = Roll(SeatCount);
		const int32 Choice = Roll(10);
		AActor* const Watched = RollPlayer(true);
		if (Choice == 0)
		{
			Travel();
		}
		else if (Choice < 3 || !Seats[Seat])
		{
			JoinOrQuit(Seat);
		}
		else if (Choice < 5)
		{
			Seats[Seat]->GetController()->SetViewTarget(Watched);
		}
		else
		{
			Seats[Seat]->GetPawn()->SetActorLocation(RollPlace());
		}
		// A driver learns where a player looks from as it replicates.
		Session.Tick();
	}

	void Travel()
	{
		Settle();
		TArray<AActor*> Kept;
		for (FPiece& Piece : Pieces)
		{
			if (AActor* Actor = Piece.Actor.Get(); Actor && !Actor->IsNetStartupActor() && Roll(3) == 0)
			{
				Actor->DetachFromActor(FDetachmentTransformRules::KeepWorldTransform);
				Actor->SetOwner(nullptr);
				Kept.Add(Actor);
			}
		}
		Session.TravelSeamlessly(Kept);
		Populate();
		Session.Tick(30);
	}

	void ChangeActors()
	{
		for (int32 Count = 1 + Roll(3); Count > 0; --Count)
		{
			AActor* Actor = RollActor();
			Actor&& Roll(10) > 0 ? Change(*Actor) : Spawn();
			if (IsValid(Actor) && Roll(2) == 0)
			{
				Announce(*Actor);
			}
		}
	}

	/** Whether following owners and attachments from one actor leads to the other, which the engine would do for ever. */
	static bool LeadsTo(const AActor* From, const AActor& To)
	{
		return From && (From == &To || LeadsTo(From->GetOwner(), To) || LeadsTo(From->GetAttachParentActor(), To));
	}

	void Change(AActor& Actor)
	{
		Actor.FlushNetDormancy();
		PartOf(Actor).Value = Step;
		ATestProp* Prop = Cast<ATestProp>(&Actor);
		AActor* Other = RollActor();
		Other = LeadsTo(Other, Actor) ? nullptr : Other;
		const bool bCoin = Roll(2) == 0;
		AActor* const Player = RollPlayer(bCoin);
		switch (Roll(12))
		{
		case 0:
			return Actor.SetOwner(Roll(3) == 0 ? nullptr : Player);
		case 1:
			return Actor.SetOwner(Other);
		case 2:
			return Actor.SetInstigator(Cast<APawn>(Player));
		case 3:
			return Prop ? Attach(*Prop, Other, bCoin) : void();
		case 4:
			return Prop ? void((Roll(2) ? Prop->Friend : Prop->Foe) = Cast<APlayerController>(Player)) : void();
		case 5:
			return Actor.SetNetCullDistanceSquared(FMath::Square(bCoin ? 70000.0f : Roll(2) * 15000.0f));
		case 6:
			return Actor.SetNetDormancy(Actor.NetDormancy > DORM_Awake ? DORM_Awake : DORM_DormantAll);
		case 7:
			return Pool(Actor, !Actor.IsHidden(), bCoin);
		case 8:
			return Roll(3) == 0 ? void(Actor.Destroy()) : Pool(Actor, false, bCoin);
		default:
			return void(Actor.SetActorLocation(RollPlace()));
		}
	}

	static void Attach(ATestProp& Prop, AActor* Parent, bool bIsOwned)
	{
		const ACharacter* Wearer = Cast<ACharacter>(Parent);
		USceneComponent* Socket = Wearer ? Wearer->GetMesh() : Parent ? Parent->GetRootComponent() : nullptr;
		Prop.DetachFromActor(FDetachmentTransformRules::KeepWorldTransform);
		if (Socket)
		{
			Prop.SetActorLocation(Parent->GetActorLocation());
			Prop.GetRootComponent()->SetupAttachment(Socket);
			Prop.SetOwner(bIsOwned ? Parent : Prop.GetOwner());
		}
	}

	void Pool(AActor& Actor, bool bIsPooled, bool bSleeps)
	{
		if (Actor.GetRootComponent())
		{
			Actor.SetActorHiddenInGame(bIsPooled);
			Actor.SetActorEnableCollision(!bIsPooled);
			Actor.SetActorLocation(bIsPooled && Roll(2) == 0 ? FVector(0, 0, -500000) : RollPlace());
			Actor.SetNetDormancy(bIsPooled && bSleeps ? DORM_DormantAll : DORM_Awake);
		}
	}

	bool SaysItIsRelevant(const AActor& Actor, int32 Seat) const
	{
		const APlayerController* Controller = Seats[Seat] ? Seats[Seat]->GetController() : nullptr;
		const AActor* ViewTarget = Controller ? Controller->GetViewTarget() : nullptr;
		return ViewTarget && Actor.IsNetRelevantFor(Controller, ViewTarget, ViewTarget->GetActorLocation());
	}

	/** The default driver's rule for sends. Its rule for multicasts makes no exception of owner-only actors. */
	bool IsRelevant(const AActor& Actor, int32 Seat) const
	{
		if (!SaysItIsRelevant(Actor, Seat))
		{
			return false;
		}
		const APlayerController* Controller = Seats[Seat]->GetController();
		const AActor* Owner = Actor.GetNetOwner();
		return !Actor.bOnlyRelevantToOwner || Owner == Controller || Owner == Controller->GetPawn() || Owner == Controller->GetViewTarget();
	}

	void Announce(AActor& Actor)
	{
		NoteRelevancy();
		const int32 Id = Pieces.IndexOfByPredicate([&](const FPiece& Piece) { return Piece.Actor.Get() == &Actor; });
		const int32 CallId = Log.Calls.Num() / SeatCount;
		for (int32 Seat = 0; Seat < SeatCount; ++Seat)
		{
			Log.Calls.Add({Step, Seat, Id, SaysItIsRelevant(Actor, Seat), WasLatelyRelevant(Pieces[Id], Seat), false});
		}
		PartOf(Actor).Announce(CallId);
	}

	double GetSeconds() const { return Session.GetWorld()->GetNetDriver()->GetElapsedTime(); }

	bool WasLatelyRelevant(const FPiece& Piece, int32 Seat) const
	{
		// Longer than the relevant timeout and the wait for its test. A placed actor's channel never closes.
		const double LastSeconds = Piece.LastRelevantSeconds[Seat];
		return LastSeconds > 0 && (Piece.Actor->IsNetStartupActor() || GetSeconds() - LastSeconds < 8.0);
	}

	void NoteRelevancy()
	{
		for (FPiece& Piece : Pieces)
		{
			const AActor* Actor = Piece.Actor.Get();
			for (int32 Seat = 0; Actor && Seat < SeatCount; ++Seat)
			{
				const bool bIsRelevant = IsRelevant(*Actor, Seat);
				if (SaysItIsRelevant(*Actor, Seat))
				{
					Piece.LastRelevantSeconds[Seat] = GetSeconds();
				}
				Piece.bWokeUnseen[Seat] |= !bIsRelevant && Piece.bHasBeenDormant && PartOf(*Actor).Value == Step;
			}
			Piece.bHasBeenDormant |= Actor && Actor->NetDormancy > DORM_Awake;
		}
	}

	void Settle()
	{
		Session.Tick(10);
		Session.Tick(90, 0.1f);
		for (int32 Id = 0; Id < Pieces.Num(); ++Id)
		{
			for (int32 Seat = 0; Pieces[Id].Actor.IsValid() && Seat < SeatCount; ++Seat)
			{
				Seats[Seat] ? Inspect(Id, Seat) : void();
			}
		}
	}

	void Inspect(int32 Id, int32 Seat)
	{
		FPiece& Piece = Pieces[Id];
		const AActor& Actor = *Piece.Actor.Get();
		const AActor* Copy = Seats[Seat]->Find(&Actor);
		const bool bIsRelevant = IsRelevant(Actor, Seat);
		Piece.bWokeUnseen[Seat] &= !bIsRelevant;
		const int32 Value = Copy ? PartOf(*Copy).Value : 0;
		const bool bIsHidden = Copy && Copy->IsHidden();
		Log.Copies.Add({Step, Seat, Id, bIsRelevant, Actor.IsNetStartupActor() || Piece.bHasBeenDormant,
			!Actor.IsNetStartupActor() && (Actor.IsA<ATestZombie>() || Piece.bWokeUnseen[Seat]), Copy != nullptr,
			Copy && Value == PartOf(Actor).Value && bIsHidden == Actor.IsHidden(), Value, bIsHidden});
	}

	const ERandomGamePace Pace;
	/** The stand-in's own random numbers depend on what the driver does. */
	uint64 Dice;
	FRandomGameLog Log;
	FStandInSession Session;
	FStandInClient* Seats[SeatCount] = {};
	TArray<FPiece> Pieces;
	int32 Step = 0;
};

FRandomGameLog PlayRandomGame(int32 Seed, ERandomGamePace Pace, bool bUsesGraph)
{
	Configure(bUsesGraph ? "bEnableReplicationGraph=True" : "bEnableReplicationGraph=False");
	return FRandomGame(Seed, Pace).Play();
}
