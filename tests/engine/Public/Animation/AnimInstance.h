#pragma once

#include "Engine/EngineTypes.h"
#include "AnimInstance.generated.h"

class UAnimMontage;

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

/** Plays one montage at a time, without blending. */
UCLASS()
class UAnimInstance : public UObject
{
	GENERATED_BODY()

public:
	TEnumAsByte<ERootMotionMode::Type> RootMotionMode = ERootMotionMode::RootMotionFromMontagesOnly;

	void SetRootMotionMode(TEnumAsByte<ERootMotionMode::Type> Value) { RootMotionMode = Value; }
	float Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate = 1.f,
		EMontagePlayReturnType ReturnValueType = EMontagePlayReturnType::MontageLength, float InTimeToStartMontageAt = 0.f,
		bool bStopAllMontages = true);
	void Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage = nullptr);
	bool Montage_IsPlaying(const UAnimMontage* Montage) const { return StandInMontage && (!Montage || Montage == StandInMontage); }
	float Montage_GetPosition(const UAnimMontage* Montage) const { return Montage_IsPlaying(Montage) ? StandInPosition : 0; }
	float Montage_GetPlayRate(const UAnimMontage* Montage) const { return Montage_IsPlaying(Montage) ? StandInPlayRate : 0; }
	UAnimMontage* GetCurrentActiveMontage() const { return StandInMontage; }

private:
	UPROPERTY()
	TObjectPtr<UAnimMontage> StandInMontage;
	float StandInPosition = 0;
	float StandInPlayRate = 0;
	int32 StandInMontagesStarted = 0;
};
