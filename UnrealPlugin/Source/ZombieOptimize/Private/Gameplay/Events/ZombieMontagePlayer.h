#pragma once

#include "Gameplay/Events/ZombieMontageTrack.h"

/** The montages that one zombie plays on this machine, by slot group. Playing or stopping one can run game code that plays another. */
class FZombieMontagePlayer
{
public:
	/** Returns false for an event that cannot play, or that is no later than SettledSequence or than the last one of its group. */
	bool Play(UAnimInstance* Animation, UAnimMontage& Montage, const FZombieMontageMessage& Message, uint32 SettledSequence);
	/** Brings one of a snapshot's montages into step. Returns whether this client had not heard of it. */
	bool CatchUp(UAnimInstance* Animation, UAnimMontage& Montage, const FZombieRunningMontage& Running, double ServerSeconds);
	/** Stops what the snapshot shows to be over. */
	void StopOthers(const FZombieMontageSnapshot& Snapshot);
	/** Returns whether clients need a correction, which will then have this revision. A client passes 0. */
	bool Follow(float DeltaSeconds, uint32 Revision);
	void NoteOwnEnding(const UAnimMontage* Ending);
	/** Takes every montage to be over, without touching the mesh. */
	void Forget();
	void Describe(double ServerSeconds, FZombieMontageSnapshot& Snapshot) const;

	uint32 GetNewestSequence() const;
	bool WasCaughtUp(uint32 Sequence) const;
	bool IsRunning() const { return IsAny(&FZombieMontageTrack::IsRunning); }
	bool IsAttacking() const { return IsAny(&FZombieMontageTrack::IsAttacking); }
	bool HasNotifies() const { return IsAny(&FZombieMontageTrack::HasNotifies); }

private:
	bool IsAny(bool (FZombieMontageTrack::*Test)() const) const;
	/** Returns its place, which never changes. */
	int32 FindOrAddTrack(const UAnimMontage& Montage);
	void Replace(int32 Index, FZombieMontageTrack&& Track);

	TArray<FName, TInlineAllocator<2>> Groups;
	TArray<FZombieMontageTrack, TInlineAllocator<2>> Tracks;
	float BlendOutSeconds = 0.0f;
	bool bHasReplacedEndlessMontage = false;
};
