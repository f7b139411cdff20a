#include "World/ZombieSupervisor.h"

#include "ZombieOptimizeSettings.h"

FZombieSupervisor::FZombieSupervisor()
	: SettingsText(ReadSettings().Get(TArray<char>()))
	, bIsStreamEnabled(!SettingsText.IsEmpty() && GetDefault<UZombieOptimizeSettings>()->bStreamEnabled)
	, bIsUplinkLimited(!SettingsText.IsEmpty() && GetDefault<UZombieOptimizeSettings>()->GraphUplinkBytesPerSecond > 0)
	, MaxCrowdActors(GetDefault<UZombieOptimizeSettings>()->CrowdMaxActors)
{
}

TOptional<TArray<char>> FZombieSupervisor::ReadSettings()
{
	if (!ZombieBridge::IsLibraryUsable())
	{
		return {};
	}
	const FString Toml = GetDefault<UZombieOptimizeSettings>()->ToToml();
	const FTCHARToUTF8 Utf8(*Toml);
	const TArray<char> Text(reinterpret_cast<const char*>(Utf8.Get()), Utf8.Length());
	if (zopt::check_settings(ZombieBridge::In(Text)) != ZoptStatus_OK)
	{
		UE_LOG(LogZombieOptimize, Error, TEXT("Project Settings > Zombie Optimize were refused, and none of their values is used: %s"),
			*ZombieBridge::GetLastError());
		return {};
	}
	return Text;
}

bool FZombieSupervisor::ReloadSettings()
{
	const TOptional<TArray<char>> Text = ReadSettings();
	if (Text.IsSet())
	{
		SettingsText = Text.GetValue();
		bIsStreamEnabled = GetDefault<UZombieOptimizeSettings>()->bStreamEnabled;
		bIsUplinkLimited = GetDefault<UZombieOptimizeSettings>()->GraphUplinkBytesPerSecond > 0;
		MaxCrowdActors = GetDefault<UZombieOptimizeSettings>()->CrowdMaxActors;
		for (const FWard& Ward : Wards)
		{
			Ward.ApplySettings(GetSettings());
		}
	}
	return Text.IsSet();
}

void FZombieSupervisor::Abandon()
{
	for (const FWard& Ward : Wards)
	{
		Ward.Abandon();
	}
}

void FZombieSupervisor::ReportFailures()
{
	for (FWard& Ward : Wards)
	{
		if (const FString* Cause = Ward.Fallback ? Ward.FindFailure() : nullptr)
		{
			UE_LOG(LogZombieOptimize, Error, TEXT("%s. Cause: %s"), Ward.Fallback, **Cause);
			Ward.Fallback = nullptr;
		}
	}
}
