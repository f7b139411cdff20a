#pragma once

#include "AITypes.h"
#include "Components/ActorComponent.h"
#include "PathFollowingComponent.generated.h"

class UCharacterMovementComponent;

namespace EPathFollowingRequestResult
{
enum Type : int
{
	Failed,
	AlreadyAtGoal,
	RequestSuccessful
};
}

namespace EPathFollowingStatus
{
enum Type : int
{
	Idle,
	Waiting,
	Paused,
	Moving
};
}

namespace EPathFollowingResult
{
enum Type : int
{
	Success,
	Blocked,
	OffPath,
	Aborted,
	Skipped_DEPRECATED,
	Invalid
};
}

namespace FPathFollowingResultFlags
{
using Type = uint16;
inline const Type None = 0;
inline const Type InvalidPath = 1 << 5;
inline const Type MovementStop = 1 << 6;
inline const Type NewRequest = 1 << 7;
inline const Type ForcedScript = 1 << 8;
}

enum class EPathFollowingVelocityMode : uint8
{
	Reset,
	Keep
};

struct FPathFollowingResult
{
	FPathFollowingResultFlags::Type Flags = 0;
	TEnumAsByte<EPathFollowingResult::Type> Code = EPathFollowingResult::Invalid;
	bool HasFlag(FPathFollowingResultFlags::Type Flag) const { return (Flags & Flag) != 0; }
	bool IsSuccess() const { return Code == EPathFollowingResult::Success; }
};

struct FPathFollowingRequestResult
{
	FAIRequestID MoveId;
	TEnumAsByte<EPathFollowingRequestResult::Type> Code = EPathFollowingRequestResult::Failed;
};

/** Asks its character, in each frame, for a velocity toward the path's next point. It sees the character only between moves. */
UCLASS()
class UPathFollowingComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UPathFollowingComponent(const FObjectInitializer& ObjectInitializer = FObjectInitializer::Get());
	TMulticastDelegate<void(FAIRequestID, const FPathFollowingResult&)> OnRequestFinished;

	virtual void AbortMove(const UObject& Instigator, FPathFollowingResultFlags::Type AbortFlags,
		FAIRequestID RequestID = FAIRequestID::CurrentRequest, EPathFollowingVelocityMode VelocityMode = EPathFollowingVelocityMode::Reset);
	EPathFollowingStatus::Type GetStatus() const
	{
		return StandInPath.IsEmpty() ? EPathFollowingStatus::Idle : EPathFollowingStatus::Moving;
	}
	FAIRequestID GetCurrentRequestId() const { return CurrentRequestId; }
	float GetAcceptanceRadius() const { return AcceptanceRadius; }
	bool HasPartialPath() const { return bStandInIsPartial && !StandInPath.IsEmpty(); }
	bool DidMoveReachGoal() const { return bLastMoveReachedGoal && StandInPath.IsEmpty(); }
	FVector GetCurrentTargetLocation() const { return StandInPath.IsEmpty() ? FVector::ZeroVector : StandInPath[0]; }
	FVector GetPathDestination() const { return StandInPath.IsEmpty() ? FVector::ZeroVector : StandInPath.Last(); }
	void TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction) override;

private:
	UCharacterMovementComponent* StandInMovement() const;
	FPathFollowingRequestResult StandInRequest(const FAIMoveRequest& Request);
	bool StandInFindPath(const FAIMoveRequest& Request);
	void StandInFinish(EPathFollowingResult::Type Code, FPathFollowingResultFlags::Type Flags, bool bStops);
	/** The points that it has yet to reach. */
	TArray<FVector> StandInPath;
	FAIMoveRequest StandInMove{FVector::ZeroVector};
	FVector StandInSearchedGoal{0, 0, 0};
	FVector StandInSegmentStart{0, 0, 0};
	FAIRequestID CurrentRequestId;
	float AcceptanceRadius = 0;
	bool bStandInIsPartial = false;
	bool bLastMoveReachedGoal = false;
};
