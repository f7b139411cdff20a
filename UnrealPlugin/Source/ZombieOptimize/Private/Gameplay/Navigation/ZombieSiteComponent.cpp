#include "Navigation/ZombieSiteComponent.h"

#include "Gameplay/Navigation/ZombieNavigator.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieSiteComponent)

void UZombieSiteComponent::SetCanSpawn(bool bNewCanSpawn)
{
	bCanSpawn = bNewCanSpawn;
	RefreshSite();
}

void UZombieSiteComponent::RefreshSite()
{
	// An actor that does not replicate has authority on a client too.
	if (Navigator && !IsNetMode(NM_Client))
	{
		Navigator->SetSite(*this);
	}
}

void UZombieSiteComponent::OnJoinedWorld()
{
	Navigator = TZombiePerWorld<FZombieNavigator>::Find(this);
	FZombieNavigator::TakeOverInvoker(*GetOwner());
	RefreshSite();
}

void UZombieSiteComponent::OnLeavingWorld()
{
	Navigator->RemoveSite(*this);
	Navigator.Reset();
}
