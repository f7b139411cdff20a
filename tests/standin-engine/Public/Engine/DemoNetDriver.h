#pragma once

#include "Engine/NetConnection.h"
#include "DemoNetDriver.generated.h"

/** It writes and reads nothing. It only says that a replay is being recorded or played, and keeps its time. */
UCLASS()
class UDemoNetDriver : public UNetDriver
{
	GENERATED_BODY()

public:
	bool IsRecording() const { return !ClientConnections.IsEmpty(); }
	bool IsPlaying() const { return bStandInIsPlaying; }
	float GetDemoCurrentTime() const { return StandInSeconds; }
	void SetDemoCurrentTime(float CurrentTime) { StandInSeconds = CurrentTime; }

private:
	bool bStandInIsPlaying = false;
	float StandInSeconds = 0;
};
