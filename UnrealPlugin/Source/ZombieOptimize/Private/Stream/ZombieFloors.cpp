#include "Stream/ZombieFloors.h"

#include "Components/PrimitiveComponent.h"
#include "GameFramework/Character.h"
#include "Stream/ZombieStreamRules.h"

void FZombieFloors::BeginFrame(double InNowSeconds)
{
	NowSeconds = InNowSeconds;
	for (auto It = Floors.CreateIterator(); It; ++It)
	{
		if (NowSeconds - It.Value().AskedAtSeconds > GetZombieStreamRules().floor_rest_s)
		{
			It.RemoveCurrent();
		}
	}
}

bool FZombieFloors::IsCarried(const ACharacter& Zombie)
{
	const FBasedMovementInfo& Based = Zombie.GetBasedMovement();
	if (!Based.HasRelativeLocation())
	{
		return false;
	}
	// A bone moves without its component.
	if (!Based.BoneName.IsNone())
	{
		return true;
	}
	const UPrimitiveComponent* Base = Based.MovementBase;
	const FVector Location = Base->GetComponentLocation();
	const FRotator Rotation = Base->GetComponentRotation();
	FFloor* Known = Floors.Find(Base);
	FFloor& Floor = Known ? *Known : Floors.Add(Base, {Location, Rotation});
	if (Floor.Location != Location || Floor.Rotation != Rotation)
	{
		Floor = {Location, Rotation, NowSeconds + GetZombieStreamRules().floor_rest_s};
	}
	Floor.AskedAtSeconds = NowSeconds;
	return NowSeconds < Floor.RestsAtSeconds;
}
