//! The reflected declarations of one Unreal-style header.

mod parse;
mod token;

pub use parse::parse;

/// One header file.
#[derive(Debug, Default)]
pub struct Header {
    /// Whether it has `#pragma once`.
    pub has_pragma_once: bool,
    /// The included paths, in order.
    pub includes: Vec<String>,
    /// Every `UCLASS` and `USTRUCT`.
    pub types: Vec<Type>,
    /// Every `UENUM`.
    pub enums: Vec<Enum>,
}

/// The arguments of a reflection macro, as keys with optional unquoted values.
#[derive(Debug, Default)]
pub struct Specifiers {
    /// Those outside `meta`.
    pub plain: Vec<(String, Option<String>)>,
    /// Those inside `meta = (...)`.
    pub meta: Vec<(String, Option<String>)>,
}

impl Specifiers {
    /// Returns whether `key` is given, in any case.
    pub fn has(&self, key: &str) -> bool {
        self.plain.iter().any(|(name, _)| name.eq_ignore_ascii_case(key))
    }

    /// Returns whether `key` is given inside `meta`, in any case.
    pub fn has_meta(&self, key: &str) -> bool {
        self.meta.iter().any(|(name, _)| name.eq_ignore_ascii_case(key))
    }

    /// Returns the value given for `key`.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.plain.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?.1.as_deref()
    }
}

/// What every reflected declaration has.
#[derive(Debug)]
pub struct Declaration {
    /// The C++ name.
    pub name: String,
    /// The line of the reflection macro, from 1.
    pub line: usize,
    /// The macro's arguments.
    pub specifiers: Specifiers,
    /// The enclosing preprocessor conditions, outermost first.
    pub conditions: Vec<String>,
}

/// Which macro marks a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `UCLASS`.
    Class,
    /// `USTRUCT`.
    Struct,
}

/// A C++ access level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// `public`.
    Public,
    /// `protected`.
    Protected,
    /// `private`.
    Private,
}

/// A reflected class or struct.
#[derive(Debug)]
pub struct Type {
    /// Its name and specifiers.
    pub declaration: Declaration,
    /// Class or struct.
    pub kind: Kind,
    /// The `*_API` macro that exports it.
    pub api_macro: Option<String>,
    /// Whether a member has an `*_API` macro of its own.
    pub exports_members: bool,
    /// Its first base.
    pub base: Option<String>,
    /// The line of `GENERATED_BODY()`.
    pub body_line: usize,
    /// The parameter list of each declared constructor.
    pub constructors: Vec<String>,
    /// The names of its functions that are not marked `UFUNCTION`.
    pub methods: Vec<String>,
    /// Every `UPROPERTY`.
    pub properties: Vec<Property>,
    /// Every `UFUNCTION`.
    pub functions: Vec<Function>,
}

/// A reflected field.
#[derive(Debug)]
pub struct Property {
    /// Its name and specifiers.
    pub declaration: Declaration,
    /// Its access level.
    pub access: Access,
    /// The type as written.
    pub cpp_type: String,
    /// Whether it is declared like `uint8 bFlag : 1`.
    pub is_bit_field: bool,
    /// Whether it is declared like `int32 Values[4]`.
    pub is_fixed_array: bool,
    /// The default value as written.
    pub initializer: Option<String>,
}

/// A reflected function.
#[derive(Debug)]
pub struct Function {
    /// Its name and specifiers.
    pub declaration: Declaration,
    /// Its access level.
    pub access: Access,
    /// The return type as written.
    pub return_type: String,
    /// Its parameters, in order.
    pub parameters: Vec<Parameter>,
    /// Whether it is `const`.
    pub is_const: bool,
    /// Whether it is `static`.
    pub is_static: bool,
    /// Whether it is `virtual`.
    pub is_virtual: bool,
}

impl Function {
    /// Returns whether calling it sends it over the network.
    pub fn is_rpc(&self) -> bool {
        ["NetMulticast", "Client", "Server"].iter().any(|key| self.declaration.specifiers.has(key))
    }
}

/// A parameter of a reflected function.
#[derive(Debug)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// The type as written.
    pub cpp_type: String,
    /// The default argument as written.
    pub default: Option<String>,
}

/// A reflected enumeration.
#[derive(Debug)]
pub struct Enum {
    /// Its name and specifiers.
    pub declaration: Declaration,
    /// Whether it is an `enum class`.
    pub is_scoped: bool,
    /// The underlying type, if stated.
    pub underlying_type: Option<String>,
    /// Each enumerator, with its value as written.
    pub values: Vec<(String, Option<String>)>,
}
