#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"

int32 UAnimMontage::GetSectionIndexFromPosition(float Position) const
{
	int32 Index = StandInSections.Num() - 1;
	while (Index >= 0 && StandInSections[Index].Key > Position)
	{
		--Index;
	}
	return Index;
}

void UAnimMontage::GetSectionStartAndEndTime(int32 SectionIndex, float& OutStartTime, float& OutEndTime) const
{
	OutStartTime = StandInSections.IsValidIndex(SectionIndex) ? StandInSections[SectionIndex].Key : 0;
	OutEndTime = StandInSections.IsValidIndex(SectionIndex + 1) ? StandInSections[SectionIndex + 1].Key : GetPlayLength();
}

int32 FAnimMontageInstance::GetNextSectionID(const int32& CurrentSectionID) const
{
	return NextSections.IsValidIndex(CurrentSectionID) ? NextSections[CurrentSectionID] : INDEX_NONE;
}

bool FAnimMontageInstance::SetNextSectionID(const int32& SectionID, const int32& NewNextSectionID)
{
	if (NextSections.IsValidIndex(SectionID))
	{
		NextSections[SectionID] = NewNextSectionID;
	}
	return NextSections.IsValidIndex(SectionID);
}

void FAnimMontageInstance::StandInStop(float BlendSeconds, bool bInterrupt)
{
	bInterrupted |= bInterrupt;
	if (std::exchange(bStandInIsStopped, true))
	{
		return;
	}
	StandInBlendSeconds = BlendSeconds;
	bPlaying &= BlendSeconds > 0;
	AnimInstance->bQueueMontageEvents ? void(AnimInstance->StandInQueuedBlendOuts.Add({Montage.Get(), bInterrupted}))
									  : AnimInstance->OnMontageBlendingOut.Broadcast(Montage, bInterrupted);
}

void FAnimMontageInstance::StandInPassNotifies(float From, float To)
{
	TArray<const UAnimSequenceBase*> Tracks{Montage.Get()};
	// The notifies of a slot's animations are passed on only by the graph.
	for (int32 Slot = 0; AnimInstance->bStandInRunsGraph && Slot < Montage->SlotAnimTracks.Num(); ++Slot)
	{
		Tracks.Add(Montage->SlotAnimTracks[Slot].AnimTrack.AnimSegments[0].AnimReference);
	}
	for (const UAnimSequenceBase* Track : Tracks)
	{
		for (const auto& Notify : Track->StandInNotifies)
		{
			if (!bInterrupted && Notify.Seconds > From && Notify.Seconds <= To)
			{
				Notify.bIsBranchingPoint ? Notify.Run() : void(AnimInstance->StandInNotifyQueue.Add(Notify.Run));
			}
		}
	}
}

void FAnimMontageInstance::StandInAdvance(float DeltaSeconds)
{
	constexpr int32 MostSteps = 9;
	StandInBlendedSeconds += IsStopped() ? DeltaSeconds : 0;
	const float Rate = PlayRate * Montage->RateScale;
	float Left = DeltaSeconds * Rate;
	for (int32 Step = 0; Step < MostSteps && bPlaying && Left > 0; ++Step)
	{
		const int32 Section = Montage->GetSectionIndexFromPosition(Position);
		float Start = 0, End = 0;
		Montage->GetSectionStartAndEndTime(Section, Start, End);
		const float From = Position;
		const float To = Position = FMath::Min(From + Left, End);
		Left = To < End ? 0 : Left - (To - From);
		if (NextSections[Section] == INDEX_NONE && Montage->bEnableAutoBlendOut &&
			(End - To) / Rate <= FMath::Max(Montage->StandInBlendOutSeconds, UE_KINDA_SMALL_NUMBER))
		{
			StandInStop((End - To) / Rate, false);
		}
		StandInPassNotifies(From, To);
		if (To == End && Position == To)
		{
			bPlaying &= NextSections[Section] != INDEX_NONE;
			Position = bPlaying ? Montage->StandInSections[NextSections[Section]].Key : End - UE_KINDA_SMALL_NUMBER / 2;
		}
	}
	if (IsStopped() && StandInBlendedSeconds >= StandInBlendSeconds)
	{
		Montage = nullptr;
	}
}

float UAnimInstance::Montage_Play(UAnimMontage* MontageToPlay, float InPlayRate, EMontagePlayReturnType ReturnValueType,
	float InTimeToStartMontageAt, bool bStopAllMontages)
{
	static int32 LastId = 0;
	if (!MontageToPlay || MontageToPlay->GetPlayLength() <= 0)
	{
		return 0;
	}
	for (int32 Index = StandInInstances.Num() - 1; bStopAllMontages && Index >= 0; --Index)
	{
		if (StandInInstances[Index]->IsValid() && StandInInstances[Index]->Montage->GetGroupName() == MontageToPlay->GetGroupName())
		{
			StandInInstances[Index]->StandInStop(0, true);
		}
	}
	FAnimMontageInstance& Instance = *StandInInstances.Add_GetRef(MakeShared<FAnimMontageInstance>());
	Instance.Montage = MontageToPlay;
	Instance.AnimInstance = this;
	Instance.InstanceID = ++LastId;
	Instance.PlayRate = InPlayRate;
	Instance.Position = FMath::Clamp(InTimeToStartMontageAt, 0.f, MontageToPlay->GetPlayLength());
	for (const auto& Section : MontageToPlay->StandInSections)
	{
		Instance.NextSections.Add(Section.Value);
	}
	++StandInMontagesStarted;
	MontageInstances.Add(&Instance);
	OnMontageStarted.Broadcast(MontageToPlay);
	const bool bWantsDuration = ReturnValueType == EMontagePlayReturnType::Duration;
	return MontageToPlay->GetPlayLength() / (bWantsDuration ? InPlayRate * MontageToPlay->RateScale : 1);
}

void UAnimInstance::Montage_Stop(float InBlendOutTime, const UAnimMontage* Montage)
{
	while (FAnimMontageInstance* Instance = StandInFindActive(Montage))
	{
		Instance->StandInStop(InBlendOutTime, true);
	}
}

FAnimMontageInstance* UAnimInstance::StandInFindActive(const UAnimMontage* Montage) const
{
	for (int32 Index = StandInInstances.Num() - 1; Index >= 0; --Index)
	{
		if (StandInInstances[Index]->IsActive() && (!Montage || StandInInstances[Index]->Montage == Montage))
		{
			return StandInInstances[Index].Get();
		}
	}
	return nullptr;
}

FAnimMontageInstance* UAnimInstance::GetActiveInstanceForMontage(const UAnimMontage* Montage) const
{
	return Montage ? StandInFindActive(Montage) : nullptr;
}

FAnimMontageInstance* UAnimInstance::GetMontageInstanceForID(int32 MontageInstanceID)
{
	const auto* Found = StandInInstances.FindByPredicate([=](const auto& Instance) { return Instance->InstanceID == MontageInstanceID; });
	return Found ? Found->Get() : nullptr;
}

bool UAnimInstance::Montage_IsPlaying(const UAnimMontage* Montage) const
{
	return StandInFindActive(Montage) && StandInFindActive(Montage)->IsPlaying();
}

float UAnimInstance::Montage_GetPosition(const UAnimMontage* Montage) const
{
	return StandInFindActive(Montage) ? StandInFindActive(Montage)->Position : 0;
}

float UAnimInstance::Montage_GetPlayRate(const UAnimMontage* Montage) const
{
	return StandInFindActive(Montage) ? StandInFindActive(Montage)->PlayRate : 0;
}

UAnimMontage* UAnimInstance::GetCurrentActiveMontage() const
{
	return StandInFindActive(nullptr) ? StandInFindActive(nullptr)->Montage.Get() : nullptr;
}

float UAnimInstance::StandInMontageRootMotionSpeed() const
{
	const auto* Found = StandInInstances.FindByPredicate(
		[](const auto& Instance) { return Instance->IsActive() && Instance->Montage->StandInRootMotionSpeed != 0; });
	return Found ? (*Found)->Montage->StandInRootMotionSpeed * (*Found)->PlayRate : 0;
}

void UAnimInstance::StandInUpdate(float DeltaSeconds, bool bRunsGraph)
{
	// The engine stops here with a failed check.
	if (!ensureMsgf(!bUpdatingAnimation, TEXT("The animation is updated from inside its own update")))
	{
		return;
	}
	bUpdatingAnimation = bQueueMontageEvents = true;
	bStandInRunsGraph = bRunsGraph;
	StandInNotifyQueue.Reset();
	for (int32 Index = 0; Index < StandInInstances.Num(); ++Index)
	{
		if (StandInInstances[Index]->IsValid())
		{
			StandInInstances[Index]->StandInAdvance(DeltaSeconds);
		}
	}
	bUpdatingAnimation = false;
}

void UAnimInstance::StandInDispatchEvents()
{
	// The queue is walked in place, so an update from a notify loses the rest.
	for (int32 Index = 0; Index < StandInNotifyQueue.Num(); ++Index)
	{
		const TFunction<void()> Notify = StandInNotifyQueue[Index];
		Notify();
	}
	bQueueMontageEvents = false;
	for (const auto& [Montage, bWasInterrupted] : std::exchange(StandInQueuedBlendOuts, {}))
	{
		OnMontageBlendingOut.Broadcast(Montage, bWasInterrupted);
	}
	MontageInstances.RemoveAll([](const FAnimMontageInstance* Instance) { return !Instance->IsValid(); });
	StandInInstances.RemoveAll([](const auto& Instance) { return !Instance->IsValid(); });
}
