#include "Events/ZombieHitSubsystem.h"

#include "Engine/World.h"
#include "Gameplay/Events/ZombieEvents.h"
#include "World/ZombiePerWorld.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieHitSubsystem)

void UZombieHitSubsystem::ReportHit(const FZombieHitDetails& Hit)
{
	const TSharedPtr<FZombieEvents> Events = TZombiePerWorld<FZombieEvents>::Find(this);
	if (!Events || GetWorld()->IsNetMode(NM_Client))
	{
		UE_LOG(LogZombieOptimize, Warning, TEXT("Only a server can report a hit."));
		return;
	}
	Events->Hits.Add(Hit);
	if (!GetWorld()->IsNetMode(NM_DedicatedServer))
	{
		OnHit.Broadcast(Hit);
	}
}

bool UZombieHitSubsystem::DoesSupportWorldType(const EWorldType::Type WorldType) const
{
	return WorldType == EWorldType::Game || WorldType == EWorldType::PIE;
}
