#pragma once

#include <initializer_list>
#include <new>
#include <stddef.h>
#include <stdint.h>
#include <type_traits>
#include <utility>

using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned int;
using uint64 = unsigned long long;
using SIZE_T = size_t;
using UPTRINT = uint64;
using ANSICHAR = char;
using TCHAR = char16_t;
enum UTF8CHAR : unsigned char
{
};
enum
{
	INDEX_NONE = -1
};
enum EForceInit
{
	ForceInit,
	ForceInitToZero
};

#define UE_BUILD_DEBUG 0
#define UE_BUILD_TEST 0
#define UE_BUILD_DEVELOPMENT (!UE_BUILD_SHIPPING)
#define DO_CHECK (!UE_BUILD_SHIPPING)
#define NO_LOGGING UE_BUILD_SHIPPING
#define STATS (!UE_BUILD_SHIPPING)
#define WITH_DEV_AUTOMATION_TESTS (!UE_BUILD_SHIPPING)
#define WITH_EDITOR 0
#define WITH_EDITORONLY_DATA 0
#define WITH_RECAST 1
#define WITH_SERVER_CODE 1
#define UE_SERVER 0
#define UE_WITH_IRIS 1
#define PLATFORM_LINUX 1
#define PLATFORM_WINDOWS 0
#define PLATFORM_MAC 0

#define PREPROCESSOR_JOIN_INNER(A, B) A##B
#define PREPROCESSOR_JOIN(A, B) PREPROCESSOR_JOIN_INNER(A, B)
#define TEXT_PASTE(Literal) u##Literal
#define TEXT(Literal) TEXT_PASTE(Literal)
#define IN
#define OUT
#define FORCEINLINE inline
#define FORCENOINLINE __attribute__((noinline))
#define LIKELY(Condition) __builtin_expect(!!(Condition), 1)
#define UNLIKELY(Condition) __builtin_expect(!!(Condition), 0)
#define UE_NONCOPYABLE(Type) \
	Type(const Type&) = delete; \
	Type& operator=(const Type&) = delete;
#define THIRD_PARTY_INCLUDES_START \
	_Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"") _Pragma("GCC diagnostic ignored \"-Wundef\"")
#define THIRD_PARTY_INCLUDES_END _Pragma("GCC diagnostic pop")
