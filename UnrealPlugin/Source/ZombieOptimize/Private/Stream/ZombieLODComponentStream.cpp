#include "GameFramework/Actor.h"
#include "Stream/ZombieStreamBits.h"
#include "Stream/ZombieStreamSender.h"
#include "Stream/ZombieStreamTag.h"
#include "World/ZombieWorld.h"
#include "ZombieLODComponent.h"

bool UZombieLODComponent::IsMovementStreamed() const
{
	const UZombieStreamTag* Tag = GetOwner() ? GetOwner()->FindComponentByClass<UZombieStreamTag>() : nullptr;
	return Tag && Tag->IsStreamed();
}

void UZombieLODComponent::SetAllowsStreaming(bool bNewAllowsStreaming)
{
	bAllowsStreaming = bNewAllowsStreaming;
	// At once, so that the game's next line can change the actor's movement replication for good.
	if (!bAllowsStreaming && ZombieWorld && ZombieWorld->StreamSender && IsMovementStreamed())
	{
		ZombieWorld->StreamSender->Release(*GetOwner());
		ZombieWorld->MarkChanged(*GetOwner());
	}
	NotifyWorld();
}

void UZombieLODComponent::SetGameBits(int32 NewBits)
{
	if ((NewBits & ~ZombieStream::AllGameBits) != 0)
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("%s keeps its game bits: %d is not from 0 to 15."), *GetNameSafe(GetOwner()), NewBits);
	}
	else if (GameBits != NewBits)
	{
		GameBits = static_cast<uint8>(NewBits);
		ReplicateGameBits();
		NotifyWorld();
	}
}

void UZombieLODComponent::ReplicateGameBits()
{
	if (ZombieWorld && GetOwner()->HasAuthority() && UZombieStreamTag::FindOrAdd(*GetOwner()).UpdateGameBits())
	{
		ZombieWorld->MarkChanged(*GetOwner());
	}
}
