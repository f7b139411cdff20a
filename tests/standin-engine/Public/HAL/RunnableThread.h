#pragma once

#include "GenericPlatform/GenericPlatformAffinity.h"

/** Deleting it stops its runnable, and waits for it. */
class FRunnableThread
{
public:
	virtual ~FRunnableThread() = default;
	virtual bool Kill(bool bShouldWait = true) = 0;
};
