#pragma once

#include "Templates/Function.h"
#include "UObject/Object.h"
#include "AnimMontage.generated.h"

class UAnimInstance;
class UAnimMontage;

UCLASS(Abstract)
class UAnimSequenceBase : public UObject
{
	GENERATED_BODY()

public:
	float RateScale = 1;
	virtual float GetPlayLength() const { return SequenceLength; }
	/** A montage answers for its own track, and not for the animations in it. */
	virtual bool IsNotifyAvailable() const { return !StandInNotifies.IsEmpty(); }

protected:
	float SequenceLength = 0;

private:
	struct FStandInNotify
	{
		float Seconds;
		bool bIsBranchingPoint;
		TFunction<void()> Run;
	};
	TArray<FStandInNotify> StandInNotifies;
};

struct FAnimSegment
{
	bool IsNotifyAvailable() const { return AnimReference && AnimReference->IsNotifyAvailable(); }

protected:
	UAnimSequenceBase* AnimReference = nullptr;
};

struct FAnimTrack
{
	TArray<FAnimSegment> AnimSegments;
};

struct FSlotAnimationTrack
{
	FAnimTrack AnimTrack;
};

/** One playing of a montage, forwards only. It outlives its stop by its blend. */
struct FAnimMontageInstance
{
	TObjectPtr<UAnimMontage> Montage;

	bool IsValid() const { return Montage != nullptr; }
	bool IsPlaying() const { return IsValid() && bPlaying; }
	bool IsStopped() const { return bStandInIsStopped; }
	bool IsActive() const { return IsValid() && !IsStopped(); }
	int32 GetInstanceID() const { return InstanceID; }
	float GetPosition() const { return Position; }
	float GetPlayRate() const { return PlayRate; }
	float GetBlendTime() const { return StandInBlendSeconds; }
	int32 GetNextSectionID(const int32& CurrentSectionID) const;
	bool SetNextSectionID(const int32& SectionID, const int32& NewNextSectionID);
	void SetPosition(const float& InPosition) { Position = InPosition; }
	void SetPlayRate(const float& InPlayRate) { PlayRate = InPlayRate; }
	void SetPlaying(bool bInPlaying) { bPlaying = bInPlaying; }

private:
	void StandInStop(float BlendSeconds, bool bInterrupt);
	void StandInAdvance(float DeltaSeconds);
	void StandInPassNotifies(float From, float To);
	UAnimInstance* AnimInstance = nullptr;
	TArray<int32> NextSections;
	int32 InstanceID = INDEX_NONE;
	float Position = 0;
	float PlayRate = 1;
	float StandInBlendSeconds = 0;
	float StandInBlendedSeconds = 0;
	bool bPlaying = true;
	bool bInterrupted = false;
	bool bStandInIsStopped = false;
};

UCLASS()
class UAnimMontage : public UAnimSequenceBase
{
	GENERATED_BODY()

public:
	TArray<FSlotAnimationTrack> SlotAnimTracks;
	bool bEnableAutoBlendOut = true;

	FName GetGroupName() const { return StandInGroup; }
	int32 GetNumSections() const { return StandInSections.Num(); }
	int32 GetSectionIndexFromPosition(float Position) const;
	void GetSectionStartAndEndTime(int32 SectionIndex, float& OutStartTime, float& OutEndTime) const;

private:
	/** Each section's start, and the section that follows it. */
	TArray<TPair<float, int32>> StandInSections{{0.f, INDEX_NONE}};
	FName StandInGroup = "DefaultGroup";
	float StandInBlendOutSeconds = 0;
	/** Forward, in centimetres a second. */
	float StandInRootMotionSpeed = 0;
};
