#include "HAL/IConsoleManager.h"
#include "StandInInternals.h"

struct FStandInConsole
{
	TMap<FString, IConsoleVariable*> Variables;
	TMap<FString, FConsoleCommandWithWorldArgsAndOutputDeviceDelegate> Commands;
	static FStandInConsole& Get()
	{
		static FStandInConsole Console;
		return Console;
	}
};

void StandIn::ResetConsoleVariables()
{
	for (const auto& Pair : FStandInConsole::Get().Variables)
	{
		Pair.Value->Set(Pair.Value->Default);
	}
}

void IConsoleVariable::Set(const TCHAR* Text, EConsoleVariableFlags SetBy)
{
	Write(FString(Text) == TEXT("true") ? 1 : FCString::Atod(Text));
}

void FAutoConsoleVariableRef::Register(const TCHAR* Name)
{
	Variable.Default = Variable.Read();
	FStandInConsole::Get().Variables.Add(Name, &Variable);
}

IConsoleManager& IConsoleManager::Get()
{
	static IConsoleManager Manager;
	return Manager;
}

IConsoleVariable* IConsoleManager::FindConsoleVariable(const TCHAR* Name, bool bTrackFrequentCalls) const
{
	return FStandInConsole::Get().Variables.FindRef(Name);
}

bool IConsoleManager::ProcessUserConsoleInput(const TCHAR* Input, FOutputDevice& Output, UWorld* World)
{
	TArray<FString> Words;
	if (FString(Input).ParseIntoArray(Words, TEXT(" ")) == 0)
	{
		return false;
	}
	const FString Name = Words[0];
	Words.RemoveAt(0);
	if (const auto* Command = FStandInConsole::Get().Commands.Find(Name))
	{
		return Command->ExecuteIfBound(Words, World, Output);
	}
	IConsoleVariable* Variable = FindConsoleVariable(*Name);
	if (Variable && !Words.IsEmpty())
	{
		Variable->Set(*Words[0]);
	}
	return Variable != nullptr;
}

static void AddConsoleCommand(const TCHAR* Name, uint32 Flags, TFunction<void(const TArray<FString>&, UWorld*, FOutputDevice&)> Run)
{
	if (!UE_BUILD_SHIPPING || !(Flags & ECVF_Cheat))
	{
		FStandInConsole::Get().Commands.FindOrAdd(Name).BindLambda(Run);
	}
}

FAutoConsoleCommandWithWorldArgsAndOutputDevice::FAutoConsoleCommandWithWorldArgsAndOutputDevice(
	const TCHAR* Name, const TCHAR* Help, const FConsoleCommandWithWorldArgsAndOutputDeviceDelegate& Command, uint32 Flags)
{
	AddConsoleCommand(Name, Flags, Command.Function);
}

FAutoConsoleCommandWithWorldAndArgs::FAutoConsoleCommandWithWorldAndArgs(
	const TCHAR* Name, const TCHAR* Help, const FConsoleCommandWithWorldAndArgsDelegate& Command, uint32 Flags)
{
	AddConsoleCommand(
		Name, Flags, [Command](const TArray<FString>& Words, UWorld* World, FOutputDevice&) { Command.Execute(Words, World); });
}

FAutoConsoleCommand::FAutoConsoleCommand(const TCHAR* Name, const TCHAR* Help, const FConsoleCommandDelegate& Command, uint32 Flags)
{
	AddConsoleCommand(Name, Flags, [Command](const TArray<FString>&, UWorld*, FOutputDevice&) { Command.Execute(); });
}
