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
	void Receive(UZombieStreamRelay& From, uint8 NewEpoch, const TArray<uint8>& Message);
	/** Answers the server and moves the zombies. Call it between receiving and the actors' ticks. */
	void Update();

private:
	/** Makes a decoder that has heard nothing, and has it watch every zombie. */
	void Restart();
	/** Reads the clock that stream time is compared with, and restarts if a replay has jumped. */
	double ReadClock();
	void Answer(double NowSeconds);
	void Show(double NowSeconds);
	void HoldNewcomers();
	void ReplaceFailedDecoder(double NowSeconds);
	void GiveUp(const FString& Cause);

	UWorld& World;
	const FZombieSupervisor& Supervisor;
	TZombieCoreObject<zopt::StreamDecoder> Decoder;
	bool bHasStarted = false;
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

	TArray<ZoptActorState> States;
	TArray<uint8> Acknowledgement;
};
