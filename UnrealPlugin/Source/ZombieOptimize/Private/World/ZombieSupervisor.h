#pragma once

#include "Bridge/ZombieCoreObject.h"

/** Holds the settings in force in one world, keeps its core objects in step with them, and reports an object that fails. */
class FZombieSupervisor
{
public:
	FZombieSupervisor();
	UE_NONCOPYABLE(FZombieSupervisor)

	/** Returns Project Settings as the text that a core object is made from, or logs why the core refuses them. */
	static TOptional<TArray<char>> ReadSettings();
	rust::Slice<const char> GetSettings() const { return ZombieBridge::In(SettingsText); }
	bool IsStreamEnabled() const { return bIsStreamEnabled; }
	bool IsUplinkLimited() const { return bIsUplinkLimited; }
	int32 GetMaxCrowdActors() const { return MaxCrowdActors; }
	/** Reads Project Settings again. If the core refuses them, the old ones stay. */
	bool ReloadSettings();

	/** Given a Fallback, which says what the game does without the object, its failure is logged once. Otherwise its owner does that. */
	template <typename T>
	void Add(TZombieCoreObject<T>& Object, const TCHAR* Fallback = nullptr)
	{
		// One that never started has been explained by the module.
		Wards.Add({&Object, Object.IsWorking() ? Fallback : nullptr, [&Object](rust::Slice<const char> Settings)
			{ Object.Call(&T::apply_settings, Settings); }, [&Object] { Object.Call(&T::abandon); },
			[&Object]() -> const FString* { return Object.IsWorking() ? nullptr : &Object.GetFailureCause(); }});
	}
	template <typename T>
	void Remove(const TZombieCoreObject<T>& Object)
	{
		Wards.RemoveAll([&Object](const FWard& Ward) { return Ward.Object == &Object; });
	}

	/** Ends every object as a bug in it would, to rehearse the fallbacks. */
	void Abandon();
	/** Call it once a frame. */
	void ReportFailures();

private:
	struct FWard
	{
		const void* Object;
		/** Null once there is nothing more to report. */
		const TCHAR* Fallback;
		TFunction<void(rust::Slice<const char>)> ApplySettings;
		TFunction<void()> Abandon;
		TFunction<const FString*()> FindFailure;
	};

	TArray<char> SettingsText;
	bool bIsStreamEnabled;
	bool bIsUplinkLimited;
	int32 MaxCrowdActors;
	TArray<FWard> Wards;
};
