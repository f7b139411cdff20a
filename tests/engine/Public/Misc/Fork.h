#pragma once

#include "HAL/RunnableThread.h"

class FRunnable;

class FForkProcessHelper
{
public:
	static FRunnableThread* CreateForkableThread(
		FRunnable* InRunnable, const TCHAR* InThreadName, uint32 InStackSize = 0, EThreadPriority InThreadPri = TPri_Normal);
};
