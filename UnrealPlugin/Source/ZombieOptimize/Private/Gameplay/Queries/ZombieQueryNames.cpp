#include "Gameplay/Queries/ZombieQueryNames.h"

#include "EnvironmentQuery/EnvQuery.h"
#include "World/ZombieHandles.h"

FZombieQueryNames::FZombieQueryNames(FZombieHandles& InHandles)
	: Handles(InHandles)
{
}

uint64 FZombieQueryNames::NumberTemplate(const UEnvQuery& Query)
{
	const uint64* Known = Templates.Find(&Query);
	return Known ? *Known : Templates.Add(&Query, static_cast<uint64>(TemplateNames.Add(Query.GetName())));
}

uint64 FZombieQueryNames::NumberParameter(FName Name)
{
	const uint64* Known = Parameters.Find(Name);
	return Known ? *Known : Parameters.Add(Name, static_cast<uint64>(Parameters.Num()));
}

ZoptHandle FZombieQueryNames::HoldActor(AActor* Actor)
{
	if (!IsValid(Actor))
	{
		return ZoptHandle_NULL;
	}
	ZoptHandle Handle = Handles.Find(Actor);
	if (!HeldActors.Contains(Handle))
	{
		Handle = Handles.Acquire(*Actor);
		HeldActors.Add(Handle);
	}
	return Handle;
}

ZoptHandle FZombieQueryNames::DropActor(const AActor& Actor)
{
	const ZoptHandle Handle = Handles.Find(&Actor);
	if (HeldActors.Remove(Handle) == 0)
	{
		return ZoptHandle_NULL;
	}
	Handles.Release(Handle);
	return Handle;
}

void FZombieQueryNames::DropDestroyedActors(TFunctionRef<void(ZoptHandle)> OnDropped)
{
	for (auto It = HeldActors.CreateIterator(); It; ++It)
	{
		if (!Handles.Resolve(*It))
		{
			OnDropped(*It);
			Handles.Release(*It);
			It.RemoveCurrent();
		}
	}
}
