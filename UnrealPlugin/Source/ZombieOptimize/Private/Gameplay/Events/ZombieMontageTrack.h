#pragma once

#include "Bridge/ZombieBridge.h"
#include "Events/ZombieMontageComponent.h"
#include "UObject/WeakObjectPtr.h"

struct FAnimMontageInstance;

/** The last montage that one slot group was given. The engine plays one at a time in each. */
class FZombieMontageTrack
{
public:
	/** Plays a montage, which can run game code. Without an anim instance it only keeps the time. */
	static FZombieMontageTrack Play(
		UAnimInstance* InAnimation, UAnimMontage& InMontage, const FZombieMontageMessage& InMessage, float PositionSeconds);
	/** Returns where the server's montage has got to by now, or nothing if it is over. */
	static TOptional<float> Advance(const UAnimMontage& InMontage, const FZombieRunningMontage& Running, double ServerSeconds);

	/** Looks at the montage again. Returns whether it did something that clients cannot foresee. */
	bool Follow(float DeltaSeconds);
	void NoteOwnEnding(const UAnimMontage* Ending);
	/** Gives it the server's course. Returns false if it is no longer playing here. */
	bool Steer(const FZombieRunningMontage& Running, float PositionSeconds);
	void Stop(float InBlendOutSeconds) const;
	void Forget() { bIsRunning = false; }
	FZombieRunningMontage Describe(double ServerSeconds) const;

	uint32 GetSequence() const { return Message.Sequence; }
	bool IsRunning() const { return bIsRunning; }
	bool IsAttacking() const { return IsLive() && Message.Kind == EZombieMontageKind::Attack; }
	bool HasNotifies() const { return IsLive() && bHasNotifies; }
	/** Whether a client that hears no more might play it for ever. */
	bool MayNeverEnd() const { return Watch.is_endless != 0 || bHoldsLastPose || Revision != 0; }
	float GetBlendOutSeconds() const { return BlendOutSeconds; }

	/** That of the snapshot which last told of a change to it, or 0. */
	uint32 Revision = 0;
	/** Whether a client learnt of it from a snapshot, ahead of its event. */
	bool bWasCaughtUp = false;

private:
	bool IsLive() const { return bIsRunning && Watch.is_live != 0; }
	FAnimMontageInstance* FindInstance() const;
	/** Returns whether the order of the sections has changed. */
	bool ReadNextSections(const FAnimMontageInstance& Instance);

	/** Without its montage, which the collector would not see here. */
	FZombieMontageMessage Message;
	TWeakObjectPtr<UAnimMontage> Montage;
	TWeakObjectPtr<UAnimInstance> Animation;
	int32 InstanceId = INDEX_NONE;
	TArray<int32> NextSections;
	ZoptMontageWatch Watch{};
	float BlendOutSeconds = 0.0f;
	bool bIsRunning = false;
	bool bIsEndingByItself = false;
	bool bHoldsLastPose = false;
	bool bHasNotifies = false;
};
