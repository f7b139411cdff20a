#include "Stream/ZombieStreamRelay.h"

#include "Stream/ZombieStream.h"
#include "Stream/ZombieStreamSender.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieStreamRelay)

UZombieStreamRelay::UZombieStreamRelay(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieStreamRelay::ClientReceive_Implementation(uint8 Epoch, const TArray<uint8>& Message)
{
	// The engine runs this on the server if the controller has just lost its connection.
	const TSharedPtr<FZombieStream> Stream = TZombiePerWorld<FZombieStream>::Find(this);
	if (Stream && IsNetMode(NM_Client))
	{
		Stream->Receiver.Receive(*this, Epoch, Message);
	}
}

void UZombieStreamRelay::ClientReceiveQueued_Implementation(uint8 Epoch, uint16 Number, const TArray<uint8>& Message)
{
	if (!Message.IsEmpty())
	{
		ClientReceive_Implementation(Epoch, Message);
	}
	ServerConfirm(Epoch, Number);
}

void UZombieStreamRelay::ServerConfirm_Implementation(uint8 Epoch, uint16 Number)
{
	const TSharedPtr<FZombieStream> Stream = TZombiePerWorld<FZombieStream>::Find(this);
	if (Stream && Stream->Sender && Stream->Sender->GetEpoch() == Epoch)
	{
		Stream->Sender->Confirm(*GetOwner(), Number);
	}
}

void UZombieStreamRelay::ServerAcknowledge_Implementation(uint8 Epoch, const TArray<uint8>& Acknowledgement)
{
	const TSharedPtr<FZombieStream> Stream = TZombiePerWorld<FZombieStream>::Find(this);
	if (Stream && Stream->Sender && Stream->Sender->GetEpoch() == Epoch)
	{
		Stream->Sender->Acknowledge(*GetOwner(), Acknowledgement);
	}
}

void UZombieStreamRelay::ServerDecline_Implementation(uint8 Epoch)
{
	const TSharedPtr<FZombieStream> Stream = TZombiePerWorld<FZombieStream>::Find(this);
	if (Stream && Stream->Sender && Stream->Sender->GetEpoch() == Epoch)
	{
		Stream->Sender->NoteDecline(*GetOwner());
	}
}
