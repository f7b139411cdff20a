#include "Stream/ZombieStreamRelay.h"

#include "Stream/ZombieStreamSender.h"
#include "World/ZombieWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieStreamRelay)

UZombieStreamRelay::UZombieStreamRelay(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieStreamRelay::ClientReceive_Implementation(uint8 Epoch, const TArray<uint8>& Message)
{
	// The engine runs this on the server if the controller has just lost its connection.
	const TSharedPtr<FZombieWorld> World = FZombieWorld::Find(this);
	if (World && IsNetMode(NM_Client))
	{
		World->StreamReceiver.Receive(*this, Epoch, Message);
	}
}

void UZombieStreamRelay::ServerAcknowledge_Implementation(uint8 Epoch, const TArray<uint8>& Acknowledgement)
{
	const TSharedPtr<FZombieWorld> World = FZombieWorld::Find(this);
	if (World && World->StreamSender && World->StreamSender->GetEpoch() == Epoch)
	{
		World->StreamSender->Acknowledge(*GetOwner(), Acknowledgement);
	}
}

void UZombieStreamRelay::ServerDecline_Implementation(uint8 Epoch)
{
	const TSharedPtr<FZombieWorld> World = FZombieWorld::Find(this);
	if (World && World->StreamSender && World->StreamSender->GetEpoch() == Epoch)
	{
		World->StreamSender->NoteDecline(*GetOwner());
	}
}
