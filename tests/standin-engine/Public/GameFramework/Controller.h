#pragma once

#include "GameFramework/Actor.h"
#include "Controller.generated.h"

struct FNavAgentProperties;
class APlayerState;

UCLASS(Abstract)
class AController : public AActor
{
	GENERATED_BODY()

public:
	AController(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UPROPERTY(Replicated)
	TObjectPtr<APlayerState> PlayerState;

	APawn* GetPawn() const { return Pawn; }
	void Possess(APawn* InPawn);
	void UnPossess();
	virtual bool IsLocalController() const { return HasAuthority(); }
	virtual void StopMovement() {}
	virtual const FNavAgentProperties& GetNavAgentPropertiesRef() const;
	virtual FVector GetNavAgentLocation() const;
	bool IsPlayerController() const;
	virtual FRotator GetControlRotation() const { return ControlRotation; }
	virtual void SetControlRotation(const FRotator& NewRotation) { ControlRotation = NewRotation; }
	virtual AActor* GetViewTarget() const;
	virtual void GetPlayerViewPoint(FVector& Location, FRotator& Rotation) const;

protected:
	FRotator ControlRotation{0, 0, 0};

private:
	UPROPERTY(Replicated)
	TObjectPtr<APawn> Pawn;
};
