#include "Replication/ZombieTuning.h"

#include "GameFramework/Actor.h"
#include "GameFramework/GameNetworkManager.h"

float ZombieNet::GetCullDistanceCm(const AActor& Actor)
{
	const bool bCulls = GetDefault<AGameNetworkManager>()->bUseDistanceBasedRelevancy;
	return bCulls ? FMath::Min(FMath::Sqrt(FMath::Max(Actor.GetNetCullDistanceSquared(), 0.0f)), FarthestCm) : FarthestCm;
}

float ZombieNet::GetRateHz(const AActor& Actor)
{
	return FMath::Clamp(Actor.GetNetUpdateFrequency(), 0.001f, 10000.0f);
}

ZoptTuning ZombieNet::ToTuning(const FZombieNetSettings& Settings)
{
	ZoptTuning Tuning{};
	Tuning.fields = (Settings.bOverrideRate ? ZoptTuningFields_RATE : 0) |
		(Settings.bOverrideCullDistance ? ZoptTuningFields_CULL_DISTANCE : 0) |
		(Settings.bOverridePriority ? ZoptTuningFields_PRIORITY : 0) |
		(Settings.bOverrideDistanceScale ? ZoptTuningFields_DISTANCE_SCALE : 0) |
		(Settings.bOverrideStarvationScale ? ZoptTuningFields_STARVATION_SCALE : 0) | (Settings.bOverrideBias ? ZoptTuningFields_BIAS : 0) |
		(Settings.bOverrideLingerFrames ? ZoptTuningFields_LINGER : 0);
	Tuning.rate_hz = Settings.RateHz;
	Tuning.cull_distance_cm = Settings.CullDistanceCm;
	Tuning.priority = Settings.Priority;
	Tuning.distance_scale = Settings.DistanceScale;
	Tuning.starvation_scale = Settings.StarvationScale;
	Tuning.bias = Settings.Bias;
	Tuning.linger_frames = static_cast<uint32>(Settings.LingerFrames);
	return Tuning;
}

ZoptTuning ZombieNet::FindDifferences(const AActor& Actor, const AActor& Defaults)
{
	// Games write huge numbers for "first", which the core would refuse.
	constexpr float HighestPriority = 10000.0f;
	FZombieNetSettings Settings;
	if (Actor.GetNetUpdateFrequency() != Defaults.GetNetUpdateFrequency())
	{
		Settings.WithRateHz(GetRateHz(Actor));
	}
	// The core takes 0 as any distance, so the router deals with that.
	if (const float CullDistanceCm = GetCullDistanceCm(Actor); CullDistanceCm > 0.0f && CullDistanceCm != GetCullDistanceCm(Defaults))
	{
		Settings.WithCullDistanceCm(CullDistanceCm);
	}
	if (Actor.NetPriority != Defaults.NetPriority)
	{
		Settings.WithPriority(FMath::Clamp(Actor.NetPriority, 0.0f, HighestPriority));
	}
	return ToTuning(Settings);
}

ZoptTuning ZombieNet::Layer(const ZoptTuning& Upper, const ZoptTuning& Lower)
{
	const auto From = [&](ZoptTuningFields Field) -> const ZoptTuning& { return (Upper.fields & Field) ? Upper : Lower; };
	return {Upper.fields | Lower.fields, From(ZoptTuningFields_RATE).rate_hz, From(ZoptTuningFields_CULL_DISTANCE).cull_distance_cm,
		From(ZoptTuningFields_PRIORITY).priority, From(ZoptTuningFields_DISTANCE_SCALE).distance_scale,
		From(ZoptTuningFields_STARVATION_SCALE).starvation_scale, From(ZoptTuningFields_BIAS).bias,
		From(ZoptTuningFields_LINGER).linger_frames};
}
