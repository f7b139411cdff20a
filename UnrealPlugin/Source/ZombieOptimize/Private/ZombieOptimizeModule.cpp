#include "Bridge/ZombieBridge.h"
#include "Diagnostics/ZombieRecordingWriter.h"
#include "Modules/ModuleManager.h"

class FZombieOptimizeModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		if (!ZombieBridge::HasArchive())
		{
			UE_LOG(
				LogZombieOptimize, Log, TEXT("This platform has no archive, so nothing is optimised and the engine does its usual work."));
			return;
		}
		if (!ZombieBridge::IsLibraryUsable())
		{
			UE_LOG(LogZombieOptimize, Error,
				TEXT("The linked archive has interface %u, but the plugin needs %d, so nothing is optimised. Install the plugin again."),
				zopt_abi_version(), ZOPT_ABI_VERSION);
			return;
		}
		zopt::set_log({&ForwardToLog, nullptr});
	}

	virtual void ShutdownModule() override
	{
		FZombieRecordingWriter::FinishAll();
		if (ZombieBridge::IsLibraryUsable())
		{
			zopt::set_log({});
			zopt::set_span_sink({});
		}
	}

private:
	static void ForwardToLog(void* Context, ZoptLogLevel Level, const char* Message)
	{
		// An error ends its object, whose owner logs it once, with the same cause.
		UE_CLOG(Level == ZoptLogLevel_WARNING, LogZombieOptimize, Warning, TEXT("%s"), UTF8_TO_TCHAR(Message));
		UE_CLOG(Level != ZoptLogLevel_WARNING, LogZombieOptimize, Log, TEXT("%s"), UTF8_TO_TCHAR(Message));
	}
};

IMPLEMENT_MODULE(FZombieOptimizeModule, ZombieOptimize)
