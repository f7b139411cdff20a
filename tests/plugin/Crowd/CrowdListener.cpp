#include "Crowd/CrowdListener.h"

#include "StandInTest.h"

ATestCrowdListener& ATestCrowdListener::In(UWorld* World)
{
	ATestCrowdListener* Listener = World->SpawnActor<ATestCrowdListener>();
	UZombieCrowdSubsystem* Crowd = World->GetSubsystem<UZombieCrowdSubsystem>();
	Crowd->OnGotActor.AddDynamic(Listener, &ATestCrowdListener::NoteGotActor);
	Crowd->OnLosingActor.AddDynamic(Listener, &ATestCrowdListener::NoteLosingActor);
	Crowd->OnReleasedActor.AddDynamic(Listener, &ATestCrowdListener::NoteReleasedActor);
	Crowd->OnDied.AddDynamic(Listener, &ATestCrowdListener::NoteDeath);
	Crowd->OnEntered.AddDynamic(Listener, &ATestCrowdListener::NoteEnter);
	Crowd->OnLeft.AddDynamic(Listener, &ATestCrowdListener::NoteLeave);
	return *Listener;
}

void ATestCrowdListener::NoteReleasedActor(FZombieCrowdHandle Zombie, AActor* Actor)
{
	Released.Add(Zombie);
	if (OnEvent)
	{
		OnEvent("released", Zombie);
	}
}

void ATestCrowdListener::NoteDeath(FZombieCrowdHandle Zombie, UZombieCrowdKind* Kind, FVector Location)
{
	LastDeathLocation = Location;
	Note("died", Zombie);
}

void ATestCrowdListener::NoteEnter(FZombieCrowdHandle Zombie, UZombieCrowdKind* Kind, FVector Location)
{
	EXPECT(Kind && !Present.Contains(Zombie));
	Present.Add(Zombie);
	Note("entered", Zombie);
}

void ATestCrowdListener::NoteLeave(FZombieCrowdHandle Zombie, EZombieCrowdLeave Reason)
{
	EXPECT_EQ(Present.Remove(Zombie), 1);
	Note(Reason == EZombieCrowdLeave::Died ? "left:died" : Reason == EZombieCrowdLeave::Removed ? "left:removed" : "left:range", Zombie);
}

void ATestCrowdListener::Note(const FString& Event, FZombieCrowdHandle Zombie)
{
	Stories.FindOrAdd(Zombie) += Event + " ";
	if (OnEvent)
	{
		OnEvent(Event, Zombie);
	}
}
