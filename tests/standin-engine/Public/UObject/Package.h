#pragma once

#include "UObject/Object.h"

class UPackage : public UObject
{
public:
	static UClass* StaticClass();
};
