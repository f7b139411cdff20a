#pragma once

#include "Components/PrimitiveComponent.h"
#include "CapsuleComponent.generated.h"

UCLASS()
class UCapsuleComponent : public UPrimitiveComponent
{
	GENERATED_BODY()

public:
	UCapsuleComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get())
		: Super(ObjectInitializer)
	{
		InitCapsuleSize(34, 88);
	}
	void InitCapsuleSize(float InRadius, float InHalfHeight)
	{
		Bounds.BoxExtent = FVector(InRadius, InRadius, InHalfHeight);
		Bounds.SphereRadius = InHalfHeight;
	}
	float GetScaledCapsuleRadius() const { return float(Bounds.BoxExtent.X); }
	float GetScaledCapsuleHalfHeight() const { return float(Bounds.BoxExtent.Z); }
};
