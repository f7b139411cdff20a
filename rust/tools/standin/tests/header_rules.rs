//! The plugin and the example follow the rules of Unreal's header tool, and each rule can fail.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use zopt_standin::engine_dir;
use zopt_standin::lint::{Source, Subject};

/// The engine's plugins that have a module of the same name.
const ENGINE_PLUGINS: [&str; 3] = ["AnimationBudgetAllocator", "ReplicationGraph", "SignificanceManager"];

fn in_repository(path: &str) -> PathBuf {
    zopt_build::root().join(path)
}

fn plugin_rules() -> Result<String> {
    Ok(fs::read_to_string(in_repository("UnrealPlugin/Source/ZombieOptimize/ZombieOptimize.Build.cs"))?)
}

#[test]
fn the_plugin_and_the_example_break_no_rule() -> Result<()> {
    let engine = Source::read_all(&engine_dir().join("Public"))?;
    let sources = Source::read_all(&in_repository("UnrealPlugin/Source/ZombieOptimize"))?;
    let plugin =
        Subject { sources: &sources, surroundings: &[&engine], build_rules: &plugin_rules()?, name_mark: "Zombie" };
    let game = Source::read_all(&in_repository("examples/HordeGame/Source"))?;
    let game_rules = fs::read_to_string(in_repository("examples/HordeGame/Source/HordeGame/HordeGame.Build.cs"))?;
    let example =
        Subject { sources: &game, surroundings: &[&engine, &sources], build_rules: &game_rules, name_mark: "" };
    let faults = [plugin.faults(), example.faults()].concat();
    assert!(!sources.is_empty() && !game.is_empty() && faults.is_empty(), "\n{}", faults.join("\n"));
    Ok(())
}

#[test]
fn the_descriptor_has_this_version_and_enables_what_the_module_needs() -> Result<()> {
    let (descriptor, rules) =
        (fs::read_to_string(in_repository("UnrealPlugin/ZombieOptimize.uplugin"))?, plugin_rules()?);
    assert!(descriptor.contains(concat!(r#""VersionName": ""#, env!("CARGO_PKG_VERSION"), '"')));
    for name in ENGINE_PLUGINS {
        let is_enabled = descriptor.contains(&format!(r#""Name": "{name}", "Enabled": true"#));
        assert_eq!(is_enabled, rules.contains(&format!("\"{name}\"")), "{name}");
    }
    Ok(())
}

const HEADER: &str = r#"#pragma once
#include "Engine/DeveloperSettings.h"
#include "Gate.generated.h"
struct FPlain {};
DECLARE_DYNAMIC_MULTICAST_DELEGATE(FGateEvent);
UENUM(BlueprintType)
enum class EGateLock : uint8 { Open, Shut };
USTRUCT(BlueprintType)
struct FGateKey
{
    GENERATED_BODY()
    UPROPERTY() int32 Teeth = 0;
};
UCLASS(Config = Game, meta = (BlueprintSpawnableComponent))
class GAME_API UGate : public UActorComponent
{
    GENERATED_BODY()
public:
    UGate();
    UPROPERTY(Config, EditAnywhere, BlueprintReadOnly, Category = "A") int64 Width;
    UPROPERTY(BlueprintAssignable) FGateEvent Opened;
    UPROPERTY(ReplicatedUsing = OnRep_Keys) TArray<FGateKey> Keys;
    UFUNCTION() void OnRep_Keys();
    UFUNCTION(BlueprintPure, Category = "B") EGateLock Peek(AActor* Guest, float Seconds = 1.f) const;
    UFUNCTION(BlueprintNativeEvent) void Creak();
    UFUNCTION(Client, Reliable) void Knock(const FString& Word);
};"#;

const CODE: &str = r#"#include "Gate.h"
THIRD_PARTY_INCLUDES_START
#include "zopt.h"
#define LOCTEXT_NAMESPACE "Gate"
// A comment may say new UGate.
void UGate::Knock_Implementation(const FString& Word) { Opened.AddDynamic(this, &UGate::OnRep_Keys); }
void Register() { DOREPLIFETIME(UGate, Keys); }
#undef LOCTEXT_NAMESPACE"#;

const RULES: &str = r#"PublicDependencyModuleNames.Add("DeveloperSettings");"#;

/// What to replace in the sample, with what, and part of the complaint.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("#pragma once", "", "#pragma once"),
    ("struct FPlain", "#include \"Late.h\"\nstruct FPlain", "last include"),
    ("#include \"Gate.h\"", "", "first include"),
    ("void Register", "UENUM() enum class EGateB {X};\nvoid Register", "only headers"),
    ("UENUM(", "namespace Inner { UENUM(", "cannot be nested"),
    ("PublicDependency", "PrivateDependency", "a public dependency on DeveloperSettings"),
    ("THIRD_PARTY_INCLUDES_START", "", "THIRD_PARTY_INCLUDES_START"),
    ("Engine/DeveloperSettings.h", "zopt.h", "only private files"),
    ("#undef LOCTEXT_NAMESPACE", "", "LOCTEXT_NAMESPACE"),
    ("void Register", "using namespace UE;\nvoid Register", "unity build"),
    ("// A comment may say", "", "NewObject"),
    ("void Register", "TArray<std::string> Names; void Register", "copying bytes"),
    ("void Register", "void StandInRegister", "only the stand-in"),
    ("UFUNCTION() void OnRep", "void OnRep", "AddDynamic"),
    ("FGateKey", "FGate", "apart from its prefix"),
    ("FGateKey", "FKey", "may already have"),
    ("FGateKey", "SGateKey", "must be F"),
    ("EGateLock", "FGateLock", "must be E"),
    ("UActorComponent", "AActor", "must be A"),
    ("UActorComponent", "FPlain", "first base"),
    (": uint8 {", ": int32 {", "enum class of uint8"),
    ("{ Open,", "{ Open = 1,", "zero"),
    ("Teeth = 0;", "Teeth;", "initializer"),
    ("Teeth = 0;", "Teeth = 0; UFUNCTION() void Turn();", "cannot have a UFUNCTION"),
    ("class GAME_API", "class", "needs the module's _API"),
    ("UGate();", "GAME_API UGate();", "must not repeat"),
    ("UGate();", "UGate(int32 Size);", "constructor"),
    ("BlueprintSpawnableComponent", "Other", "BlueprintSpawnableComponent"),
    ("public:", "public:\n#if !UE_BUILD_SHIPPING", "#if"),
    ("int64 Width", "size_t Width", "size_t cannot be reflected"),
    ("int64 Width", "FPlain Width", "FPlain cannot be reflected"),
    ("int64 Width", "TUniquePtr<int32> Width", "TUniquePtr cannot be reflected"),
    ("int64 Width", "ZoptHandle Width", "ZoptHandle cannot be reflected"),
    ("int64 Width", "TArray<TArray<int32>> Width", "nested"),
    ("int64 Width", "AActor* Width", "needs TObjectPtr"),
    ("int64 Width", "TObjectPtr<AActor> Width", "cannot be Config"),
    ("int64 Width", "uint32 Width", "cannot show uint32"),
    ("int64 Width", "int64 Width[2]", "fixed array"),
    ("int64 Width", "int64 KEYS", "another property"),
    ("UENUM(BlueprintType)", "UENUM()", "cannot show EGateLock"),
    ("public:", "", "AllowPrivateAccess"),
    ("EditAnywhere", "EditAnywhere, VisibleAnywhere", "only one Edit"),
    (", Category = \"A\"", "", "property needs a Category"),
    ("EditAnywhere, BlueprintReadOnly,", "", "needs an exposed property"),
    ("DYNAMIC_MULTICAST", "DYNAMIC", "BlueprintAssignable"),
    ("Config = Game,", "", "class needs Config"),
    ("UPROPERTY() int32", "UPROPERTY(Replicated) int32", "not marked Replicated"),
    ("int32 Teeth = 0", "TSet<int32> Teeth", "cannot be sent"),
    ("DOREPLIFETIME(UGate, Keys);", "", "GetLifetimeReplicatedProps"),
    ("void OnRep_Keys", "bool OnRep_Keys", "ReplicatedUsing"),
    (", Category = \"B\"", "", "Blueprints needs a Category"),
    ("EGateLock Peek", "void Peek", "needs an output"),
    ("void Creak", "void PEEK", "overloaded"),
    ("void Creak", "virtual void Creak", "cannot be virtual"),
    ("Knock_Implementation", "Knock", "define _Implementation"),
    ("Client, Reliable", "Client", "Reliable or Unreliable"),
    ("void Knock(", "bool Knock(", "returns void"),
    ("const FString& Word", "FString& Word", "const reference"),
    ("const FString& Word", "FString Word", "const reference"),
    ("AActor* Guest", "FGateKey* Guest", "pointer to a struct"),
    ("AActor* Guest", "TObjectPtr<AActor> Guest", "raw pointer"),
    ("Guest", "Width", "Width is taken"),
    ("Guest", "Self", "Self is taken"),
    ("= 1.f", "= 2 * PI", "simple literal"),
];

fn faults_after_replacing(old: &str, new: &str) -> Result<String> {
    let [header, code, rules] = [HEADER, CODE, RULES].map(|text| text.replace(old, new));
    let sources = [Source::new("Public/Gate.h".as_ref(), &header)?, Source::new("Private/Gate.cpp".as_ref(), &code)?];
    Ok(Subject { sources: &sources, surroundings: &[], build_rules: &rules, name_mark: "Gate" }.faults().join("\n"))
}

#[test]
fn each_mistake_in_a_sound_module_is_named() {
    assert_eq!(faults_after_replacing("", "").unwrap(), "");
    for (old, new, complaint) in MISTAKES {
        let faults = faults_after_replacing(old, new).unwrap_or_else(|error| format!("{error:#}"));
        assert!(faults.contains(complaint), "{old:?} as {new:?} should give {complaint:?}, and gave {faults:?}");
    }
}
