#pragma once

#include "CoreTypes.h"

class FSingleThreadRunnable;

class FRunnable
{
public:
	virtual ~FRunnable() = default;
	virtual uint32 Run() = 0;
	virtual void Stop() {}
	virtual FSingleThreadRunnable* GetSingleThreadInterface() { return nullptr; }
};
