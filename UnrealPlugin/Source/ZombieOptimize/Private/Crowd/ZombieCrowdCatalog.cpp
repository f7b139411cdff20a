#include "Crowd/ZombieCrowdCatalog.h"

#include "Crowd/ZombieCrowdKind.h"
#include "Crowd/ZombieCrowdKinds.h"
#include "Net/UnrealNetwork.h"
#include "World/ZombiePerWorld.h"

AZombieCrowdCatalog::AZombieCrowdCatalog(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	// As high as a game state's, since a client draws no record before it has this.
	constexpr float Priority = 10.0f;
	bReplicates = true;
	bAlwaysRelevant = true;
	NetPriority = Priority;
}

void AZombieCrowdCatalog::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AZombieCrowdCatalog, Kinds);
	DOREPLIFETIME(AZombieCrowdCatalog, StreamEpoch);
}

void AZombieCrowdCatalog::PostInitializeComponents()
{
	Super::PostInitializeComponents();
	if (const TSharedPtr<FZombieCrowdKinds> WorldsKinds = TZombiePerWorld<FZombieCrowdKinds>::Find(this))
	{
		WorldsKinds->SetCatalog(*this);
	}
}
