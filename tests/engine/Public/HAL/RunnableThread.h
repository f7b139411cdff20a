#pragma once

#include "CoreTypes.h"

enum EThreadPriority
{
	TPri_Normal,
	TPri_AboveNormal,
	TPri_BelowNormal
};

/** Deleting it stops its runnable, and waits for it. */
class FRunnableThread
{
public:
	virtual ~FRunnableThread() = default;
	virtual bool Kill(bool bShouldWait = true) = 0;
};
