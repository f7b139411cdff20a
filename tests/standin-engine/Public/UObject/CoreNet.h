#pragma once

#include "UObject/Class.h"

enum ELifetimeCondition
{
	COND_None,
	COND_InitialOnly,
	COND_OwnerOnly,
	COND_SkipOwner,
	COND_SimulatedOnly,
	COND_AutonomousOnly,
	COND_SimulatedOrPhysics,
	COND_InitialOrOwner,
	COND_Never = 15
};
enum ELifetimeRepNotifyCondition
{
	REPNOTIFY_OnChanged,
	REPNOTIFY_Always
};
enum class EChannelCloseReason : uint8
{
	Destroyed,
	Dormancy,
	LevelUnloaded,
	Relevancy,
	TearOff
};

class IRepChangedPropertyTracker
{
};

class FLifetimeProperty
{
public:
	ELifetimeCondition Condition;
	ELifetimeRepNotifyCondition RepNotifyCondition;
	bool bIsPushBased;
	bool bStandInIsDeltaSerialized;

private:
	const FProperty* StandInProperty;
};
