//! Finds reflection macros among a header's tokens and reads the declaration after each.

use anyhow::{Context, Result, bail};

use super::token::{Token, find, join, split_list, tokenize};
use super::{Access, Declaration, Enum, Function, Header, Kind, Parameter, Property, Specifiers, Type};

type Tokens<'a> = &'a [Token<'a>];

/// Reads the reflected declarations in a header's text.
///
/// # Errors
/// Names the line of a declaration that cannot be read.
pub fn parse(source: &str) -> Result<Header> {
    let mut header = Header::default();
    let tokens = tokenize(source, &mut header);
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        let context = || format!("line {}: cannot read this {}", token.line, token.text);
        match token.text {
            "{" => depth += 1,
            "}" => depth -= 1,
            "UCLASS" | "USTRUCT" | "UENUM" if depth > 0 => {
                bail!("line {}: a reflected type cannot be nested", token.line)
            }
            "UCLASS" => header.types.push(read_type(rest, Kind::Class).with_context(context)?),
            "USTRUCT" => header.types.push(read_type(rest, Kind::Struct).with_context(context)?),
            "UENUM" => header.enums.push(read_enum(rest).with_context(context)?),
            "UINTERFACE" => bail!("line {}: the stand-in does not model UINTERFACE", token.line),
            _ => {}
        }
    }
    Ok(header)
}

/// Splits the tokens around the first `open` bracket and its partner: before, inside and after.
fn around<'a>(tokens: Tokens<'a>, open: &str, close: &str) -> Result<(Tokens<'a>, Tokens<'a>, Tokens<'a>)> {
    let start = find(tokens, &[open]).with_context(|| format!("expected `{open}`"))?;
    let inside = &tokens[start + 1..];
    let end = find(inside, &[close]).with_context(|| format!("expected `{close}`"))?;
    Ok((&tokens[..start], &inside[..end], &inside[end + 1..]))
}

/// Splits the tokens at the first `separator`, if there is one.
fn split_at<'a>(tokens: Tokens<'a>, separator: &str) -> (Tokens<'a>, Option<Tokens<'a>>) {
    find(tokens, &[separator]).map_or((tokens, None), |at| (&tokens[..at], Some(&tokens[at + 1..])))
}

/// Splits `Type Name` into the name and the tokens before it.
fn split_name(tokens: Tokens<'_>) -> Result<(String, Tokens<'_>)> {
    let (name, before) = tokens.split_last().context("expected a name")?;
    Ok((name.text.to_owned(), before))
}

/// Reads the macro that starts `tokens`. The name is left for the caller to fill in.
fn read_macro(tokens: Tokens<'_>) -> Result<(Declaration, Tokens<'_>)> {
    let pair = |item| {
        let (key, value) = split_at(item, "=");
        (join(key), value.map(|value| join(value).trim_matches('"').to_owned()))
    };
    let (_, arguments, rest) = around(tokens, "(", ")")?;
    let mut specifiers = Specifiers::default();
    for item in split_list(arguments) {
        if item[0].text.eq_ignore_ascii_case("meta") {
            specifiers.meta.extend(split_list(around(item, "(", ")")?.1).into_iter().map(pair));
        } else {
            specifiers.plain.push(pair(item));
        }
    }
    let conditions = tokens[0].conditions.to_vec();
    Ok((Declaration { name: String::new(), line: tokens[0].line, specifiers, conditions }, rest))
}

fn read_type(tokens: Tokens, kind: Kind) -> Result<Type> {
    let (mut declaration, rest) = read_macro(tokens)?;
    let (head, body, _) = around(rest, "{", "}")?;
    let (names, bases) = split_at(head, ":");
    declaration.name = names.iter().rfind(|token| token.text != "final").context("expected a name")?.text.to_owned();
    let mut parsed = Type {
        declaration,
        kind,
        api_macro: names.iter().find(|token| token.text.ends_with("_API")).map(|token| token.text.to_owned()),
        base: bases.and_then(|bases| Some(split_list(bases).first()?.last()?.text.to_owned())),
        exports_members: body.iter().any(|token| token.text.ends_with("_API")),
        body_line: 0,
        constructors: Vec::new(),
        methods: Vec::new(),
        properties: Vec::new(),
        functions: Vec::new(),
    };
    read_members(body, &mut parsed)?;
    if parsed.body_line == 0 {
        bail!("{} has no GENERATED_BODY()", parsed.declaration.name);
    }
    Ok(parsed)
}

fn read_members(mut rest: Tokens, parsed: &mut Type) -> Result<()> {
    let mut access = if parsed.kind == Kind::Class { Access::Private } else { Access::Public };
    while let [token, tail @ ..] = rest {
        let context = || format!("line {}: cannot read this {}", token.line, token.text);
        let mut next = tail;
        match (token.text, tail.first().map(|following| following.text)) {
            ("public", Some(":")) => access = Access::Public,
            ("protected", Some(":")) => access = Access::Protected,
            ("private", Some(":")) => access = Access::Private,
            ("GENERATED_BODY", _) => parsed.body_line = token.line,
            ("UPROPERTY", _) => {
                let (property, after) = read_property(rest, access).with_context(context)?;
                parsed.properties.push(property);
                next = after;
            }
            ("UFUNCTION", _) => {
                let (function, after) = read_function(rest, access).with_context(context)?;
                parsed.functions.push(function);
                next = after;
            }
            ("{", _) => next = around(rest, "{", "}")?.2,
            ("~", Some(_)) => next = &tail[1..],
            (name, Some("(")) => {
                let (_, parameters, after) = around(tail, "(", ")")?;
                if name == parsed.declaration.name {
                    parsed.constructors.push(join(parameters));
                } else {
                    parsed.methods.push(name.to_owned());
                }
                next = after;
            }
            _ => {}
        }
        rest = next;
    }
    Ok(())
}

fn read_property(tokens: Tokens<'_>, access: Access) -> Result<(Property, Tokens<'_>)> {
    let (mut declaration, rest) = read_macro(tokens)?;
    let (field, after) = split_at(rest, ";");
    let (field, initializer) = field.split_at(find(field, &["=", "{"]).unwrap_or(field.len()));
    let (field, width) = split_at(field, ":");
    let (field, extent) = split_at(field, "[");
    let (name, cpp_type) = split_name(field)?;
    declaration.name = name;
    let property = Property {
        declaration,
        access,
        cpp_type: join(cpp_type),
        is_bit_field: width.is_some(),
        is_fixed_array: extent.is_some(),
        initializer: (!initializer.is_empty()).then(|| join(initializer).trim_start_matches(['=', ' ']).to_owned()),
    };
    Ok((property, after.context("expected `;`")?))
}

fn read_function(tokens: Tokens<'_>, access: Access) -> Result<(Function, Tokens<'_>)> {
    let (mut declaration, rest) = read_macro(tokens)?;
    let (head, parameters, after) = around(rest, "(", ")")?;
    let (name, before) = split_name(head)?;
    declaration.name = name;
    let is_qualifier = |token: &&Token| {
        ["static", "virtual", "inline", "FORCEINLINE"].contains(&token.text) || token.text.ends_with("_API")
    };
    let (qualifiers, return_type) = before.split_at(before.iter().take_while(is_qualifier).count());
    let function = Function {
        declaration,
        access,
        return_type: join(return_type),
        parameters: split_list(parameters).into_iter().map(read_parameter).collect::<Result<_>>()?,
        is_const: after.first().is_some_and(|token| token.text == "const"),
        is_static: qualifiers.iter().any(|token| token.text == "static"),
        is_virtual: qualifiers.iter().any(|token| token.text == "virtual"),
    };
    Ok((function, after))
}

fn read_parameter(tokens: Tokens) -> Result<Parameter> {
    let tokens = if tokens[0].text == "UPARAM" { around(tokens, "(", ")")?.2 } else { tokens };
    let (parameter, default) = split_at(tokens, "=");
    let (name, cpp_type) = split_name(parameter)?;
    Ok(Parameter { name, cpp_type: join(cpp_type), default: default.map(join) })
}

fn read_enum(tokens: Tokens) -> Result<Enum> {
    let (mut declaration, rest) = read_macro(tokens)?;
    let (head, mut body, _) = around(rest, "{", "}")?;
    let (names, underlying_type) = split_at(head, ":");
    declaration.name = split_name(names)?.0;
    if names[0].text == "namespace" {
        body = around(body, "{", "}")?.1;
    }
    let value = |item: Tokens| (item[0].text.to_owned(), split_at(split_at(item, "UMETA").0, "=").1.map(join));
    Ok(Enum {
        declaration,
        is_scoped: names.iter().any(|token| token.text == "class"),
        underlying_type: underlying_type.map(join),
        values: split_list(body).into_iter().map(value).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = r#"#pragma once
#include "Door.generated.h"
// UCLASS() in a comment is not a class.
UENUM(BlueprintType)
enum class ELock : uint8 { Open = 1 << 0 UMETA(DisplayName = "A, b"), Shut };
UCLASS(Config = Game, meta = (DisplayName = "Door (wood)"))
class GAME_API ADoor final : public AActor, public FOther
{
    GENERATED_BODY()
public:
    ADoor();
    ~ADoor() { Close(); }
    UFUNCTION(NetMulticast, Reliable)
    virtual void Knock(const TMap<int32, FName>& Codes, float Force = 1.f) const;
protected:
#if WITH_EDITORONLY_DATA
    UPROPERTY(ReplicatedUsing = OnRep_Shut)
    uint8 bShut : 1 = true;
#endif
};"#;

    #[test]
    fn reads_a_class_and_its_members() {
        let header = parse(SAMPLE).unwrap();
        assert!(header.has_pragma_once);
        assert_eq!(header.includes, ["Door.generated.h"]);
        assert_eq!(header.enums[0].values, [("Open".into(), Some("1 << 0".into())), ("Shut".into(), None)]);
        let [door] = &header.types[..] else { panic!("expected one type") };
        assert_eq!(
            (door.declaration.name.as_str(), door.base.as_deref(), door.body_line),
            ("ADoor", Some("AActor"), 9)
        );
        assert_eq!(door.declaration.specifiers.meta[0].1.as_deref(), Some("Door (wood)"));
        assert_eq!(door.constructors, [""]);
        let knock = &door.functions[0];
        assert!(knock.is_rpc() && knock.is_const && knock.is_virtual);
        assert_eq!(knock.parameters[0].cpp_type, "const TMap<int32, FName>&");
        assert_eq!(knock.parameters[1].default.as_deref(), Some("1.f"));
        let shut = &door.properties[0];
        assert!(shut.is_bit_field && shut.access == Access::Protected);
        assert_eq!(shut.declaration.conditions, ["WITH_EDITORONLY_DATA"]);
        assert_eq!(shut.declaration.specifiers.value("replicatedusing"), Some("OnRep_Shut"));
    }

    #[test]
    fn a_class_without_a_generated_body_is_refused_by_line() {
        let error = format!("{:#}", parse("\nUCLASS()\nclass UThing : public UObject {};").unwrap_err());
        assert!(error.contains("line 2") && error.contains("GENERATED_BODY"), "{error}");
    }
}
