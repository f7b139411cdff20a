#include "Navigation/ZombieSiteComponent.h"

#include "World/ZombieWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieSiteComponent)

void UZombieSiteComponent::SetCanSpawn(bool bNewCanSpawn)
{
	bCanSpawn = bNewCanSpawn;
	RefreshSite();
}

void UZombieSiteComponent::RefreshSite()
{
	// An actor that does not replicate has authority on a client too.
	if (ZombieWorld && !IsNetMode(NM_Client))
	{
		ZombieWorld->Gameplay.Navigator.SetSite(*this);
	}
}

void UZombieSiteComponent::OnJoinedWorld()
{
	FZombieNavigator::TakeOverInvoker(*GetOwner());
	RefreshSite();
}

void UZombieSiteComponent::OnLeavingWorld()
{
	ZombieWorld->Gameplay.Navigator.RemoveSite(*this);
}
