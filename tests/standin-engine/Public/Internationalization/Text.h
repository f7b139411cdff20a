#pragma once

#include "Containers/UnrealString.h"

class FText
{
public:
	static FText FromString(const FString& Source)
	{
		FText Result;
		Result.Text = Source;
		return Result;
	}
	const FString& ToString() const { return Text; }
	bool IsEmpty() const { return Text.IsEmpty(); }

private:
	FString Text;
};
