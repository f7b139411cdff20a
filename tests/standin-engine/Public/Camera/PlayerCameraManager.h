#pragma once

#include "GameFramework/Actor.h"
#include "PlayerCameraManager.generated.h"

/** Its view is cached once a frame, after tickable objects. */
UCLASS()
class APlayerCameraManager : public AActor
{
	GENERATED_BODY()

public:
	float DefaultFOV = 90;
	virtual FVector GetCameraLocation() const { return StandInLocation; }
	virtual FRotator GetCameraRotation() const { return StandInRotation; }
	virtual float GetFOVAngle() const { return LockedFOV > 0 ? LockedFOV : DefaultFOV; }
	virtual void SetFOV(float NewFOV) { LockedFOV = NewFOV; }
	virtual void UnlockFOV() { LockedFOV = 0; }
	virtual void UpdateCamera(float DeltaTime);

protected:
	float LockedFOV = 0;

private:
	FVector StandInLocation{0, 0, 0};
	FRotator StandInRotation{0, 0, 0};
	bool bStandInHasView = false;
};
