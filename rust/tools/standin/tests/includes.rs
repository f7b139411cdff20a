//! A missing include must fail on the stand-in, as it does in Unreal without precompiled headers.

use std::process::Command;
use std::{env, fs};

use zopt_standin::engine_dir;

/// A header that looks as if it were enough, the one that Unreal needs, and code that needs it.
const TRAPS: [(&str, &str, &str); 8] = [
    ("UObject/WeakObjectPtrTemplates.h", "UObject/WeakObjectPtr.h", "TWeakObjectPtr<UObject> Weak;"),
    ("CoreMinimal.h", "UObject/WeakObjectPtr.h", "TWeakObjectPtr<UObject> Weak;"),
    ("CoreMinimal.h", "Misc/CoreMisc.h", "bool bIsServer = IsRunningDedicatedServer();"),
    ("UObject/Object.h", "UObject/Class.h", "int Size = sizeof(UClass);"),
    ("UObject/Object.h", "Math/Vector.h", "FVector Location;"),
    ("UObject/Class.h", "UObject/UnrealType.h", "int Size = sizeof(FProperty);"),
    ("UObject/UObjectGlobals.h", "UObject/Package.h", "UObject* Outer = GetTransientPackage();"),
    ("HAL/PlatformFileManager.h", "GenericPlatform/GenericPlatformFile.h", "int Size = sizeof(IPlatformFile);"),
];

fn compiles(headers: &[&str], code: &str) -> anyhow::Result<bool> {
    let source = concat!(env!("CARGO_TARGET_TMPDIR"), "/includes.cpp");
    let includes: String = headers.iter().map(|header| format!("#include \"{header}\"\n")).collect();
    fs::write(source, includes + code)?;
    let mut compiler = Command::new(env::var("CXX").unwrap_or_else(|_| "c++".into()));
    compiler.args(["-std=c++20", "-fsyntax-only", "-DUE_BUILD_SHIPPING=0", source, "-I"]);
    Ok(compiler.arg(engine_dir().join("Public")).output()?.status.success())
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn a_header_gives_no_more_than_unreals() -> anyhow::Result<()> {
    for (too_little, needed, code) in TRAPS {
        assert!(compiles(&[too_little, needed], code)?, "{needed} should serve for `{code}`");
        assert!(!compiles(&[too_little], code)?, "{too_little} should not serve for `{code}`");
    }
    Ok(())
}
