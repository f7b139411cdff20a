#pragma once

#include "Logging/LogVerbosity.h"
#include "UObject/NameTypes.h"

struct FLogCategoryBase
{
	FLogCategoryBase(const TCHAR* InName, ELogVerbosity::Type InVerbosity)
		: Name(InName)
		, Verbosity(InVerbosity)
	{
	}
	bool IsSuppressed(ELogVerbosity::Type Level) const { return Level > Verbosity; }
	FName GetCategoryName() const { return Name; }
	ELogVerbosity::Type GetVerbosity() const { return Verbosity; }
	void SetVerbosity(ELogVerbosity::Type Level) { Verbosity = Level; }

private:
	const TCHAR* Name;
	ELogVerbosity::Type Verbosity;
};

void StandInLog(const FLogCategoryBase& Category, ELogVerbosity::Type Verbosity, const FString& Message);

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Default, CompileTime) \
	extern struct FLogCategory##Name : FLogCategoryBase \
	{ \
		FLogCategory##Name() \
			: FLogCategoryBase(TEXT(#Name), ELogVerbosity::Default) \
		{ \
		} \
	} Name
#define DEFINE_LOG_CATEGORY(Name) FLogCategory##Name Name
#define DEFINE_LOG_CATEGORY_STATIC(Name, Default, CompileTime) static FLogCategoryBase Name(TEXT(#Name), ELogVerbosity::Default)
#define UE_LOG_ACTIVE(Category, Level) (!NO_LOGGING && !Category.IsSuppressed(ELogVerbosity::Level))
#define UE_CLOG(Condition, Category, Level, ...) \
	{ \
		if ((ELogVerbosity::Level == ELogVerbosity::Fatal || UE_LOG_ACTIVE(Category, Level)) && (Condition)) \
		{ \
			StandInLog(Category, ELogVerbosity::Level, FString::Printf(__VA_ARGS__)); \
		} \
	}
#define UE_LOG(Category, Level, ...) UE_CLOG(true, Category, Level, __VA_ARGS__)

DECLARE_LOG_CATEGORY_EXTERN(LogTemp, Log, All);
