#include "Gameplay/Events/ZombieMontagePlayer.h"

#include "Animation/AnimMontage.h"

bool FZombieMontagePlayer::Play(
	UAnimInstance* Animation, UAnimMontage& Montage, const FZombieMontageMessage& Message, uint32 SettledSequence)
{
	const int32 Index = FindOrAddTrack(Montage);
	const ZoptMontageEvent Question{0.0, 0.0, Message.PlayRate * Montage.RateScale, Montage.GetPlayLength(), Message.Sequence,
		FMath::Max(SettledSequence, Tracks[Index].GetSequence())};
	// Without the library a new montage still plays, since a game's attacks can depend on it.
	ZoptMontageStart Start{0.0f, Question.sequence > Question.last_sequence && Question.play_rate > 0.0f ? 1u : 0u};
	if ((ZombieBridge::IsLibraryUsable() && zopt::montage_start(Question, Start) != ZoptStatus_OK) || Start.plays == 0)
	{
		return false;
	}
	Replace(Index, FZombieMontageTrack::Play(Animation, Montage, Message, Start.position_s));
	return true;
}

bool FZombieMontagePlayer::CatchUp(
	UAnimInstance* Animation, UAnimMontage& Montage, const FZombieRunningMontage& Running, double ServerSeconds)
{
	const int32 Index = FindOrAddTrack(Montage);
	const bool bIsNews = Running.Message.Sequence > Tracks[Index].GetSequence();
	const bool bHasChanged = Running.Message.Sequence == Tracks[Index].GetSequence() && Running.Revision > Tracks[Index].Revision;
	if (!(bIsNews || bHasChanged) || !ZombieBridge::IsLibraryUsable())
	{
		return false;
	}
	const TOptional<float> PositionSeconds = FZombieMontageTrack::Advance(Montage, Running, ServerSeconds);
	if (!PositionSeconds.IsSet())
	{
		// Whatever this group is playing has ended or been replaced.
		Tracks[Index].Stop(0.0f);
		return false;
	}
	if (bIsNews || !Tracks[Index].Steer(Running, PositionSeconds.GetValue()))
	{
		FZombieMontageTrack Track = FZombieMontageTrack::Play(Animation, Montage, Running.Message, PositionSeconds.GetValue());
		Track.bWasCaughtUp = bIsNews || Tracks[Index].bWasCaughtUp;
		Track.Steer(Running, PositionSeconds.GetValue());
		Replace(Index, MoveTemp(Track));
	}
	Tracks[Index].Revision = Running.Revision;
	return bIsNews;
}

void FZombieMontagePlayer::StopOthers(const FZombieMontageSnapshot& Snapshot)
{
	for (int32 Index = 0; Index < Tracks.Num(); ++Index)
	{
		const uint32 Sequence = Tracks[Index].GetSequence();
		if (Sequence <= Snapshot.LastSequence &&
			!Snapshot.Montages.ContainsByPredicate(
				[Sequence](const FZombieRunningMontage& Running) { return Running.Message.Sequence == Sequence; }))
		{
			Tracks[Index].Stop(Snapshot.BlendOutSeconds);
		}
	}
}

bool FZombieMontagePlayer::Follow(float DeltaSeconds, uint32 Revision)
{
	bool bNeedsCorrection = bHasReplacedEndlessMontage;
	bHasReplacedEndlessMontage = false;
	for (FZombieMontageTrack& Track : Tracks)
	{
		if (Track.Follow(DeltaSeconds))
		{
			bNeedsCorrection = true;
			Track.Revision = FMath::Max(Track.Revision, Revision);
			BlendOutSeconds = Track.IsRunning() ? BlendOutSeconds : Track.GetBlendOutSeconds();
		}
	}
	return bNeedsCorrection;
}

void FZombieMontagePlayer::NoteOwnEnding(const UAnimMontage* Ending)
{
	for (FZombieMontageTrack& Track : Tracks)
	{
		Track.NoteOwnEnding(Ending);
	}
}

void FZombieMontagePlayer::Forget()
{
	for (FZombieMontageTrack& Track : Tracks)
	{
		Track.Forget();
	}
}

void FZombieMontagePlayer::Describe(double ServerSeconds, FZombieMontageSnapshot& Snapshot) const
{
	Snapshot.BlendOutSeconds = BlendOutSeconds;
	for (const FZombieMontageTrack& Track : Tracks)
	{
		if (Track.IsRunning())
		{
			Snapshot.Montages.Add(Track.Describe(ServerSeconds));
		}
	}
}

uint32 FZombieMontagePlayer::GetNewestSequence() const
{
	uint32 Newest = 0;
	for (const FZombieMontageTrack& Track : Tracks)
	{
		Newest = FMath::Max(Newest, Track.GetSequence());
	}
	return Newest;
}

bool FZombieMontagePlayer::WasCaughtUp(uint32 Sequence) const
{
	return Tracks.ContainsByPredicate(
		[Sequence](const FZombieMontageTrack& Track) { return Track.bWasCaughtUp && Track.GetSequence() == Sequence; });
}

bool FZombieMontagePlayer::IsAny(bool (FZombieMontageTrack::*Test)() const) const
{
	return Tracks.ContainsByPredicate([Test](const FZombieMontageTrack& Track) { return (Track.*Test)(); });
}

int32 FZombieMontagePlayer::FindOrAddTrack(const UAnimMontage& Montage)
{
	const int32 Index = Groups.AddUnique(Montage.GetGroupName());
	Tracks.SetNum(Groups.Num());
	return Index;
}

void FZombieMontagePlayer::Replace(int32 Index, FZombieMontageTrack&& Track)
{
	// The event that replaces it can be lost.
	bHasReplacedEndlessMontage |= Tracks[Index].IsRunning() && Tracks[Index].MayNeverEnd();
	Tracks[Index] = MoveTemp(Track);
}
