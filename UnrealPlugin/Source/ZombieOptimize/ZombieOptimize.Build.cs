using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using UnrealBuildTool;

public class ZombieOptimize : ModuleRules
{
	public ZombieOptimize(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		CppStandard = CppStandardVersion.Cpp20;

		PublicDependencyModuleNames.AddRange(new[]
		{
			"AIModule",
			"Core",
			"CoreUObject",
			"DeveloperSettings",
			"Engine",
			"GameplayTags",
			"GameplayTasks",
			"ReplicationGraph",
		});
		PrivateDependencyModuleNames.AddRange(new[]
		{
			"AnimationBudgetAllocator",
			"NavigationSystem",
			"NetCore",
			"SignificanceManager",
		});
		if (Target.bCompileRecast)
		{
			PrivateDependencyModuleNames.Add("Navmesh");
		}

		PrivateIncludePaths.Add(Path.Combine(bIsClone ? Repository : CoreDirectory, "include"));

		// The platform is tested first, because asking a universal Mac or Android build for its one architecture throws.
		if (Target.Platform == UnrealTargetPlatform.Win64 && Target.Architecture == UnrealArch.X64)
		{
			LinkCore("x86_64-pc-windows-msvc", "zombie_optimize.lib", "kernel32.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib");
		}
		else if (Target.Platform == UnrealTargetPlatform.Linux && Target.Architecture == UnrealArch.X64)
		{
			// Unreal links the C library and the unwinder itself.
			LinkCore("x86_64-unknown-linux-gnu", "libzombie_optimize.a", "util", "rt", "pthread", "m", "dl");
		}
		else
		{
			DoWithoutCore("only Win64 and Linux on x64 have one");
		}
	}

	private string CoreDirectory => Path.Combine(PluginDirectory, "Source", "ThirdParty", "Zopt");
	private string Repository => Path.GetFullPath(Path.Combine(PluginDirectory, ".."));
	private bool bIsClone => File.Exists(Path.Combine(Repository, "rust", "ffi", "lib.rs"));

	/// <summary>Compiles a stub in place of the Rust core, so that a game which uses the plugin's classes still builds.</summary>
	private void DoWithoutCore(string Cause)
	{
		Console.WriteLine($"Zombie Optimize optimises nothing in this {Target.Platform} build, which has no archive: {Cause}.");
		PrivateDefinitions.Add("ZOMBIE_OPTIMIZE_NO_ARCHIVE=1");
	}

	/// <summary>Links the prebuilt Rust core. In a clone of the repository, builds it first if need be.</summary>
	private void LinkCore(string Triple, string ArchiveName, params string[] SystemLibraries)
	{
		string Archive = Path.Combine(CoreDirectory, Triple, ArchiveName);
		// Version control that drops an archive keeps its stamp, and so its folder.
		if (!bIsClone && !Directory.Exists(Path.Combine(CoreDirectory, Triple)))
		{
			DoWithoutCore($"the plugin was packaged without `--target {Triple}`");
			return;
		}

		string Fault = FindFault(Archive);
		if (Fault != null && bIsClone)
		{
			Console.WriteLine($"Zombie Optimize: {Fault}. Building the archive with cargo, which takes a few minutes.");
			Fault = RunCargo($"xtask archive --target {Triple}", Repository) ?? FindFault(Archive);
		}
		if (Fault != null)
		{
			string Fix = bIsClone
				? $"Install Rust, and in {Repository} run"
				: "Unzip the plugin again, and see that version control keeps its .lib and .a files. "
					+ "Or replace the plugin's folder with one made in the Zombie Optimize repository by";
			string Command = $"rustup target add {Triple}\n    cargo xtask {(bIsClone ? "archive" : "package")} --target {Triple}";
			throw new BuildException("Zombie Optimize: {0}.\n{1}:\n    {2}", Fault, Fix, Command);
		}

		PublicAdditionalLibraries.Add(Archive);
		PublicSystemLibraries.AddRange(SystemLibraries);
		// A change to any of these runs this check again.
		ExternalDependencies.AddRange(ReadStamp(Archive).Select(Entry => Entry.File));
	}

	/// <summary>Says why the archive cannot be linked, or returns null.</summary>
	private static string FindFault(string Archive)
	{
		string Missing = new[] { Archive, Archive + ".sha256" }.FirstOrDefault(Name => !File.Exists(Name));
		if (Missing != null)
		{
			return $"{Missing} is missing";
		}
		(string Hash, string File)[] Stamp = ReadStamp(Archive);
		if (!Stamp.Contains((Sha256(File.ReadAllBytes(Archive)), Path.GetFullPath(Archive))))
		{
			return $"{Archive} does not match its checksum";
		}
		// Version control may have changed the line endings.
		string Changed = Stamp
			.Where(Entry => Entry.File != Path.GetFullPath(Archive))
			.FirstOrDefault(Entry => !File.Exists(Entry.File) || Entry.Hash != Sha256(File.ReadAllBytes(Entry.File).Where(Byte => Byte != '\r').ToArray()))
			.File;
		return Changed == null ? null : $"{Archive} was built for another version of {Changed}";
	}

	/// <summary>Reads the hashes of the archive, and of the files that it was built to match.</summary>
	private static (string Hash, string File)[] ReadStamp(string Archive)
	{
		return File.ReadAllLines(Archive + ".sha256")
			.Select(Line => Line.Split("  ", 2))
			.Where(Parts => Parts.Length == 2)
			.Select(Parts => (Parts[0], Path.GetFullPath(Path.Combine(Archive, "..", Parts[1]))))
			.ToArray();
	}

	private static string Sha256(byte[] Bytes)
	{
		return Convert.ToHexString(SHA256.HashData(Bytes)).ToLowerInvariant();
	}

	/// <summary>Says why cargo failed, or returns null.</summary>
	private static string RunCargo(string Arguments, string Repository)
	{
		ProcessStartInfo Start = new("cargo", Arguments) { WorkingDirectory = Repository, RedirectStandardError = true, CreateNoWindow = true };
		try
		{
			using Process Cargo = Process.Start(Start);
			string Errors = Cargo.StandardError.ReadToEnd();
			Cargo.WaitForExit();
			return Cargo.ExitCode == 0 ? null : $"cargo could not build the archive:\n{Errors.Trim()}";
		}
		catch (SystemException Error)
		{
			return $"the archive must be built, and cargo did not start ({Error.Message})";
		}
	}
}
