#pragma once

#include "Containers/ArrayView.h"
#include "Containers/EnumAsByte.h"
#include "Containers/Map.h"
#include "Containers/StringConv.h"
#include "CoreGlobals.h"
#include "Delegates/Delegate.h"
#include "Misc/Optional.h"
#include "Templates/SharedPointer.h"
#include "Templates/UniquePtr.h"

#define UCLASS(...)
#define USTRUCT(...)
#define UENUM(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define UMETA(...)
#define UPARAM(...)
#define STANDIN_BODY_INNER(File, Line) File##_##Line##_GENERATED_BODY
#define STANDIN_BODY(File, Line) STANDIN_BODY_INNER(File, Line)
#define GENERATED_BODY(...) STANDIN_BODY(CURRENT_FILE_ID, __LINE__)
#define GET_MEMBER_NAME_CHECKED(Class, Member) ((void)sizeof(((Class*)nullptr)->Member), FName(TEXT(#Member)))
// The reflection code is always compiled for itself, so there is nothing to inline.
#define UE_INLINE_GENERATED_CPP_BY_NAME(Name) "CoreTypes.h"

class FLifetimeProperty;
class FObjectInitializer;
class UClass;
class UEnum;
class UFunction;
class UPackage;
class UScriptStruct;
class UWorld;

enum EObjectFlags
{
	RF_NoFlags = 0,
	RF_Standalone = 0x2,
	RF_Transient = 0x40,
	RF_ClassDefaultObject = 0x10,
	RF_ArchetypeObject = 0x20,
	RF_BeginDestroyed = 0x8000,
	RF_DefaultSubObject = 0x40000,
	RF_WasLoaded = 0x80000
};

constexpr EObjectFlags operator|(EObjectFlags A, EObjectFlags B)
{
	return EObjectFlags(int32(A) | int32(B));
}

enum EClassFlags
{
	CLASS_None = 0,
	CLASS_Abstract = 1,
	CLASS_Config = 4,
	CLASS_Native = 0x80,
	CLASS_CompiledFromBlueprint = 0x40000,
	CLASS_Deprecated = 0x2000000
};
enum EPropertyFlags : uint32
{
	CPF_Net = 0x20,
	CPF_Config = 0x4000,
	CPF_RepSkip = 0x80000000
};
enum EFunctionFlags : uint32
{
	FUNC_Net = 0x40,
	FUNC_NetReliable = 0x80,
	FUNC_NetMulticast = 0x4000,
	FUNC_NetServer = 0x200000,
	FUNC_NetClient = 0x1000000
};

template <class T>
struct TStandInReflection;
template <class T>
inline constexpr bool TStandInIsReflectedEnum = false;
