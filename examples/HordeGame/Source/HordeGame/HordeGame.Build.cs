using UnrealBuildTool;

public class HordeGame : ModuleRules
{
	public HordeGame(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine", "ReplicationGraph", "ZombieOptimize" });
	}
}
