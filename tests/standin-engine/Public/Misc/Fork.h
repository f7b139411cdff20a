#pragma once

#include "GenericPlatform/GenericPlatformAffinity.h"

class FRunnable;
class FRunnableThread;

class FForkProcessHelper
{
public:
	static FRunnableThread* CreateForkableThread(
		FRunnable* InRunnable, const TCHAR* InThreadName, uint32 InStackSize = 0, EThreadPriority InThreadPri = TPri_Normal);
};
