#pragma once

#include "Bridge/ZombieCoreObject.h"
#include "UObject/WeakObjectPtr.h"

class FZombieSupervisor;
class UWorld;
class UZombieStreamRelay;
class UZombieStreamTag;

/** A client's end of the stream. It does nothing until the server streams, whatever this machine's settings say. */
class FZombieStreamReceiver
{
public:
	FZombieStreamReceiver(UWorld& InWorld, FZombieSupervisor& InSupervisor);
	UE_NONCOPYABLE(FZombieStreamReceiver)

	/** News from before Since is never shown. */
	void Watch(UZombieStreamTag& Tag, ZoptHandle Handle, ZoptStreamTime Since);
	void Forget(const UZombieStreamTag& Tag, ZoptHandle Handle);
	bool IsWatching(const UZombieStreamTag& Tag, ZoptHandle Handle) const;
	void Receive(UZombieStreamRelay& From, uint8 NewEpoch, const TArray<uint8>& Message);
	/** Answers the server and moves the zombies. Call it between receiving and the actors' ticks. */
	void Update(const TArray<ZoptObserver>& Observers);

	/** It is false if this client cannot decode the stream, or plays a replay that holds none. */
	bool ExpectsNews() const;
	/** That of the last message. */
	const TOptional<uint8>& GetEpoch() const { return Epoch; }
	/** It changes with each new decoder, which has no notice that the last one's records have left. */
	uint32 GetDecoderNumber() const { return DecoderNumber; }
	void TakeNotices(TFunctionRef<void(const ZoptNotice&)> Visit);
	/** Where the last update showed each record and each watched zombie. */
	const TArray<ZoptActorState>& GetPoses() const { return Poses; }

private:
	/** Makes a decoder that has heard nothing, and has it watch every zombie. */
	void Restart();
	/** Reads the clock that stream time is compared with, and restarts if a replay has jumped. */
	double ReadClock();
	void Answer(double NowSeconds);
	void Show(double NowSeconds, const TArray<ZoptObserver>& Observers);
	void HoldNewcomers();
	void ReplaceFailedDecoder(double NowSeconds);
	void GiveUp(const FString& Cause);

	UWorld& World;
	const FZombieSupervisor& Supervisor;
	TZombieCoreObject<zopt::StreamDecoder> Decoder;
	bool bHasStarted = false;
	uint32 DecoderNumber = 0;
	TOptional<uint8> Epoch;
	TWeakObjectPtr<UZombieStreamRelay> Relay;
	TMap<ZoptHandle, TWeakObjectPtr<UZombieStreamTag>> Watched;
	/** Watched, and still moving by themselves. */
	TArray<ZoptHandle> Newcomers;
	TOptional<double> LastReplaySeconds;
	/** Unset until a decoder has failed. */
	TOptional<double> ReplacedAtSeconds;

	bool bHasGivenUp = false;
	bool bHasHeardNonsense = false;
	/** The server may not know yet that this client has given up. */
	bool bOwesDecline = false;
	double NextDeclineSeconds = 0.0;

	TArray<ZoptViewer> Viewers;
	TArray<ZoptActorState> Poses;
	/** These four have an entry for each actor that there is news of. */
	TArray<ZoptActorState> States;
	TArray<TWeakObjectPtr<UZombieStreamTag>> Tags;
	TArray<ZoptActorState> Places;
	TArray<uint8> VisibleMoves;
	TArray<uint8> Acknowledgement;
};
