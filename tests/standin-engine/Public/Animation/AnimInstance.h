#pragma once

#include "Engine/EngineTypes.h"
#include "Templates/SharedPointer.h"
#include "AnimInstance.generated.h"

class UAnimMontage;
struct FAnimMontageInstance;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnMontageStartedMCDelegate, UAnimMontage*, Montage);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FOnMontageBlendingOutStartedMCDelegate, UAnimMontage*, Montage, bool, bInterrupted);

enum class EMontagePlayReturnType : uint8
{
	MontageLength,
	Duration
};

namespace ERootMotionMode
{
enum Type
{
	NoRootMotionExtraction,
	IgnoreRootMotion,
	RootMotionFromEverything,
	RootMotionFromMontagesOnly
};
}

/** Plays one montage in each slot group. Its graph only counts its runs. */
UCLASS()
class UAnimInstance : public UObject
{
	GENERATED_BODY()

public:
	TEnumAsByte<ERootMotionMode::Type> RootMotionMode = ERootMotionMode::RootMotionFromMontagesOnly;
	FOnMontageBlendingOutStartedMCDelegate OnMontageBlendingOut;
	FOnMontageStartedMCDelegate OnMontageStarted;
	TArray<FAnimMontageInstance*> MontageInstances;

	void SetRootMotionMode(TEnumAsByte<ERootMotionMode::Type> Value) { RootMotionMode = Value; }
	float Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate = 1.f,
		EMontagePlayReturnType ReturnValueType = EMontagePlayReturnType::MontageLength, float InTimeToStartMontageAt = 0.f,
		bool bStopAllMontages = true);
	void Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage = nullptr);
	bool Montage_IsPlaying(const UAnimMontage* Montage) const;
	float Montage_GetPosition(const UAnimMontage* Montage) const;
	float Montage_GetPlayRate(const UAnimMontage* Montage) const;
	UAnimMontage* GetCurrentActiveMontage() const;
	FAnimMontageInstance* GetActiveInstanceForMontage(const UAnimMontage* Montage) const;
	FAnimMontageInstance* GetMontageInstanceForID(int32 MontageInstanceID);

private:
	/** With null, the newest of any montage. */
	FAnimMontageInstance* StandInFindActive(const UAnimMontage* Montage) const;
	void StandInUpdate(float DeltaSeconds, bool bRunsGraph);
	void StandInDispatchEvents();
	/** In centimetres a second. */
	float StandInMontageRootMotionSpeed() const;

	TArray<TSharedPtr<FAnimMontageInstance>> StandInInstances;
	TArray<TFunction<void()>> StandInNotifyQueue;
	TArray<TPair<UAnimMontage*, bool>> StandInQueuedBlendOuts;
	int32 StandInMontagesStarted = 0;
	bool bStandInRunsGraph = false;
	bool bQueueMontageEvents = false;
	bool bUpdatingAnimation = false;
};
