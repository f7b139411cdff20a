//! Writes `UZombieCoreSettings`, the base of the plugin's page in Project Settings.

use anyhow::{Result, bail, ensure};
use heck::{ToTitleCase, ToUpperCamelCase};
use zopt_core::Settings;
use zopt_core::settings::{Description, Value};

use crate::{File, NOTICE};

const MODULE: &str = "UnrealPlugin/Source/ZombieOptimize";

/// Each ending of a name that the editor can show as a unit, and the editor's symbol for it.
const UNITS: [(&str, &str); 5] = [("_cm", "cm"), ("_s", "s"), ("_ms", "ms"), ("_hz", "Hz"), ("_degrees", "deg")];

// `Config`, unlike `GlobalConfig`, reads and saves an inherited property in the section of the object's own class.
const CLASS_HEAD: &str = "\
/**
 * The settings of the Rust core. Read them through UZombieOptimizeSettings.
 * In DefaultGame.ini they belong to that class's section, [/Script/ZombieOptimize.ZombieOptimizeSettings].
 */
UCLASS(Abstract, Config = Game, DefaultConfig)
class ZOMBIEOPTIMIZE_API UZombieCoreSettings : public UDeveloperSettings
{
\tGENERATED_BODY()

public:
\t/** Returns these settings as the TOML text that the core takes. The core checks the values. */
\tFString ToToml() const;
";

const SCALAR_WRITERS: &str = r#"FString ToText(const bool bValue)
{
	return bValue ? TEXT("true") : TEXT("false");
}

FString ToText(const int32 Value)
{
	return FString::FromInt(Value);
}

FString ToText(const float Value)
{
	// Nine digits identify any float. Printf follows the C locale, which another library may have given a decimal comma.
	return FString::Printf(TEXT("%.9g"), static_cast<double>(Value)).Replace(TEXT(","), TEXT("."));
}
"#;

pub(crate) fn files() -> Result<[File; 2]> {
    let settings = Settings::default().describe();
    Ok([
        File::new(&format!("{MODULE}/Public/ZombieCoreSettings.h"), header(&settings)?),
        File::new(&format!("{MODULE}/Private/ZombieCoreSettings.cpp"), source(&settings)),
    ])
}

fn header(settings: &[Description]) -> Result<String> {
    let mut text = format!(
        "// {NOTICE}\n\n#pragma once\n\n#include \"CoreMinimal.h\"\n#include \"Engine/DeveloperSettings.h\"\n\
         #include \"ZombieCoreSettings.generated.h\"\n\n"
    );
    for setting in choices(settings) {
        let values: String =
            setting.choices.iter().map(|choice| format!("\t{},\n", choice.to_upper_camel_case())).collect();
        text += &format!("UENUM()\nenum class {} : uint8\n{{\n{values}}};\n\n", enum_name(setting));
    }
    text += CLASS_HEAD;
    for setting in settings {
        text += &property(setting)?;
    }
    Ok(text + "};\n")
}

fn property(setting: &Description) -> Result<String> {
    let (key, name) = (setting.key(), setting.unreal_name());
    let (cpp_type, default) = match setting.value {
        Value::Switch(value) => ("bool".to_owned(), value.to_string()),
        Value::Number(value) => ("float".to_owned(), format!("{value:?}f")),
        Value::Count(value) => {
            ensure!(setting.limits.is_some_and(|(_, most)| most <= i32::MAX.into()), "{key} must fit an int32");
            ("int32".to_owned(), value.to_string())
        }
        Value::Choice(choice) => (enum_name(setting), enumerator(setting, choice)),
        _ => bail!("{key} has a type with no property to match"),
    };
    let mut meta = format!("DisplayName = \"{}\"", label(setting.name));
    if let Some((least, most)) = setting.limits {
        meta += &format!(", ClampMin = \"{least}\", ClampMax = \"{most}\"");
    }
    if let Some((_, symbol)) = UNITS.iter().find(|(ending, _)| setting.name.ends_with(ending)) {
        meta += &format!(", ForceUnits = \"{symbol}\"");
    }
    // The comment becomes the tooltip. It ends with the key, which is how the core's errors name a setting.
    Ok(format!(
        "\n\t/** {} ({key}) */\n\tUPROPERTY(Config, EditAnywhere, Category = \"{}\", meta = ({meta}))\n\t{cpp_type} {name} = {default};\n",
        tooltip(setting.help),
        label(setting.section),
    ))
}

fn source(settings: &[Description]) -> String {
    let mut text =
        format!("// {NOTICE}\n\n#include \"ZombieCoreSettings.h\"\n\nnamespace ZombieCoreToml\n{{\n{SCALAR_WRITERS}");
    for setting in choices(settings) {
        text += &format!("\nFString ToText(const {} Value)\n{{\n\tswitch (Value)\n\t{{\n", enum_name(setting));
        for choice in setting.choices {
            text += &format!("\tcase {}:\n\t\treturn TEXT(\"\\\"{choice}\\\"\");\n", enumerator(setting, choice));
        }
        text += "\t}\n\treturn FString::FromInt(static_cast<int32>(Value));\n}\n";
    }
    text += "\ntemplate <typename T>\nvoid Add(FString& Toml, const TCHAR* Key, const T Value)\n{\n\
             \tToml += FString::Printf(TEXT(\"%s = %s\\n\"), Key, *ToText(Value));\n}\n}\n\n\
             FString UZombieCoreSettings::ToToml() const\n{\n\tFString Toml;\n";
    for setting in settings {
        text += &format!("\tZombieCoreToml::Add(Toml, TEXT(\"{}\"), {});\n", setting.key(), setting.unreal_name());
    }
    text + "\treturn Toml;\n}\n"
}

fn choices(settings: &[Description]) -> impl Iterator<Item = &Description> {
    settings.iter().filter(|setting| matches!(setting.value, Value::Choice(_)))
}

fn enum_name(setting: &Description) -> String {
    format!("EZombie{}", setting.unreal_name())
}

fn enumerator(setting: &Description, choice: &str) -> String {
    format!("{}::{}", enum_name(setting), choice.to_upper_camel_case())
}

/// How the editor shows a name. It shows the unit beside the value instead.
fn label(name: &str) -> String {
    let name = UNITS.iter().find_map(|(ending, _)| name.strip_suffix(ending)).unwrap_or(name);
    name.to_title_case().replace("Lod", "LOD").replace("Cpu", "CPU").replace(" Px", " (Pixels)")
}

/// The help, with each quoted name as the editor shows it.
fn tooltip(help: &str) -> String {
    help.split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { label(part) })
        .collect()
}
