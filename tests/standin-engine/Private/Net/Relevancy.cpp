#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Controller.h"
#include "GameFramework/GameNetworkManager.h"
#include "GameFramework/Pawn.h"
#include "StandInNet.h"

DEFINE_LOG_CATEGORY_STATIC(LogNet, Log, All);

bool USceneComponent::IsCollisionEnabled() const
{
	const UPrimitiveComponent* Primitive = Cast<UPrimitiveComponent>(this);
	return Primitive && Primitive->StandInCollision != ECollisionEnabled::NoCollision && GetOwner()->GetActorEnableCollision();
}

static bool BelongsToViewer(const AActor& Actor, const AActor* RealViewer, const AActor* ViewTarget)
{
	return Actor.bAlwaysRelevant || Actor.IsOwnedBy(ViewTarget) || Actor.IsOwnedBy(RealViewer) || Actor.GetInstigator() == ViewTarget;
}

static bool IsIntangible(const AActor& Actor)
{
	return !Actor.GetRootComponent() || !Actor.GetRootComponent()->IsCollisionEnabled();
}

static bool IsInRange(const AActor& Actor, const FVector& From)
{
	return !GetDefault<AGameNetworkManager>()->bUseDistanceBasedRelevancy ||
		FVector::DistSquared(From, Actor.GetActorLocation()) < Actor.GetNetCullDistanceSquared();
}

static bool RidesOn(const AActor* Rider, const AActor* Mount)
{
	const AActor* Parent = Rider ? Rider->GetAttachParentActor() : nullptr;
	return Parent && (Parent == Mount || RidesOn(Parent, Mount));
}

bool AActor::IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const
{
	if (BelongsToViewer(*this, RealViewer, ViewTarget))
	{
		return true;
	}
	const USceneComponent* Socket = RootComponent && !bOnlyRelevantToOwner ? RootComponent->GetAttachParent() : nullptr;
	const AActor* Decider = bNetUseOwnerRelevancy ? Owner.Get() : nullptr;
	if (!Decider && Socket && (Socket->IsA<USkeletalMeshComponent>() || Socket->GetOwner() == Owner))
	{
		Decider = Socket->GetOwner();
	}
	if (Decider)
	{
		return Decider->IsNetRelevantFor(RealViewer, ViewTarget, SrcLocation);
	}
	if (bOnlyRelevantToOwner || (IsHidden() && IsIntangible(*this)))
	{
		return false;
	}
	UE_CLOG(!RootComponent, LogNet, Warning, TEXT("%s has no root component to measure relevancy from"), *GetName());
	return RootComponent && IsInRange(*this, SrcLocation);
}

// A pawn ignores bNetUseOwnerRelevancy, and takes no relevancy from what it is attached to.
bool APawn::IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const
{
	if (BelongsToViewer(*this, RealViewer, ViewTarget) || RealViewer == Controller || RidesOn(this, ViewTarget) ||
		RidesOn(ViewTarget, this))
	{
		return true;
	}
	return !((IsHidden() || bOnlyRelevantToOwner) && IsIntangible(*this)) && IsInRange(*this, SrcLocation);
}
