#include "Stream/ZombieStreamReceiver.h"

#include "Bridge/ZombieConversions.h"
#include "Bridge/ZombieProfiling.h"
#include "Engine/DemoNetDriver.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Stream/ZombieStreamApplier.h"
#include "Stream/ZombieStreamRelay.h"
#include "Stream/ZombieStreamRules.h"
#include "Stream/ZombieStreamTag.h"
#include "World/ZombieSupervisor.h"

FZombieStreamReceiver::FZombieStreamReceiver(UWorld& InWorld, FZombieSupervisor& InSupervisor)
	: World(InWorld)
	, Supervisor(InSupervisor)
{
	InSupervisor.Add(Decoder);
}

void FZombieStreamReceiver::Restart()
{
	bHasStarted = true;
	++DecoderNumber;
	Decoder.Create([this](ZoptStatus& Status) { return zopt::new_stream_decoder(Supervisor.GetSettings(), Status); });
	if (!Decoder.IsWorking())
	{
		GiveUp(ZombieBridge::HasArchive() ? TEXT("no decoder could be made") : TEXT("this platform has no archive"));
	}
	for (const auto& Pair : Watched)
	{
		Decoder.Call(&zopt::StreamDecoder::watch, Pair.Key, ZoptStreamTime{ZoptStreamTime_UNKNOWN});
	}
}

void FZombieStreamReceiver::Watch(UZombieStreamTag& Tag, ZoptHandle Handle, ZoptStreamTime Since)
{
	if (!bHasStarted)
	{
		Restart();
	}
	Watched.Add(Handle, &Tag);
	// A replay's checkpoint can hold a stamp so old that it has wrapped, and would hold back all news.
	const bool bTrustsStamp = !World.IsPlayingReplay();
	Decoder.Call(&zopt::StreamDecoder::watch, Handle, bTrustsStamp ? Since : ZoptStreamTime{ZoptStreamTime_UNKNOWN});
	// A replay that a client recorded has tickets and no messages. The engine moves its zombies.
	if (!World.IsPlayingReplay())
	{
		Newcomers.Add(Handle);
	}
}

void FZombieStreamReceiver::Forget(const UZombieStreamTag& Tag, ZoptHandle Handle)
{
	// A newer copy of the zombie may have taken the handle over.
	const TWeakObjectPtr<UZombieStreamTag>* Known = Watched.Find(Handle);
	if (Known && (!Known->IsValid() || Known->Get() == &Tag))
	{
		Watched.Remove(Handle);
		Decoder.Call(&zopt::StreamDecoder::forget, Handle);
	}
}

bool FZombieStreamReceiver::IsWatching(const UZombieStreamTag& Tag, ZoptHandle Handle) const
{
	return Watched.FindRef(Handle).Get() == &Tag;
}

bool FZombieStreamReceiver::ExpectsNews() const
{
	return !bHasGivenUp && (Epoch.IsSet() || !World.IsPlayingReplay());
}

void FZombieStreamReceiver::TakeNotices(TFunctionRef<void(const ZoptNotice&)> Visit)
{
	ZombieBridge::TakeAll(Decoder, &zopt::StreamDecoder::take_notices, Visit);
}

double FZombieStreamReceiver::ReadClock()
{
	// A replay skips unreliable calls while it seeks. Faster playback than this costs only a restart.
	constexpr double LongestStepSeconds = 1.0;
	const UDemoNetDriver* Demo = World.IsPlayingReplay() ? World.GetDemoNetDriver() : nullptr;
	if (!Demo)
	{
		// The world's own time advances only after the frame's messages have been received.
		return World.GetNetDriver() ? World.GetNetDriver()->GetElapsedTime() : 0.0;
	}
	const double NowSeconds = Demo->GetDemoCurrentTime();
	const double StepSeconds = NowSeconds - LastReplaySeconds.Get(NowSeconds);
	LastReplaySeconds = NowSeconds;
	if (StepSeconds < 0.0 || StepSeconds > LongestStepSeconds)
	{
		Restart();
	}
	return NowSeconds;
}

void FZombieStreamReceiver::Receive(UZombieStreamRelay& From, uint8 NewEpoch, const TArray<uint8>& Message)
{
	if (!bHasStarted || Epoch.Get(NewEpoch) != NewEpoch)
	{
		Restart();
	}
	Epoch = NewEpoch;
	Relay = &From;
	const double NowSeconds = ReadClock();
	if (!Message.IsEmpty() && Message[0] != ZoptStreamed_FORMAT)
	{
		GiveUp(FString::Printf(TEXT("the server writes format %d, and this build reads format %d"), Message[0], ZoptStreamed_FORMAT));
	}
	bOwesDecline |= bHasGivenUp;
	if (bHasGivenUp || !Decoder.IsWorking())
	{
		return;
	}
	// Not through Call, which would log every one. If the decoder fails here, the next call finds that out.
	const bool bIsNonsense = Decoder.Get().receive(ZombieBridge::In(Message), NowSeconds) != ZoptStatus_OK;
	UE_CLOG(bIsNonsense && !bHasHeardNonsense, LogZombieOptimize, Warning,
		TEXT("A stream message is ignored, and any more will be in silence: %s"), *ZombieBridge::GetLastError());
	bHasHeardNonsense |= bIsNonsense;
}

void FZombieStreamReceiver::GiveUp(const FString& Cause)
{
	if (!bHasGivenUp)
	{
		UE_LOG(LogZombieOptimize, Error,
			TEXT("This client cannot decode the movement stream, so streamed zombies stand still here. Other players are not affected. "
				 "Cause: %s"),
			*Cause);
		bHasGivenUp = true;
		bOwesDecline = true;
	}
}

void FZombieStreamReceiver::Update(const TArray<ZoptObserver>& Observers)
{
	if (!bHasStarted)
	{
		return;
	}
	ZOMBIE_PROFILE_SCOPE(ShowStream);
	const double NowSeconds = ReadClock();
	Show(NowSeconds, Observers);
	HoldNewcomers();
	ReplaceFailedDecoder(NowSeconds);
	if (Relay.IsValid() && !World.IsPlayingReplay())
	{
		Answer(NowSeconds);
	}
}

void FZombieStreamReceiver::HoldNewcomers()
{
	Newcomers.RemoveAll(
		[this](ZoptHandle Handle)
		{
			UZombieStreamTag* Tag = Watched.FindRef(Handle).Get();
			return !Tag || ZombieStreamApplier::Hold(*Tag);
		});
}

void FZombieStreamReceiver::ReplaceFailedDecoder(double NowSeconds)
{
	const bool bIsTooSoon =
		ReplacedAtSeconds.IsSet() && FMath::Abs(NowSeconds - ReplacedAtSeconds.GetValue()) < GetZombieStreamRules().decoder_retry_s;
	if (Decoder.IsWorking() || bHasGivenUp || bIsTooSoon)
	{
		return;
	}
	UE_CLOG(!ReplacedAtSeconds.IsSet(), LogZombieOptimize, Warning,
		TEXT("The movement stream's decoder failed and is replaced, as any more will be in silence. Cause: %s"),
		*Decoder.GetFailureCause());
	ReplacedAtSeconds = NowSeconds;
	// The server learns of it from the new one's acknowledgements, and sends everything again.
	Restart();
}

void FZombieStreamReceiver::Answer(double NowSeconds)
{
	// It is reliable, but lost if the controller is replaced on its way.
	constexpr double DeclinePeriodSeconds = 1.0;
	if (bOwesDecline && bHasGivenUp && NowSeconds >= NextDeclineSeconds)
	{
		bOwesDecline = false;
		NextDeclineSeconds = NowSeconds + DeclinePeriodSeconds;
		Relay->ServerDecline(Epoch.GetValue());
	}
	size_t Length = 0;
	Acknowledgement.SetNumUninitialized(ZoptStreamed_MAX_ACKNOWLEDGEMENT_BYTES, EAllowShrinking::No);
	if (Decoder.Call(&zopt::StreamDecoder::acknowledge, ZombieBridge::Out(Acknowledgement), Length) && Length > 0)
	{
		Acknowledgement.SetNumUninitialized(static_cast<int32>(Length), EAllowShrinking::No);
		Relay->ServerAcknowledge(Epoch.GetValue(), Acknowledgement);
	}
}

void FZombieStreamReceiver::Show(double NowSeconds, const TArray<ZoptObserver>& Observers)
{
	double RenderSeconds = 0.0;
	size_t Count = 0;
	Decoder.Call(&zopt::StreamDecoder::render_time_s, NowSeconds, RenderSeconds);
	Decoder.Call(&zopt::StreamDecoder::most_shown, Count);
	Poses.SetNumUninitialized(static_cast<int32>(Count), EAllowShrinking::No);
	const bool bHasShown = Decoder.Call(&zopt::StreamDecoder::show, RenderSeconds, ZombieBridge::Out(Poses), Count);
	Poses.SetNumUninitialized(bHasShown ? static_cast<int32>(Count) : 0, EAllowShrinking::No);

	States.Reset();
	Tags.Reset();
	Places.Reset();
	for (const ZoptActorState& Pose : Poses)
	{
		const TWeakObjectPtr<UZombieStreamTag>* Known = Watched.Find(Pose.actor);
		if (const UZombieStreamTag* Tag = Known ? Known->Get() : nullptr)
		{
			States.Add(Pose);
			Tags.Add(*Known);
			ZoptActorState& Place = Places[Places.AddZeroed()];
			ZombieBridge::Write(Tag->GetOwner()->GetActorLocation(), Place.position_cm);
			Place.yaw_degrees = static_cast<float>(Tag->GetOwner()->GetActorRotation().Yaw);
		}
	}
	if (States.IsEmpty())
	{
		return;
	}
	Viewers.Reset();
	for (const ZoptObserver& Observer : Observers)
	{
		Viewers.Add(Observer.view);
	}
	VisibleMoves.SetNumUninitialized(States.Num(), EAllowShrinking::No);
	const bool bKnowsMoves = ZombieBridge::Succeeded(zopt::find_visible_moves(
		ZombieBridge::In(Viewers), ZombieBridge::In(States), ZombieBridge::In(Places), ZombieBridge::Out(VisibleMoves)));
	for (int32 Index = 0; Index < States.Num(); ++Index)
	{
		// Moving an earlier zombie ran game code, which may have destroyed this one.
		if (UZombieStreamTag* Tag = Tags[Index].Get(); Tag && Tag->IsRegistered())
		{
			ZombieStreamApplier::Show(*Tag, States[Index], !bKnowsMoves || VisibleMoves[Index] != 0);
		}
	}
}
