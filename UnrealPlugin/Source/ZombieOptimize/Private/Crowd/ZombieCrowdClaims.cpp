#include "Crowd/ZombieCrowdClaims.h"

#include "Bridge/ZombieConversions.h"
#include "Components/SkeletalMeshComponent.h"
#include "Crowd/ZombieCrowdTag.h"
#include "GameFramework/Actor.h"
#include "Horde/ZombieHorde.h"
#include "Horde/ZombieMesh.h"
#include "Stream/ZombieStreamTag.h"
#include "ZombieLODComponent.h"

void FZombieCrowdClaims::Add(UZombieCrowdTag& Tag)
{
	Tags.Add(&Tag);
}

void FZombieCrowdClaims::Remove(UZombieCrowdTag& Tag)
{
	Tags.RemoveAllSwap([&Tag](const TWeakObjectPtr<UZombieCrowdTag>& Each) { return !Each.IsValid() || Each.Get() == &Tag; });
}

void FZombieCrowdClaims::Settle()
{
	Winners.Reset();
	for (const TWeakObjectPtr<UZombieCrowdTag>& Tag : Tags)
	{
		if (Tag.IsValid() && Tag->HasClaimHere())
		{
			TWeakObjectPtr<UZombieCrowdTag>& Winner = Winners.FindOrAdd(Tag->GetClaim().Record);
			Winner = Winner.IsValid() && Winner->GetClaim().Serial > Tag->GetClaim().Serial ? Winner : Tag;
		}
	}
}

void FZombieCrowdClaims::Hear(const ZoptNotice& Notice)
{
	const bool bIsEnd = Notice.event == ZoptRecordEvent_DIED || Notice.event == ZoptRecordEvent_REMOVED;
	if (bIsEnd && FindActor(Notice.actor))
	{
		Winners.FindChecked(Notice.actor)->NoteEnd();
	}
}

void FZombieCrowdClaims::DropStaleClaims(const TArray<ZoptActorState>& LastPoses, const FZombieRecordSet* Living)
{
	// Farther than the engine's movement and the stream's ever disagree about one zombie.
	constexpr double FarthestCm = 500.0;
	bool bEngineMovesAny = false;
	for (auto It = Winners.CreateIterator(); It; ++It)
	{
		const AActor& Actor = *It.Value()->GetOwner();
		const UZombieStreamTag* StreamTag = Actor.FindComponentByClass<UZombieStreamTag>();
		const UZombieLODComponent* LOD = Actor.FindComponentByClass<UZombieLODComponent>();
		const bool bIsStreamed = StreamTag && StreamTag->IsStreamed();
		const bool bIsLiving = Living && Living->Find(It.Key());
		bEngineMovesAny = bEngineMovesAny || (!bIsStreamed && bIsLiving);
		// The engine can send an actor before its record, or from beyond its record's range. Nothing would move it.
		const bool bIsStranded = bIsStreamed && Living && !bIsLiving && !It.Value()->HasEnded() && !Actor.GetTearOff();
		// The server's stream moves no corpse.
		if (bIsStranded || (LOD && (LOD->IsParked() || (LOD->IsCorpse() && bIsStreamed))) ||
			(bIsStreamed && StreamTag->GetHandle() != It.Key()))
		{
			It.RemoveCurrent();
		}
	}
	for (int32 Index = 0; bEngineMovesAny && Index < LastPoses.Num(); ++Index)
	{
		const ZoptActorState& Pose = LastPoses[Index];
		const AActor* Actor = FindActor(Pose.actor);
		const UZombieStreamTag* StreamTag = Actor ? Actor->FindComponentByClass<UZombieStreamTag>() : nullptr;
		if (Actor && !(StreamTag && StreamTag->IsStreamed()) &&
			FVector::Dist(Actor->GetActorLocation(), ZombieBridge::ToVector(Pose.position_cm)) > FarthestCm)
		{
			Winners.Remove(Pose.actor);
		}
	}
}

void FZombieCrowdClaims::SettleAndFollow(const TArray<ZoptActorState>& LastPoses, const FZombieRecordSet* Living)
{
	Settle();
	DropStaleClaims(LastPoses, Living);
	Scratch.Reset();
	Scratch.Append(Tags);
	for (const TWeakObjectPtr<UZombieCrowdTag>& Tag : Scratch)
	{
		if (Tag.IsValid())
		{
			const ZoptHandle Record = Tag->GetClaim().Record;
			Tag->Follow(Record != ZoptHandle_NULL && FindActor(Record) != Tag->GetOwner());
		}
	}
}

AActor* FZombieCrowdClaims::FindActor(ZoptHandle Record) const
{
	const UZombieCrowdTag* Tag = Winners.FindRef(Record).Get();
	return Tag && Tag->GetClaim().Record == Record ? Tag->GetOwner() : nullptr;
}

void FZombieCrowdClaims::ListDrawn(FZombieHorde& Horde, TArray<ZoptHandle>& OutRecords) const
{
	OutRecords.Reset();
	for (const auto& Pair : Winners)
	{
		const AActor* Actor = FindActor(Pair.Key);
		const FZombieHordeMember* Member = Actor ? Horde.Find(Actor) : nullptr;
		const USkeletalMeshComponent* Mesh = Member && (Member->Savings & ZoptSavings_MESH) ? FindZombieMesh(*Actor) : nullptr;
		if (Actor && (!Mesh || Mesh->GetVisibleFlag()))
		{
			OutRecords.Add(Pair.Key);
		}
	}
	OutRecords.Sort();
}
