#include "Crowd/ZombieCrowdKinds.h"

#include "Crowd/ZombieCrowdCatalog.h"
#include "Crowd/ZombieCrowdKind.h"
#include "Engine/World.h"

ZoptCrowdKind FZombieCrowdKinds::ToCore(const UZombieCrowdKind& Kind)
{
	const auto ToClip = [](const FZombieCrowdClip& Clip)
	{ return ZoptClip{static_cast<uint32>(Clip.StartFrame), static_cast<uint32>(Clip.EndFrame)}; };
	ZoptCrowdKind Core{};
	Core.radius_cm = Kind.CapsuleRadiusCm;
	Core.half_height_cm = Kind.CapsuleHalfHeightCm;
	Core.min_speed_cm_s = Kind.MinSpeedCmPerSecond;
	Core.max_speed_cm_s = Kind.MaxSpeedCmPerSecond;
	Core.health = Kind.Health;
	Core.has_class = Kind.ActorClass.Get() ? 1 : 0;
	Core.mesh_yaw_degrees = Kind.MeshYawDegrees;
	Core.frames_per_s = Kind.FramesPerSecond;
	Core.stride_speed_cm_s = Kind.StrideSpeedCmPerSecond;
	Core.idle = ToClip(Kind.Idle);
	Core.walk = ToClip(Kind.Walk);
	Core.attack = ToClip(Kind.Attack);
	Core.death = ToClip(Kind.Death);
	return Core;
}

UZombieCrowdKind* FZombieCrowdKinds::Find(uint32 Number) const
{
	return Number < static_cast<uint32>(Num()) ? Catalog->Kinds[static_cast<int32>(Number)].Get() : nullptr;
}

TOptional<uint32> FZombieCrowdKinds::FindNumber(const UZombieCrowdKind& Kind) const
{
	for (uint32 Number = 0; Number < static_cast<uint32>(Num()); ++Number)
	{
		if (Find(Number) == &Kind)
		{
			return Number;
		}
	}
	return {};
}

int32 FZombieCrowdKinds::Num() const
{
	return Catalog.IsValid() ? Catalog->Kinds.Num() : 0;
}

bool FZombieCrowdKinds::BelongTo(const TOptional<uint8>& StreamEpoch) const
{
	return Catalog.IsValid() && StreamEpoch.IsSet() && Catalog->StreamEpoch == StreamEpoch.GetValue();
}

bool FZombieCrowdKinds::Add(UWorld& World, UZombieCrowdKind& Kind)
{
	if (!Catalog.IsValid())
	{
		Catalog = World.SpawnActor<AZombieCrowdCatalog>();
	}
	if (Catalog.IsValid())
	{
		Catalog->Kinds.Add(&Kind);
		Catalog->ForceNetUpdate();
	}
	return Catalog.IsValid();
}

void FZombieCrowdKinds::SetStreamEpoch(uint8 StreamEpoch)
{
	if (Catalog.IsValid() && Catalog->StreamEpoch != StreamEpoch)
	{
		Catalog->StreamEpoch = StreamEpoch;
		Catalog->ForceNetUpdate();
	}
}

void FZombieCrowdKinds::Withdraw()
{
	if (Catalog.IsValid())
	{
		Catalog->Destroy();
	}
}

void FZombieCrowdKinds::SetCatalog(AZombieCrowdCatalog& NewCatalog)
{
	Catalog = &NewCatalog;
}
