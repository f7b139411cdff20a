//! Turns modules into a test executable.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::compile::{Toolchain, Unit, digest, for_each_unit, run};
use crate::generate::{self, Generator};
use crate::{Configuration, header};

/// What a Rust static library needs on Linux.
const SYSTEM_LIBRARIES: [&str; 3] = ["-lpthread", "-ldl", "-lm"];

/// Returns the folder of the stand-in engine's sources.
pub fn engine_dir() -> PathBuf {
    zopt_build::root().join("tests/standin-engine")
}

/// Returns the stand-in's own tests, and the sample plugin that they use.
pub fn engine_test_modules() -> Vec<Module> {
    let tests_dir = engine_dir().join("Tests");
    vec![Module::plugin("Sample", &tests_dir.join("Sample")), Module::tests("EngineTests", &tests_dir.join("Cases"))]
}

/// A set of C++ sources. It sees the engine and the public folders of the modules listed before it.
#[derive(Clone, Debug, Default, Hash)]
pub struct Module {
    /// Gives the `NAME_API` macro and the `/Script/Name` package.
    pub name: String,
    /// Folders of headers that later modules may include.
    pub public_dirs: Vec<PathBuf>,
    /// Folders of sources and private headers.
    pub private_dirs: Vec<PathBuf>,
    /// More folders to include from, which are not searched for sources.
    pub include_dirs: Vec<PathBuf>,
    /// Macros, as `NAME=VALUE`.
    pub definitions: Vec<String>,
    /// Static libraries to link.
    pub archives: Vec<PathBuf>,
    /// More flags for linking the executable.
    pub link_flags: Vec<String>,
    /// A plugin cannot include the harness, and may be linked as a shared library.
    pub is_plugin: bool,
    /// How many files a unity build joins the sources into; 0 counts as 1.
    pub unity_files: usize,
}

impl Module {
    /// A plugin module, with `Public` and `Private` folders in `dir`.
    pub fn plugin(name: &str, dir: &Path) -> Self {
        let (public_dirs, private_dirs) = (vec![dir.join("Public")], vec![dir.join("Private")]);
        Self { name: name.into(), public_dirs, private_dirs, is_plugin: true, ..Self::default() }
    }

    /// A module of tests or game code, all in `dir`, which may use the harness.
    pub fn tests(name: &str, dir: &Path) -> Self {
        Self { name: name.into(), public_dirs: vec![dir.into()], ..Self::default() }
    }

    fn engine() -> Self {
        let mut engine = Self::plugin("Engine", &engine_dir());
        engine.private_dirs.push(engine_dir().join("Harness"));
        Self { is_plugin: false, unity_files: 2, ..engine }
    }

    fn files(&self, extension: &str) -> Result<Vec<PathBuf>> {
        let dirs = self.public_dirs.iter().chain(&self.private_dirs);
        let entries = dirs.flat_map(|dir| WalkDir::new(dir).sort_by_file_name()).collect::<Result<Vec<_>, _>>()?;
        let paths = entries.into_iter().map(walkdir::DirEntry::into_path);
        Ok(paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect())
    }

    /// Runs the header tool into `out_dir`, and returns the reflection sources it wrote.
    fn generate(&self, generator: &mut Generator, out_dir: &Path) -> Result<Vec<PathBuf>> {
        let mut headers = Vec::new();
        for path in self.files("h")? {
            let parsed = header::parse(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
            if parsed.includes.iter().any(|include| include.ends_with(".generated.h")) {
                headers.push((path, parsed));
            }
        }
        generator.learn(&headers.iter().flat_map(|(_, parsed)| &parsed.types).collect::<Vec<_>>());
        let mut sources = Vec::new();
        for (path, parsed) in &headers {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            fs::write(out_dir.join(format!("{stem}.generated.h")), generator.header(&self.name, &stem, parsed))?;
            let source = out_dir.join(format!("{stem}.gen.cpp"));
            fs::write(&source, generate::source(&self.name, &path.to_string_lossy(), parsed))?;
            sources.push(source);
        }
        Ok(sources)
    }

    /// Returns the files to hand to the compiler.
    fn translation_units(&self, reflection: &[PathBuf], unity: bool, out_dir: &Path) -> Result<Vec<PathBuf>> {
        let join = |name: String, files: &[PathBuf]| -> Result<PathBuf> {
            let path = out_dir.join(format!("{}.{name}.cpp", self.name));
            fs::write(
                &path,
                files.iter().map(|file| format!("#include \"{}\"\n", file.display())).collect::<String>(),
            )?;
            Ok(path)
        };
        let mut sources = self.files("cpp")?;
        if unity {
            sources.extend_from_slice(reflection);
            let parts = sources.chunks(sources.len().div_ceil(self.unity_files.max(1)).max(1));
            return parts.enumerate().map(|(index, part)| join(format!("unity{index}"), part)).collect();
        }
        sources.push(join("reflection".into(), reflection)?);
        // A source includes its own header first, which checks that header already.
        let mut headers = self.files("h")?;
        headers.retain(|header| sources.iter().all(|source| source.file_stem() != header.file_stem()));
        for (index, path) in headers.into_iter().enumerate() {
            sources.push(join(format!("header{index}"), &[path])?);
        }
        Ok(sources)
    }
}

/// Modules to build on top of the engine.
#[derive(Clone, Debug)]
pub struct Build {
    /// The modules, each after those it depends on. Their paths must be absolute.
    pub modules: Vec<Module>,
    /// How to build them.
    pub configuration: Configuration,
    /// Results go in `stand-in` under this folder. Tests pass `CARGO_TARGET_TMPDIR`, and so share the engine's objects.
    pub target_dir: PathBuf,
}

impl Build {
    /// Generates, compiles and links whatever has changed.
    ///
    /// # Errors
    /// Holds the messages of the header tool, the compiler or the linker.
    pub fn compile(&self) -> Result<Executable> {
        let (root, toolchain, _lock) = self.take_folder()?;
        let engine = Module::engine();
        let modules: Vec<_> = [&engine].into_iter().chain(&self.modules).collect();
        let units = self.plan(&modules, &root, toolchain.is_clang())?;
        for_each_unit(&units.iter().flatten().collect::<Vec<_>>(), |unit| toolchain.compile(unit))?;

        let link_flags = |extra: &str| {
            let mut flags = self.configuration.common_flags();
            flags.extend(SYSTEM_LIBRARIES.into_iter().chain([extra]).map(String::from));
            flags
        };
        let (mut objects, mut libraries) = (Vec::new(), Vec::new());
        for (module, units) in modules.iter().zip(&units) {
            let own = units.iter().map(|unit| toolchain.object_path(unit));
            if self.is_shared(module) {
                let inputs: Vec<_> = own.chain(module.archives.iter().cloned()).collect();
                let flags = [link_flags("-shared"), vec!["-Wl,--exclude-libs,ALL".into()]].concat();
                libraries.push(toolchain.link(&format!("{}.so", module.name), &inputs, &flags)?);
            } else {
                objects.extend(own);
                libraries.extend_from_slice(&module.archives);
            }
        }
        objects.extend(libraries);
        let mut flags = link_flags("-rdynamic");
        flags.extend(modules.iter().flat_map(|module| module.link_flags.iter().cloned()));
        Ok(Executable { path: toolchain.link("tests", &objects, &flags)? })
    }

    /// Runs a clang-tidy over the engine and every module.
    ///
    /// # Errors
    /// Holds its findings.
    pub fn tidy(&self, program: &str, config_file: &Path) -> Result<()> {
        let (root, toolchain, _lock) = self.take_folder()?;
        let engine = Module::engine();
        let modules: Vec<_> = [&engine].into_iter().chain(&self.modules).collect();
        let units = self.plan(&modules, &root, toolchain.is_clang())?;
        for_each_unit(&units.iter().flatten().collect::<Vec<_>>(), |unit| {
            let mut tidy = Command::new(program);
            run(tidy.args(["--quiet", "--config-file"]).arg(config_file).arg(&unit.source).arg("--").args(&unit.flags))
                .map(drop)
        })
    }

    /// Compiles the plugin modules with another C++ library's headers, and makes no objects.
    ///
    /// # Errors
    /// Holds the messages of the header tool or the compiler.
    pub fn check_plugins_against(&self, library_headers: &Path) -> Result<()> {
        let (root, toolchain, _lock) = self.take_folder()?;
        let engine = Module::engine();
        let modules: Vec<_> = [&engine].into_iter().chain(&self.modules).collect();
        let units = self.plan(&modules, &root, toolchain.is_clang())?;
        let plugins = modules.iter().zip(&units).filter(|(module, _)| module.is_plugin);
        for_each_unit(&plugins.flat_map(|(_, units)| units).collect::<Vec<_>>(), |unit| {
            let mut compiler = Command::new(self.configuration.program());
            compiler.args(unit.flags.iter().filter(|flag| !flag.starts_with("-stdlib=")));
            run(compiler.args(["-fsyntax-only", "-nostdinc++", "-isystem"]).arg(library_headers).arg(&unit.source))
                .map(drop)
        })
    }

    /// Waits for the build folder, which tests that run side by side share.
    fn take_folder(&self) -> Result<(PathBuf, Toolchain, File)> {
        let root = self.target_dir.join("stand-in");
        let toolchain = Toolchain::new(self.configuration.program(), root.join("objects"))?;
        let lock = File::create(root.join("lock"))?;
        lock.lock()?;
        Ok((root, toolchain, lock))
    }

    fn is_shared(&self, module: &Module) -> bool {
        module.is_plugin && self.configuration.shared_plugins
    }

    /// Returns each module's units. The first module is the engine.
    fn plan(&self, modules: &[&Module], root: &Path, is_clang: bool) -> Result<Vec<Vec<Unit>>> {
        let include = |dir: &PathBuf| format!("-I{}", dir.display());
        let mut generator = Generator::default();
        let mut inherited_flags = self.configuration.compile_flags(is_clang);
        let mut units = Vec::new();
        for (index, module) in modules.iter().enumerate() {
            let is_engine = index == 0;
            let out_dir = root.join(format!("{}-{}", module.name, digest(module)));
            fs::create_dir_all(&out_dir)?;
            let reflection = module.generate(&mut generator, &out_dir)?;

            inherited_flags.extend(module.public_dirs.iter().chain([&out_dir]).map(include));
            let export = if self.is_shared(module) { "__attribute__((visibility(\"default\")))" } else { "" };
            inherited_flags.push(format!("-D{}_API={export}", module.name.to_uppercase()));
            let mut flags = inherited_flags.clone();
            flags.extend(module.private_dirs.iter().chain(&module.include_dirs).map(include));
            flags.extend(module.definitions.iter().map(|definition| format!("-D{definition}")));
            if is_engine {
                // The simulation reaches private members, so that the public headers need no extra accessors.
                flags.push("-fno-access-control".into());
            } else if !module.is_plugin {
                flags.push(include(&engine_dir().join("Harness")));
            } else if self.is_shared(module) {
                flags.extend(["-fPIC".into(), "-fvisibility=hidden".into()]);
            }
            let sources =
                module.translation_units(&reflection, !module.is_plugin || self.configuration.unity, &out_dir)?;
            units.push(sources.into_iter().map(|source| Unit { source, flags: flags.clone() }).collect());
        }
        Ok(units)
    }
}

/// A built test program.
#[derive(Clone, Debug)]
pub struct Executable {
    /// Where it is.
    pub path: PathBuf,
}

impl Executable {
    /// Runs the tests whose names contain `filter`, or with `--quick` all but the long ones, and returns what they
    /// printed.
    ///
    /// # Errors
    /// Holds the output if a test failed or none matched.
    pub fn run(&self, filter: &str) -> Result<String> {
        self.run_with(filter, &[])
    }

    /// The same, with more environment variables.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_with(&self, filter: &str, variables: &[(&str, &Path)]) -> Result<String> {
        run(Command::new(&self.path).arg(filter).envs(variables.iter().copied()))
    }
}
