#include "Crowd/ZombieCrowdEasing.h"

#include "Horde/ZombieMesh.h"

void FZombieCrowdEasing::Start(const AActor& Actor, double AboveCm)
{
	USceneComponent* Mesh = FindZombieMesh(Actor);
	if (Mesh && Mesh->GetAttachParent() && !Actor.IsNetMode(NM_DedicatedServer) && AboveCm != 0.0)
	{
		const FVector Home = Mesh->GetRelativeLocation();
		Mesh->SetWorldLocation(Mesh->GetComponentLocation() + FVector(0.0, 0.0, AboveCm));
		Eases.Add({Mesh, Home, Mesh->GetRelativeLocation() - Home});
	}
}

bool FZombieCrowdEasing::Advance(FEase& Ease, double Step)
{
	// A crouch, a ragdoll or the game may have put the mesh elsewhere, and then it is theirs.
	constexpr double ToleranceCm = 0.01;
	USceneComponent* Mesh = Ease.Mesh.Get();
	if (!Mesh || !Mesh->GetRelativeLocation().Equals(Ease.Home + Ease.Offset * Ease.Share, ToleranceCm))
	{
		return false;
	}
	Ease.Share = FMath::Max(Ease.Share - Step, 0.0);
	Mesh->SetRelativeLocation(Ease.Home + Ease.Offset * Ease.Share);
	return Ease.Share > 0.0;
}

void FZombieCrowdEasing::Finish(const AActor& Actor)
{
	const int32 Index =
		Eases.IndexOfByPredicate([&Actor](const FEase& Ease) { return Ease.Mesh.IsValid() && Ease.Mesh->GetOwner() == &Actor; });
	if (Index != INDEX_NONE)
	{
		FEase Ease = Eases[Index];
		Eases.RemoveAt(Index, EAllowShrinking::No);
		Advance(Ease, 1.0);
	}
}

void FZombieCrowdEasing::Update(double ElapsedSeconds)
{
	constexpr double EaseSeconds = 0.3;
	// A move's overlaps run game code, which may start and finish others.
	Scratch.Reset();
	Swap(Scratch, Eases);
	for (FEase& Ease : Scratch)
	{
		if (Advance(Ease, ElapsedSeconds / EaseSeconds))
		{
			Eases.Add(Ease);
		}
	}
}
