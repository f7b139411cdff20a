// A stand-in for the part of Unreal's build tool that our rules use. It checks our logic, and not Epic's API.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json.Serialization;

namespace UnrealBuildTool;

// Structs, as in Unreal, so that a `switch` on one does not compile.
public readonly record struct UnrealTargetPlatform(string Name)
{
	public static UnrealTargetPlatform Win64 => new("Win64");
	public static UnrealTargetPlatform Linux => new("Linux");

	public override string ToString() => Name;
}

public readonly record struct UnrealArch(string Name)
{
	public static UnrealArch X64 => new("X64");

	public override string ToString() => Name;
}

public enum CppStandardVersion { Default, Cpp20 }

public record ReadOnlyTargetRules(UnrealTargetPlatform Platform, string[] Architectures)
{
	// As in Unreal, it throws in a build for several.
	[JsonIgnore]
	public UnrealArch Architecture => new(Architectures.Single());

	public bool bCompileRecast { get; } = true;
}

public class BuildException(string Format, params object[] Arguments) : Exception(string.Format(CultureInfo.InvariantCulture, Format, Arguments));

public class ModuleRules(ReadOnlyTargetRules Target)
{
	public enum PCHUsageMode { Default, UseExplicitOrSharedPCHs }

	// Unreal fills in the folders before it runs the constructor.
	internal static string NextPluginDirectory;

	public ReadOnlyTargetRules Target { get; } = Target;
	public string PluginDirectory { get; } = NextPluginDirectory;
	public string ModuleDirectory => Path.Combine(PluginDirectory, "Source", GetType().Name);

	public PCHUsageMode PCHUsage { get; set; }
	public CppStandardVersion CppStandard { get; set; }

	public List<string> PublicDependencyModuleNames { get; } = [];
	public List<string> PrivateDependencyModuleNames { get; } = [];
	public List<string> PrivateIncludePaths { get; } = [];
	public List<string> PublicDefinitions { get; } = [];
	public List<string> PrivateDefinitions { get; } = [];
	public List<string> PublicAdditionalLibraries { get; } = [];
	public List<string> PublicSystemLibraries { get; } = [];
	public List<string> ExternalDependencies { get; } = [];
}

public enum TargetType { Game, Editor }

public enum BuildSettingsVersion { Latest }

public enum EngineIncludeOrderVersion { Latest }

public record TargetInfo(string Name);

public class TargetRules(TargetInfo Target)
{
	public string Name { get; } = Target.Name;
	public TargetType Type { get; set; }
	public BuildSettingsVersion DefaultBuildSettings { get; set; }
	public EngineIncludeOrderVersion IncludeOrderVersion { get; set; }
	public List<string> ExtraModuleNames { get; } = [];
}
