#pragma once

#include "CoreTypes.h"

[[noreturn]] void StandInFailCheck(const char* Condition, const char* File, int32 Line, const TCHAR* Format = TEXT(""), ...);
bool StandInFailEnsure(const char* Condition, const char* File, int32 Line, const TCHAR* Format = TEXT(""), ...);

#if DO_CHECK
#define checkf(Condition, ...) (LIKELY(Condition) ? void() : StandInFailCheck(#Condition, __FILE__, __LINE__, __VA_ARGS__))
#define verify(Condition) check(Condition)
#define ensureMsgf(Condition, ...) (LIKELY(Condition) || StandInFailEnsure(#Condition, __FILE__, __LINE__, __VA_ARGS__))
#else
#define checkf(Condition, ...) void(sizeof(!(Condition)))
#define verify(Condition) void(!(Condition))
#define ensureMsgf(Condition, ...) [](bool bStandInHolds) { return bStandInHolds; }(!!(Condition))
#endif
#define check(Condition) checkf(Condition, TEXT(""))
#define checkSlow(Condition) void(sizeof(!(Condition)))
#define checkNoEntry() check(false)
#define ensure(Condition) ensureMsgf(Condition, TEXT(""))
#define ensureAlways(Condition) ensure(Condition)
#define ensureAlwaysMsgf(Condition, ...) ensureMsgf(Condition, __VA_ARGS__)
#define PURE_VIRTUAL(Function, ...) \
	{ \
		StandInFailCheck("pure virtual " #Function, __FILE__, __LINE__); \
		__VA_ARGS__ \
	}
