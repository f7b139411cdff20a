//! Runs the compiler, skipping work whose inputs have not changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

const PARALLEL_JOBS: usize = 2;

pub(crate) fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn digest_files(paths: &[PathBuf]) -> Option<String> {
    paths.iter().map(|path| fs::read(path).ok().map(digest)).collect::<Option<Vec<_>>>().map(digest)
}

/// One source file and the flags to compile it with.
#[derive(Hash)]
pub(crate) struct Unit {
    pub(crate) source: PathBuf,
    pub(crate) flags: Vec<String>,
}

pub(crate) struct Toolchain {
    program: String,
    version: String,
    cache_dir: PathBuf,
}

impl Toolchain {
    pub(crate) fn new(program: String, cache_dir: PathBuf) -> Result<Self> {
        let version = run(Command::new(&program).arg("--version"))?;
        fs::create_dir_all(&cache_dir)?;
        Ok(Self { program, version, cache_dir })
    }

    pub(crate) fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    pub(crate) fn object_path(&self, unit: &Unit) -> PathBuf {
        let stem = unit.source.file_stem().unwrap_or_default().to_string_lossy();
        self.cache_dir.join(format!("{stem}-{}.o", digest((&self.version, unit))))
    }

    pub(crate) fn compile(&self, unit: &Unit) -> Result<()> {
        let object = self.object_path(unit);
        let rules = object.with_extension("d");
        let mut command = Command::new(&self.program);
        command.args(&unit.flags).args(["-MMD", "-MF"]).arg(&rules).arg("-c").arg(&unit.source).arg("-o").arg(&object);
        make(&object, &mut command, || digest_files(&prerequisites(&fs::read_to_string(&rules).ok()?)))
            .with_context(|| format!("cannot compile {}", unit.source.display()))
    }

    pub(crate) fn link(&self, name: &str, inputs: &[PathBuf], flags: &[String]) -> Result<PathBuf> {
        let output = self.cache_dir.join(format!("{}-{name}", digest((&self.version, inputs, flags))));
        let mut command = Command::new(&self.program);
        command.args(inputs).args(flags).arg("-o").arg(&output);
        make(&output, &mut command, || digest_files(inputs)).with_context(|| format!("cannot link {name}"))?;
        Ok(output)
    }
}

/// Works on every unit, so that one run reports the errors of all.
pub(crate) fn for_each_unit(units: &[&Unit], task: impl Fn(&Unit) -> Result<()> + Sync) -> Result<()> {
    let queue = Mutex::new(units.iter());
    let next = || queue.lock().expect("taking a unit cannot panic").next();
    let work = || std::iter::from_fn(next).filter_map(|unit| task(unit).err()).collect::<Vec<_>>();
    let errors: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..PARALLEL_JOBS).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a task returns its errors")).collect()
    });
    ensure!(errors.is_empty(), errors.iter().map(|error| format!("{error:#}\n")).collect::<String>());
    Ok(())
}

/// Runs `command` unless `output` was last made from inputs with the same digest.
fn make(output: &Path, command: &mut Command, digest_inputs: impl Fn() -> Option<String>) -> Result<()> {
    let stamp = output.with_added_extension("stamp");
    if output.exists() && digest_inputs().is_some_and(|now| fs::read_to_string(&stamp).is_ok_and(|then| then == now)) {
        return Ok(());
    }
    fs::write(&stamp, "")?;
    run(command)?;
    Ok(fs::write(&stamp, digest_inputs().unwrap_or_default())?)
}

/// Reads the files that a Make rule depends on.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let list = rule.split_once(": ").unwrap_or_default().1.replace("\\\n", " ").replace("\\ ", "\0");
    list.split_whitespace().map(|path| path.replace('\0', " ").into()).collect()
}

/// Returns what the command printed, or fails with it.
pub(crate) fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(
        output.status.success(),
        "{program} ended with {}\n{stdout}{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(stdout)
}
