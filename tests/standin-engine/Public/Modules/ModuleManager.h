#pragma once

#include "Containers/Map.h"
#include "Delegates/Delegate.h"
#include "Modules/ModuleInterface.h"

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
