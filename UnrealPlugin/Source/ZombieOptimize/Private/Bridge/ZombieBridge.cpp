#include "Bridge/ZombieBridge.h"

DEFINE_LOG_CATEGORY(LogZombieOptimize);

bool ZombieBridge::IsLibraryUsable()
{
	return zopt_abi_version() == ZOPT_ABI_VERSION;
}

bool ZombieBridge::HasArchive()
{
	return zopt_abi_version() != 0;
}

FString ZombieBridge::GetLastError()
{
	return UTF8_TO_TCHAR(zopt_last_error());
}

bool ZombieBridge::Succeeded(ZoptStatus Status)
{
	const bool bWasApplied = Status == ZoptStatus_OK || Status == ZoptStatus_PARTLY_REFUSED;
	// A failed object's owner reports it, along with what the game will do instead.
	UE_CLOG(!bWasApplied && Status != ZoptStatus_FAILED, LogZombieOptimize, Warning, TEXT("%s"), *GetLastError());
	return bWasApplied;
}
