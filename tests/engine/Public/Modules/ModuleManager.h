#pragma once

#include "CoreMinimal.h"

class IModuleInterface
{
public:
	virtual ~IModuleInterface() = default;
	virtual void StartupModule() {}
	virtual void ShutdownModule() {}
};

class FDefaultModuleImpl : public IModuleInterface
{
};

class FDefaultGameModuleImpl : public FDefaultModuleImpl
{
};

struct FStandInModuleRegistration
{
	explicit FStandInModuleRegistration(IModuleInterface* (*Create)());
};

#define IMPLEMENT_MODULE(Class, Name) \
	static FStandInModuleRegistration StandInModule##Name([]() -> IModuleInterface* { return new Class(); });
#define IMPLEMENT_PRIMARY_GAME_MODULE(Class, Name, GameName) IMPLEMENT_MODULE(Class, Name)
