#pragma once

#include "Logging/LogMacros.h"

class FOutputDevice
{
public:
	virtual ~FOutputDevice() = default;
	virtual void Serialize(const TCHAR* Text, ELogVerbosity::Type Verbosity, const FName& Category) = 0;
	void Log(const FString& Text) { Serialize(*Text, ELogVerbosity::Log, NAME_None); }
	template <SIZE_T N, class... A>
	void Logf(const TCHAR (&Format)[N], A... Arguments)
	{
		Log(FString::Printf(Format, Arguments...));
	}
};
