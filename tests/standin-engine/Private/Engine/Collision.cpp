#include "Engine/HitResult.h"
#include "Engine/World.h"

FCollisionQueryParams FCollisionQueryParams::DefaultQueryParam;
FCollisionResponseParams FCollisionResponseParams::DefaultResponseParam;

bool UWorld::LineTraceSingleByChannel(FHitResult& OutHit, const FVector& Start, const FVector& End, ECollisionChannel TraceChannel,
	const FCollisionQueryParams& Params, const FCollisionResponseParams& ResponseParam) const
{
	OutHit = {};
	bool bHasHit = false;
	FVector Reach = End;
	for (const FBox& Floor : StandInFloors)
	{
		if (Start.Z <= Floor.Max.Z || Reach.Z > Floor.Max.Z)
		{
			continue;
		}
		const FVector Point = FMath::Lerp(Start, Reach, (Start.Z - Floor.Max.Z) / (Start.Z - Reach.Z));
		if (Point.X >= Floor.Min.X && Point.X <= Floor.Max.X && Point.Y >= Floor.Min.Y && Point.Y <= Floor.Max.Y)
		{
			OutHit = {Point, FVector::UpVector};
			Reach = Point;
			bHasHit = true;
		}
	}
	return bHasHit;
}
