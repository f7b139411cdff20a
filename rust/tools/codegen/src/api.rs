//! Reads the calls, and the records that they take, from their Rust source.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;
use quote::ToTokens;
use syn::{Attribute, Expr, FnArg, GenericArgument, ImplItem, Item, Lit, PathArguments, ReturnType, Signature, Type};

use zopt_build::root;

/// The numbers for which any bits are valid, and which have the same name in both bridges.
const NUMBERS: [&str; 10] = ["u8", "u16", "u32", "u64", "usize", "i16", "i32", "i64", "f32", "f64"];

/// A public type with a fixed layout.
pub(crate) struct Record {
    /// How the static library names it.
    pub(crate) path: String,
    /// The number inside, if it only wraps one.
    pub(crate) wraps: Option<String>,
    /// Its declaration and its constants.
    pub(crate) source: String,
}

/// Something that the host owns.
pub(crate) struct Object {
    pub(crate) name: String,
    pub(crate) module: String,
    pub(crate) docs: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passing {
    Value,
    Record,
    Object,
    Array,
    OutputArray,
    Text,
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) passing: Passing,
    /// The type of the value, or of what it leads to.
    pub(crate) element: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Function,
    Constructor,
    Method,
    Abandon,
}

pub(crate) struct Call {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) module: String,
    /// Its object's type, or nothing for a function.
    pub(crate) owner: String,
    pub(crate) docs: Vec<String>,
    /// A method's object comes first.
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) output: Option<String>,
    pub(crate) can_refuse: bool,
}

#[derive(Default)]
pub(crate) struct Api {
    pub(crate) records: BTreeMap<String, Record>,
    pub(crate) objects: Vec<Object>,
    pub(crate) calls: Vec<Call>,
    /// The C functions that are written by hand.
    pub(crate) plain_functions: String,
    pub(crate) abi_version: String,
    /// How many pointers the boundary can check in one call.
    max_pointers: usize,
}

impl Call {
    pub(crate) fn c_name(&self) -> String {
        format!("zopt_{}", format!("{} {}", self.owner, self.name).to_snake_case())
    }
}

impl Api {
    pub(crate) fn read() -> Result<Self> {
        let mut api = Self::default();
        let (core, ffi) = (root().join("rust/core/src"), root().join("rust/ffi"));
        let public_modules: Vec<_> = (parse(&core.join("lib.rs"))?.iter())
            .filter_map(|item| if let Item::Mod(module) = item { Some(module) } else { None })
            .filter(|module| source_of(&module.vis) == "pub")
            .map(|module| module.ident.to_string())
            .collect();
        for path in sources(&core)? {
            let top = path.strip_prefix(&core)?.iter().next().map(|top| stem(Path::new(top))).unwrap_or_default();
            // `replication` is private, and `graph` exports its records.
            let top = if top == "replication" { "graph".to_owned() } else { top };
            let module = if public_modules.contains(&top) { format!("zopt_core::{top}") } else { "zopt_core".into() };
            api.read_records(&parse(&path)?, &module)?;
        }
        for path in sources(&ffi)?.iter().filter(|path| path.parent() == Some(&ffi)) {
            let items = parse(path)?;
            api.read_records(&items, "crate")?;
            for item in items {
                match item {
                    Item::Fn(function) if function.sig.abi.is_some() => api.plain_functions += &source_of(&function),
                    Item::Const(constant) if constant.ident == "ABI_VERSION" => {
                        api.abi_version = source_of(&constant.expr)
                    }
                    Item::Const(constant) if constant.ident == "MAX_POINTERS" => {
                        api.max_pointers = source_of(&constant.expr).parse().context("reading MAX_POINTERS")?;
                    }
                    _ => {}
                }
            }
        }
        for path in sources(&ffi.join("calls"))? {
            api.read_calls(&parse(&path)?, &stem(&path)).with_context(|| format!("in {}", path.display()))?;
        }
        Ok(api)
    }

    /// The records that the calls name, in alphabetical order.
    pub(crate) fn records_in_calls(&self) -> impl Iterator<Item = (&String, &Record)> {
        self.records.iter().filter(|(name, _)| {
            self.calls
                .iter()
                .any(|call| call.output.as_ref() == Some(name) || call.parameters.iter().any(|it| it.element == **name))
        })
    }

    fn read_records(&mut self, items: &[Item], module: &str) -> Result<()> {
        for item in items {
            let Item::Struct(record) = item else { continue };
            let Some(layout) = record.attrs.iter().find(|attribute| attribute.path().is_ident("repr")) else {
                continue;
            };
            if source_of(&record.vis) != "pub" || !record.generics.params.is_empty() {
                continue;
            }
            let name = record.ident.to_string();
            let constants: String = (members(items, &name))
                .filter(|member| matches!(member, ImplItem::Const(constant) if source_of(&constant.vis) == "pub"))
                .map(source_of)
                .collect();
            let field = record.fields.iter().next().filter(|_| source_of(layout).contains("transparent"));
            let record = Record {
                path: format!("{module}::{name}"),
                wraps: field.map(|field| source_of(&field.ty)),
                source: format!("{} impl {name} {{ {constants} }}\n", source_of(record)),
            };
            ensure!(self.records.insert(name.clone(), record).is_none(), "two records are called {name}");
        }
        Ok(())
    }

    fn read_calls(&mut self, items: &[Item], module: &str) -> Result<()> {
        let is_call = |visibility: &syn::Visibility| source_of(visibility) == "pub (crate)";
        for item in items {
            match item {
                Item::Fn(function) if is_call(&function.vis) => {
                    self.read_call(module, "", &function.attrs, &function.sig)?;
                }
                Item::Struct(object) if source_of(&object.vis) == "pub" => {
                    let name = object.ident.to_string();
                    for member in members(items, &name) {
                        if let ImplItem::Fn(method) = member
                            && is_call(&method.vis)
                        {
                            self.read_call(module, &name, &method.attrs, &method.sig)?;
                        }
                    }
                    self.calls.push(abandon(module, &name));
                    self.objects.push(Object { name, module: module.to_owned(), docs: docs(&object.attrs) });
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_call(&mut self, module: &str, owner: &str, attributes: &[Attribute], signature: &Signature) -> Result<()> {
        let name = signature.ident.to_string();
        let role = match (signature.receiver(), owner, name.as_str()) {
            (Some(_), ..) => Role::Method,
            (None, "", _) => Role::Function,
            (None, _, "new") => Role::Constructor,
            _ => bail!("{owner}::{name} must take self, or be called new"),
        };
        let parameters = signature.inputs.iter().map(|input| match input {
            FnArg::Receiver(_) => Ok(receiver(owner)),
            FnArg::Typed(input) => self.parameter(source_of(&input.pat), &input.ty),
        });
        let parameters = parameters.collect::<Result<Vec<_>>>().with_context(|| format!("in {name}"))?;
        let pointers = parameters.iter().filter(|parameter| parameter.passing != Passing::Value).count();
        // One more is needed for `out`.
        ensure!(pointers < self.max_pointers, "{name} takes too many pointers: raise MAX_POINTERS");
        let (output, can_refuse) = match &signature.output {
            ReturnType::Default => ("()".to_owned(), false),
            ReturnType::Type(_, returned) => {
                inside(returned, "Result").map_or_else(|| (source_of(returned), false), |value| (value, true))
            }
        };
        let is_known = ["()", "Self", "bool"].contains(&output.as_str()) || self.is_data(&output);
        ensure!(is_known, "{name} returns {output}, which cannot cross the boundary");
        let output = (output != "()" && output != "Self").then_some(output);
        let (module, owner, docs) = (module.to_owned(), owner.to_owned(), docs(attributes));
        ensure!(!docs.is_empty(), "{name} needs a comment for the headers");
        self.calls.push(Call { role, name, module, owner, docs, parameters, output, can_refuse });
        Ok(())
    }

    fn parameter(&self, name: String, declared: &Type) -> Result<Parameter> {
        let (passing, element) = match declared {
            Type::Reference(reference) => match (&*reference.elem, reference.mutability.is_some()) {
                (Type::Slice(slice), false) => (Passing::Array, source_of(&slice.elem)),
                (Type::Slice(slice), true) => (Passing::OutputArray, source_of(&slice.elem)),
                (_, true) => bail!("return {name} instead of writing to it"),
                (text, _) if source_of(text) == "str" => (Passing::Text, "c_char".to_owned()),
                (other, _) => {
                    inside(other, "Object").map_or((Passing::Record, source_of(other)), |it| (Passing::Object, it))
                }
            },
            value => (Passing::Value, source_of(value)),
        };
        let can_cross = match passing {
            Passing::Object | Passing::Text => true,
            Passing::Value => self.is_data(&element) && self.records.get(&element).is_none_or(|it| it.wraps.is_some()),
            _ => self.is_data(&element),
        };
        ensure!(can_cross, "{name} cannot cross the boundary: pass a number, or a reference to a #[repr(C)] record");
        Ok(Parameter { name, passing, element })
    }

    fn is_data(&self, name: &str) -> bool {
        NUMBERS.contains(&name) || self.records.contains_key(name)
    }
}

/// Lines of documentation, as a Rust comment.
pub(crate) fn comment(docs: &[String], indent: &str) -> String {
    docs.iter().map(|line| format!("{indent}///{line}\n")).collect()
}

fn receiver(owner: &str) -> Parameter {
    Parameter { name: owner.to_snake_case(), passing: Passing::Object, element: owner.to_owned() }
}

fn abandon(module: &str, owner: &str) -> Call {
    Call {
        role: Role::Abandon,
        name: "abandon".to_owned(),
        module: module.to_owned(),
        owner: owner.to_owned(),
        docs: vec![
            " Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`."
                .into(),
            " A host can rehearse its fallback with this.".into(),
        ],
        parameters: vec![receiver(owner)],
        output: None,
        can_refuse: false,
    }
}

/// The Rust files in and below a folder, in a fixed order.
fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("listing {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sources(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

fn parse(path: &Path) -> Result<Vec<Item>> {
    let context = || format!("reading {}", path.display());
    Ok(syn::parse_file(&fs::read_to_string(path).with_context(context)?).with_context(context)?.items)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn source_of(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}

/// What the inherent `impl` blocks of a type hold.
fn members<'a>(items: &'a [Item], name: &'a str) -> impl Iterator<Item = &'a ImplItem> {
    items.iter().flat_map(move |item| match item {
        Item::Impl(block) if block.trait_.is_none() && source_of(&block.self_ty) == name => &block.items[..],
        _ => &[],
    })
}

/// The `T` of `wrapper<T, ..>`.
fn inside(declared: &Type, wrapper: &str) -> Option<String> {
    let Type::Path(path) = declared else { return None };
    let last = path.path.segments.last().filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    arguments.args.first().filter(|argument| matches!(argument, GenericArgument::Type(_))).map(source_of)
}

fn docs(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) if attribute.path().is_ident("doc") => Some(text.value()),
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}
