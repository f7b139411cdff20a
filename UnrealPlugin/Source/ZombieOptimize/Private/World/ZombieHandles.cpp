#include "World/ZombieHandles.h"

FZombieHandles::FZombieHandles()
{
	Registry.Create([](ZoptStatus& Status) { return zopt::new_registry(Status); });
}

ZoptHandle FZombieHandles::Acquire(AActor& Actor)
{
	ZoptHandle Handle = Find(&Actor);
	if (Handle != ZoptHandle_NULL)
	{
		++Slots[ZombieBridge::IndexOf(Handle)].Holders;
		return Handle;
	}
	Handle = Issue();
	if (Handle != ZoptHandle_NULL)
	{
		Slots[ZombieBridge::IndexOf(Handle)].Actor = &Actor;
		HandlesByActor.Add(&Actor, Handle);
	}
	return Handle;
}

ZoptHandle FZombieHandles::Issue()
{
	ZoptHandle Handle = ZoptHandle_NULL;
	if (Registry.Call(&zopt::Registry::issue, Handle))
	{
		const int32 Index = ZombieBridge::IndexOf(Handle);
		Slots.SetNum(FMath::Max(Slots.Num(), Index + 1), EAllowShrinking::No);
		Slots[Index] = {Handle, TObjectKey<AActor>(), 1};
	}
	return Handle;
}

void FZombieHandles::Release(ZoptHandle Handle)
{
	if (!IsLive(Handle))
	{
		return;
	}
	FSlot& Slot = Slots[ZombieBridge::IndexOf(Handle)];
	if (--Slot.Holders == 0)
	{
		HandlesByActor.Remove(Slot.Actor);
		Slot = FSlot();
		Registry.Call(&zopt::Registry::release, Handle);
	}
}

AActor* FZombieHandles::Resolve(ZoptHandle Handle) const
{
	return IsLive(Handle) ? Slots[ZombieBridge::IndexOf(Handle)].Actor.ResolveObjectPtr() : nullptr;
}

bool FZombieHandles::IsLive(ZoptHandle Handle) const
{
	const int32 Index = ZombieBridge::IndexOf(Handle);
	return Handle != ZoptHandle_NULL && Slots.IsValidIndex(Index) && Slots[Index].Handle == Handle;
}
