#pragma once

#include "CoreGlobals.h"
#include "Delegates/Delegate.h"

class UWorld;

enum EConsoleVariableFlags
{
	ECVF_Default = 0,
	ECVF_Cheat = 1,
	ECVF_ReadOnly = 4,
	ECVF_SetByCode = 0x0a000000,
	ECVF_SetByConsole = 0x0b000000
};

using FConsoleCommandDelegate = TDelegate<void()>;
using FConsoleCommandWithWorldAndArgsDelegate = TDelegate<void(const TArray<FString>&, UWorld*)>;
using FConsoleCommandWithWorldArgsAndOutputDeviceDelegate = TDelegate<void(const TArray<FString>&, UWorld*, FOutputDevice&)>;

class IConsoleVariable
{
public:
	int32 GetInt() const { return int32(Read()); }
	float GetFloat() const { return float(Read()); }
	bool GetBool() const { return Read() != 0; }
	void Set(const TCHAR* Text, EConsoleVariableFlags SetBy = ECVF_SetByCode);
	template <class T>
		requires std::is_arithmetic_v<T>
	void Set(T Value, EConsoleVariableFlags = ECVF_SetByCode)
	{
		Write(Value);
	}

private:
	friend class FAutoConsoleVariableRef;
	TFunction<double()> Read;
	TFunction<void(double)> Write;
	double Default = 0;
};

struct IConsoleManager
{
	static IConsoleManager& Get();
	IConsoleVariable* FindConsoleVariable(const TCHAR* Name, bool bTrackFrequentCalls = true) const;
	bool ProcessUserConsoleInput(const TCHAR* Input, FOutputDevice& Output, UWorld* World);
};

class FAutoConsoleVariableRef
{
public:
	template <class T>
		requires std::is_arithmetic_v<T>
	FAutoConsoleVariableRef(const TCHAR* Name, T& Value, const TCHAR* Help, uint32 Flags = ECVF_Default)
	{
		Variable.Read = [&Value] { return double(Value); };
		Variable.Write = [&Value](double NewValue) { Value = T(NewValue); };
		Register(Name);
	}
	IConsoleVariable* operator->() { return &Variable; }

private:
	void Register(const TCHAR* Name);
	IConsoleVariable Variable;
};

template <class T>
class TAutoConsoleVariable
{
public:
	TAutoConsoleVariable(const TCHAR* Name, const T& Default, const TCHAR* Help, uint32 Flags = ECVF_Default)
		: Value(Default)
		, Reference(Name, Value, Help, Flags)
	{
	}
	T GetValueOnGameThread() const { return Value; }
	T GetValueOnAnyThread() const { return Value; }
	IConsoleVariable* operator->() { return Reference.operator->(); }

private:
	T Value;
	FAutoConsoleVariableRef Reference;
};

struct FAutoConsoleCommandWithWorldArgsAndOutputDevice
{
	FAutoConsoleCommandWithWorldArgsAndOutputDevice(const TCHAR* Name, const TCHAR* Help,
		const FConsoleCommandWithWorldArgsAndOutputDeviceDelegate& Command, uint32 Flags = ECVF_Default);
};

struct FAutoConsoleCommandWithWorldAndArgs
{
	FAutoConsoleCommandWithWorldAndArgs(
		const TCHAR* Name, const TCHAR* Help, const FConsoleCommandWithWorldAndArgsDelegate& Command, uint32 Flags = ECVF_Default);
};

struct FAutoConsoleCommand
{
	FAutoConsoleCommand(const TCHAR* Name, const TCHAR* Help, const FConsoleCommandDelegate& Command, uint32 Flags = ECVF_Default);
};
