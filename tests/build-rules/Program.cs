// Usage: BuildRules PLUGIN_FOLDER PLATFORM ARCHITECTURE[+...]. Prints what the rules ask for as JSON, or why they refuse.

using System;
using System.Text.Json;
using UnrealBuildTool;

ModuleRules.NextPluginDirectory = args[0];
try
{
	Console.WriteLine(JsonSerializer.Serialize(new ZombieOptimize(new ReadOnlyTargetRules(new(args[1]), args[2].Split('+')))));
	return 0;
}
catch (BuildException Refusal)
{
	Console.Error.WriteLine($"ERROR: {Refusal.Message}");
	return 1;
}
