#pragma once

#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Character.h"

/** A character's own mesh, or else an actor's first skeletal one. It may be null. */
inline USkeletalMeshComponent* FindZombieMesh(const AActor& Zombie)
{
	const ACharacter* Character = Cast<ACharacter>(&Zombie);
	return Character ? Character->GetMesh() : Zombie.FindComponentByClass<USkeletalMeshComponent>();
}
