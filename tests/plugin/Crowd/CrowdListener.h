#pragma once

#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdSubsystem.h"
#include "Engine/World.h"
#include "CrowdListener.generated.h"

/** Counts one world's crowd events, and runs a test's code inside them. */
UCLASS()
class ATestCrowdListener : public AActor
{
	GENERATED_BODY()

public:
	static ATestCrowdListener& In(UWorld* World);

	UFUNCTION()
	void NoteGotActor(FZombieCrowdHandle Zombie, AActor* Actor) { Note("got", Zombie); }
	UFUNCTION()
	void NoteLosingActor(FZombieCrowdHandle Zombie, AActor* Actor) { Note("losing", Zombie); }
	UFUNCTION()
	void NoteReleasedActor(FZombieCrowdHandle Zombie, AActor* Actor);
	UFUNCTION()
	void NoteDeath(FZombieCrowdHandle Zombie, UZombieCrowdKind* Kind, FVector Location);
	UFUNCTION()
	void NoteEnter(FZombieCrowdHandle Zombie, UZombieCrowdKind* Kind, FVector Location);
	UFUNCTION()
	void NoteLeave(FZombieCrowdHandle Zombie, EZombieCrowdLeave Reason);

	/** What each zombie has been through, such as "entered got died left:died ". */
	TMap<FZombieCrowdHandle, FString> Stories;
	TSet<FZombieCrowdHandle> Present;
	TArray<FZombieCrowdHandle> Released;
	FVector LastDeathLocation{0, 0, 0};
	TFunction<void(const FString&, FZombieCrowdHandle)> OnEvent;

private:
	void Note(const FString& Event, FZombieCrowdHandle Zombie);
};
