#include "Gameplay/Events/ZombieMontageTrack.h"

#include "Animation/AnimInstance.h"
#include "Animation/AnimMontage.h"
#include "Gameplay/Animation/ZombieNotifies.h"

using FZombieMontageSections = TArray<ZoptMontageSection, TInlineAllocator<8>>;

/** Without an order, the montage is taken to play straight through. */
static FZombieMontageSections ListZombieMontageSections(const UAnimMontage& Montage, const TArray<int32>& NextSections)
{
	FZombieMontageSections Sections;
	for (int32 Index = 0; Index < NextSections.Num(); ++Index)
	{
		ZoptMontageSection Section{0.0f, 0.0f, static_cast<uint32>(NextSections[Index])};
		Montage.GetSectionStartAndEndTime(Index, Section.start_s, Section.end_s);
		Sections.Add(Section);
	}
	if (Sections.IsEmpty())
	{
		Sections.Add({0.0f, Montage.GetPlayLength(), MAX_uint32});
	}
	return Sections;
}

FZombieMontageTrack FZombieMontageTrack::Play(
	UAnimInstance* InAnimation, UAnimMontage& InMontage, const FZombieMontageMessage& InMessage, float PositionSeconds)
{
	FZombieMontageTrack Track;
	Track.Message = InMessage;
	Track.Message.AttackMontage = nullptr;
	Track.Montage = &InMontage;
	Track.Animation = InAnimation;
	Track.Watch.playhead = {PositionSeconds, InMessage.PlayRate * InMontage.RateScale};
	Track.Watch.planned_s = (InMontage.GetPlayLength() - PositionSeconds) / Track.Watch.playhead.play_rate;
	Track.bIsRunning = true;
	Track.bHoldsLastPose = !InMontage.bEnableAutoBlendOut;
	Track.bHasNotifies = InMontage.IsNotifyAvailable() || HasZombieSequenceNotifies(InMontage);
	const bool bHasStarted = InAnimation &&
		InAnimation->Montage_Play(&InMontage, InMessage.PlayRate, EMontagePlayReturnType::MontageLength, PositionSeconds) > 0.0f;
	if (const FAnimMontageInstance* Instance = bHasStarted ? InAnimation->GetActiveInstanceForMontage(&InMontage) : nullptr)
	{
		Track.InstanceId = Instance->GetInstanceID();
		Track.ReadNextSections(*Instance);
	}
	return Track;
}

TOptional<float> FZombieMontageTrack::Advance(const UAnimMontage& InMontage, const FZombieRunningMontage& Running, double ServerSeconds)
{
	const FZombieMontageSections Sections = ListZombieMontageSections(InMontage, Running.NextSections);
	const ZoptPlayhead Playhead{Running.PositionSeconds, Running.bIsPaused ? 0.0f : Running.PlayRate * InMontage.RateScale};
	ZoptMontageStart Start{};
	const ZoptStatus Status = zopt::montage_advance(ZombieBridge::In(Sections), Playhead, ServerSeconds - Running.ServerSeconds, Start);
	return ZombieBridge::Succeeded(Status) && Start.plays != 0 ? TOptional<float>(Start.position_s) : TOptional<float>();
}

bool FZombieMontageTrack::Follow(float DeltaSeconds)
{
	if (!bIsRunning)
	{
		return false;
	}
	// The instance is read, because its delegates are the game's to replace, and a mesh that is set up anew fires none.
	const FAnimMontageInstance* Instance = FindInstance();
	bIsEndingByItself &= !Instance || Instance->IsStopped();
	// Notifies go on while a montage blends out by itself, but end when it is interrupted.
	const bool bIsOver = InstanceId != INDEX_NONE && (!Instance || (Instance->IsStopped() && !bIsEndingByItself));
	if (bIsOver || !Montage.IsValid())
	{
		bIsRunning = false;
		BlendOutSeconds = Instance ? Instance->GetBlendTime() : 0.0f;
		return !bIsEndingByItself || MayNeverEnd();
	}

	const bool bHasNewOrder = Instance && ReadNextSections(*Instance);
	const ZoptPlayhead Seen = Instance
		? ZoptPlayhead{Instance->GetPosition(), Instance->IsPlaying() ? Instance->GetPlayRate() * Montage->RateScale : 0.0f}
		: Watch.playhead;
	if (!ZombieBridge::IsLibraryUsable())
	{
		bIsRunning = Instance != nullptr;
		Watch.playhead = Seen;
		Watch.is_live = Seen.play_rate != 0.0f ? 1 : 0;
		return !bIsEndingByItself && bHasNewOrder;
	}
	const FZombieMontageSections Sections = ListZombieMontageSections(*Montage, NextSections);
	ZoptMontageWatch Next{};
	const bool bIsWatched = ZombieBridge::Succeeded(zopt::watch_montage(ZombieBridge::In(Sections), Watch, Seen, DeltaSeconds, Next));
	// A client that was never told of a way out is still in the loop.
	Next.is_endless |= Watch.is_endless;
	Watch = Next;
	bIsRunning = bIsWatched && (Instance || Watch.is_live != 0);
	return !bIsEndingByItself && (bHasNewOrder || Watch.has_departed != 0);
}

void FZombieMontageTrack::NoteOwnEnding(const UAnimMontage* Ending)
{
	// If an earlier playing of the montage is meant, Follow finds this one still active.
	bIsEndingByItself |= Ending == Montage.Get();
}

bool FZombieMontageTrack::Steer(const FZombieRunningMontage& Running, float PositionSeconds)
{
	FAnimMontageInstance* Instance = FindInstance();
	if (!Instance || Instance->IsStopped())
	{
		return false;
	}
	for (int32 Index = 0; Index < FMath::Min(Running.NextSections.Num(), NextSections.Num()); ++Index)
	{
		// The engine does not check the section that is led to.
		Instance->SetNextSectionID(
			Index, NextSections.IsValidIndex(Running.NextSections[Index]) ? Running.NextSections[Index] : INDEX_NONE);
	}
	Instance->SetPosition(PositionSeconds);
	Instance->SetPlayRate(Running.PlayRate);
	Instance->SetPlaying(!Running.bIsPaused);
	return true;
}

void FZombieMontageTrack::Stop(float InBlendOutSeconds) const
{
	// The game may since have played the same montage itself.
	if (const FAnimMontageInstance* Instance = FindInstance(); Instance && Instance->IsActive())
	{
		Animation->Montage_Stop(InBlendOutSeconds, Montage.Get());
	}
}

FZombieRunningMontage FZombieMontageTrack::Describe(double ServerSeconds) const
{
	const FAnimMontageInstance* Instance = FindInstance();
	FZombieRunningMontage Running;
	Running.Message = Message;
	Running.Message.AttackMontage = Message.Kind == EZombieMontageKind::Attack ? Montage.Get() : nullptr;
	// A mesh that is throttled, or does not tick, is behind the time.
	Running.ServerSeconds = ServerSeconds - Watch.still_s;
	Running.PositionSeconds = Watch.playhead.position_s;
	Running.PlayRate = Instance ? Instance->GetPlayRate() : Message.PlayRate;
	Running.bIsPaused = Instance && !Instance->IsPlaying() && !bIsEndingByItself;
	Running.NextSections = NextSections;
	Running.Revision = Revision;
	return Running;
}

FAnimMontageInstance* FZombieMontageTrack::FindInstance() const
{
	FAnimMontageInstance* Instance =
		InstanceId != INDEX_NONE && Animation.IsValid() ? Animation->GetMontageInstanceForID(InstanceId) : nullptr;
	return Instance && Instance->IsValid() ? Instance : nullptr;
}

bool FZombieMontageTrack::ReadNextSections(const FAnimMontageInstance& Instance)
{
	bool bHasChanged = false;
	NextSections.SetNum(Montage->GetNumSections());
	for (int32 Index = 0; Index < NextSections.Num(); ++Index)
	{
		const int32 Next = Instance.GetNextSectionID(Index);
		bHasChanged |= NextSections[Index] != Next;
		NextSections[Index] = Next;
	}
	return bHasChanged;
}
