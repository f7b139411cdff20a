using UnrealBuildTool;

public class HordeGame : ModuleRules
{
	public HordeGame(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PublicDependencyModuleNames.AddRange(new[] { "AIModule", "Core", "CoreUObject", "Engine", "GameplayTags", "ReplicationGraph", "ZombieOptimize" });
	}
}
