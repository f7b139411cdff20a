#pragma once

#include "Logging/LogVerbosity.h"

class FName;
class FString;

class FOutputDevice
{
public:
	virtual ~FOutputDevice() = default;
	virtual void Serialize(const TCHAR* Text, ELogVerbosity::Type Verbosity, const FName& Category) = 0;
	void Log(const FString& Text);
	template <SIZE_T N, class String = FString, class... A>
	void Logf(const TCHAR (&Format)[N], A... Arguments)
	{
		Log(String::Printf(Format, Arguments...));
	}
};
