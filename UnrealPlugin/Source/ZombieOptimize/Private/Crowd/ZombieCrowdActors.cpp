#include "Crowd/ZombieCrowdActors.h"

#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "CoreGlobals.h"
#include "Crowd/ZombieCrowdPool.h"
#include "Crowd/ZombieCrowdTag.h"
#include "GameFramework/Actor.h"
#include "Horde/ZombieHorde.h"
#include "Horde/ZombieMesh.h"
#include "ZombieLODComponent.h"

bool FZombieCrowdActors::Bind(ZoptHandle Record, AActor& Actor)
{
	FZombieHordeMember* Member = Horde.Find(&Actor);
	if (!Member || Member->Component->IsParked())
	{
		return false;
	}
	Horde.SetRecord(*Member, Record);
	Bodies.Add(Record, {&Actor, {Record}, GFrameCounter});
	FZombieCrowdClaim Claim;
	Claim.Record = Record;
	Claim.Serial = ++LastSerial;
	UZombieCrowdTag::SetClaim(Actor, Claim);
	return true;
}

AActor* FZombieCrowdActors::Unbind(ZoptHandle Record)
{
	FBody Body;
	AActor* Actor = Bodies.RemoveAndCopyValue(Record, Body) ? Body.Actor.Get() : nullptr;
	if (!Actor || Actor->IsActorBeingDestroyed())
	{
		return nullptr;
	}
	if (FZombieHordeMember* Member = Horde.Find(Actor))
	{
		Horde.SetRecord(*Member, ZoptHandle_NULL);
	}
	UZombieCrowdTag::SetClaim(*Actor, {});
	return Actor;
}

AActor* FZombieCrowdActors::Find(ZoptHandle Record) const
{
	const FBody* Body = Bodies.Find(Record);
	const FZombieHordeMember* Member = Body ? Horde.Find(Body->Actor.Get()) : nullptr;
	return Member && Member->Record == Record ? Member->Actor : nullptr;
}

TOptional<ZoptActorState> FZombieCrowdActors::ReadState(ZoptHandle Record) const
{
	const AActor* Actor = Find(Record);
	if (!Actor)
	{
		return {};
	}
	ZoptActorState State = FZombieHorde::ReadRecord(*Horde.Find(Actor));
	if (Bodies.FindChecked(Record).BoundInFrame == GFrameCounter)
	{
		State.flags &= ~static_cast<ZoptActorFlags>(ZoptActorFlags_TELEPORTED);
	}
	return State;
}

FZombieCrowdActors::FNews FZombieCrowdActors::ReadNews(ZoptHandle Record, const FBody& Body) const
{
	// One that was killed and destroyed in the same frame still died.
	const AActor* Actor = Body.Actor.Get(true);
	const UZombieLODComponent* LOD = Actor ? Actor->FindComponentByClass<UZombieLODComponent>() : nullptr;
	const bool bIsLost = !Find(Record);
	const USkeletalMeshComponent* Mesh = Actor && !bIsLost ? FindZombieMesh(*Actor) : nullptr;
	const UAnimInstance* Animation = Mesh ? Mesh->GetAnimInstance() : nullptr;
	const bool bIsBusy = Actor && !bIsLost && (FZombieCrowdPool::IsCarried(*Actor) || (Animation && Animation->Montage_IsPlaying(nullptr)));
	// Tearing off is the engine's own way to leave a corpse to clients.
	return {Record, bIsLost, (LOD && LOD->IsCorpse()) || (Actor && Actor->GetTearOff()), bIsBusy};
}

void FZombieCrowdActors::Read(TArray<ZoptActorState>& OutStates, TArray<FNews>& OutNews)
{
	OutStates.Reset();
	OutNews.Reset();
	for (auto& Pair : Bodies)
	{
		if (const TOptional<ZoptActorState> State = ReadState(Pair.Key); State.IsSet())
		{
			OutStates.Add(State.GetValue());
		}
		if (const FNews News = ReadNews(Pair.Key, Pair.Value); News != Pair.Value.Last)
		{
			Pair.Value.Last = News;
			OutNews.Add(News);
		}
	}
}
