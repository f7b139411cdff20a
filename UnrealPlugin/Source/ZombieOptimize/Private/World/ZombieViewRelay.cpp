#include "World/ZombieViewRelay.h"

#include "Bridge/ZombieBridge.h"
#include "Camera/PlayerCameraManager.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "Net/UnrealNetwork.h"

#include UE_INLINE_GENERATED_CPP_BY_NAME(ZombieViewRelay)

UZombieViewRelay::UZombieViewRelay(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	SetIsReplicatedByDefault(true);
}

void UZombieViewRelay::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(UZombieViewRelay, ClaimedDegrees);
}

void UZombieViewRelay::Update(APlayerController& Controller)
{
	// A zoom changes in every frame while it lasts.
	constexpr double ClaimPeriodSeconds = 0.1;
	constexpr float ToleratedShare = 0.02f;
	UZombieViewRelay* Relay = Controller.FindComponentByClass<UZombieViewRelay>();
	if (Controller.HasAuthority())
	{
		if (!Relay && Controller.GetNetConnection())
		{
			NewObject<UZombieViewRelay>(&Controller, NAME_None, RF_Transient)->RegisterComponent();
			Controller.ForceNetUpdate();
		}
		return;
	}
	const UWorld& World = *Controller.GetWorld();
	const float Degrees = Relay && !World.IsPlayingReplay() ? FindFovDegrees(Controller) : 0.0f;
	if (Degrees <= 0.0f || FMath::Abs(Degrees - Relay->ClaimedDegrees) <= Degrees * ToleratedShare)
	{
		return;
	}
	// Travel starts the clock again.
	const double WaitSeconds = Relay->NextClaimSeconds - World.GetRealTimeSeconds();
	if (WaitSeconds <= 0.0 || WaitSeconds > ClaimPeriodSeconds)
	{
		Relay->NextClaimSeconds = World.GetRealTimeSeconds() + ClaimPeriodSeconds;
		Relay->ServerClaimFov(Degrees);
	}
}

float UZombieViewRelay::FindFovDegrees(const APlayerController& Controller)
{
	// A camera that has never been updated reports 0.
	const APlayerCameraManager* Camera = Controller.PlayerCameraManager;
	const float ReportedDegrees = Camera ? Camera->GetFOVAngle() : 0.0f;
	const float OwnDegrees = ReportedDegrees > 0.0f && ReportedDegrees <= 360.0f ? ReportedDegrees : 0.0f;
	const UZombieViewRelay* Relay = Controller.FindComponentByClass<UZombieViewRelay>();
	if (!Relay || Relay->LimitedDegrees == 0.0f)
	{
		return OwnDegrees;
	}
	// A game that zooms the server's camera too knows sooner, and is not limited.
	const bool bIsZoomedHere = OwnDegrees > 0.0f && OwnDegrees < Camera->DefaultFOV;
	return bIsZoomedHere ? FMath::Min(OwnDegrees, Relay->LimitedDegrees) : Relay->LimitedDegrees;
}

void UZombieViewRelay::ServerClaimFov_Implementation(float Degrees)
{
	// A bad claim is dropped in silence, or a client could fill the log.
	float Limited = 0.0f;
	if (ZombieBridge::IsLibraryUsable() && zopt::limit_fov(Degrees, Limited) == ZoptStatus_OK)
	{
		ClaimedDegrees = Degrees;
		LimitedDegrees = Limited;
	}
}
