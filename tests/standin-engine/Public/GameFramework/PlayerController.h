#pragma once

#include "Camera/PlayerCameraManager.h"
#include "GameFramework/Controller.h"
#include "PlayerController.generated.h"

class UPlayer;

UCLASS()
class APlayerController : public AController
{
	GENERATED_BODY()

public:
	APlayerController(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	UPROPERTY()
	TObjectPtr<UPlayer> Player;
	UPROPERTY()
	TObjectPtr<APlayerCameraManager> PlayerCameraManager;
	UPROPERTY()
	TObjectPtr<UNetConnection> NetConnection;

	bool IsLocalController() const override { return Player && !NetConnection; }
	UNetConnection* GetNetConnection() const override { return NetConnection; }
	const AActor* GetNetOwner() const override { return this; }
	bool IsNetRelevantFor(const AActor* RealViewer, const AActor* ViewTarget, const FVector& SrcLocation) const override
	{
		return RealViewer == this;
	}
	AActor* GetViewTarget() const override;
	virtual void SetViewTarget(AActor* NewViewTarget) { StandInViewTarget = NewViewTarget; }
	void GetPlayerViewPoint(FVector& Location, FRotator& Rotation) const override;
	void PostInitializeComponents() override;
	void Destroyed() override;

private:
	UPROPERTY(Replicated)
	TObjectPtr<AActor> StandInViewTarget;
};
