#pragma once

#include "UObject/Object.h"

class AActor;
class UActorComponent;

enum ENetMode
{
	NM_Standalone,
	NM_DedicatedServer,
	NM_ListenServer,
	NM_Client,
	NM_MAX
};
enum ELevelTick
{
	LEVELTICK_TimeOnly,
	LEVELTICK_ViewportsOnly,
	LEVELTICK_All,
	LEVELTICK_PauseTick
};
enum ETickingGroup
{
	TG_PrePhysics,
	TG_StartPhysics,
	TG_DuringPhysics,
	TG_EndPhysics,
	TG_PostPhysics,
	TG_PostUpdateWork,
	TG_LastDemotable,
	TG_NewlySpawned,
	TG_MAX
};

struct FURL
{
};

struct FTickFunction
{
	TEnumAsByte<ETickingGroup> TickGroup = TG_PrePhysics;
	uint8 bCanEverTick : 1 = false;
	uint8 bStartWithTickEnabled : 1 = true;
	uint8 bAllowTickOnDedicatedServer : 1 = true;
	float TickInterval = 0;
	void SetTickFunctionEnable(bool bInEnabled)
	{
		bEnabled = bInEnabled;
		StandInElapsedSeconds *= bInEnabled;
	}
	bool IsTickFunctionEnabled() const { return bEnabled; }
	bool IsTickFunctionRegistered() const { return StandInSlot != INDEX_NONE; }
	/** The engine says so from the start of the frame. Both stop once the function has run. */
	bool IsCompletionHandleValid() const { return bStandInIsRunning; }

private:
	bool bStandInIsRunning = false;
	bool bEnabled = false;
	int32 StandInSlot = INDEX_NONE;
	float StandInElapsedSeconds = 0;
	float StandInCooldownSeconds = 0;
	AActor* StandInActor = nullptr;
	UActorComponent* StandInComponent = nullptr;
};

struct FActorTickFunction : FTickFunction
{
};

struct FActorComponentTickFunction : FTickFunction
{
};
