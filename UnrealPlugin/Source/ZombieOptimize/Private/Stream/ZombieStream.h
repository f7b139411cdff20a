#pragma once

#include "Stream/ZombieStreamReceiver.h"
#include "World/ZombieSupervisor.h"

class FZombieStreamSender;

/** One world's two ends of the movement stream, where the components that carry it find them. */
class FZombieStream
{
public:
	FZombieStream(UWorld& World, FZombieSupervisor& InSupervisor)
		: Receiver(World, InSupervisor)
		, Supervisor(InSupervisor)
	{
	}

	/** Whether the settings in force ask for it. A client takes it whatever its own say. */
	bool IsEnabled() const { return Supervisor.IsStreamEnabled(); }

	/** Set while a transport has a working core. */
	FZombieStreamSender* Sender = nullptr;
	FZombieStreamReceiver Receiver;

private:
	const FZombieSupervisor& Supervisor;
};
