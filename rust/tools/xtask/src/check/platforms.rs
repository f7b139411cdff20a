//! Runs tests/bridges/probe.c on every platform that one Linux machine can imitate.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use xshell::{Shell, cmd};
use zopt_build::root;

use super::build_rules::WIN64_LIBRARIES;
use super::{conda, take_turn};
use crate::package::{LINUX, WIN64};

const AARCH64: &str = "aarch64-unknown-linux-gnu";
/// The oldest Rust that the library supports, so this checks that as well.
const AARCH64_RUST: &str = concat!(env!("CARGO_PKG_RUST_VERSION"), ".0");
/// SSE2 alone, SSE4.2, and AVX without AVX2.
const OLD_CPUS: [&str; 3] = ["qemu64", "Nehalem", "SandyBridge"];
const PROBE: [&str; 5] = ["-std=c99", "-O1", "-ffp-contract=off", "-Iinclude", "tests/bridges/probe.c"];
const CPP_HORDE: [&str; 6] =
    ["-std=c++17", "-fno-exceptions", "-fno-rtti", "-Iinclude", "tests/bridges/horde.cc", "include/zopt_bridge.cc"];

struct Lab<'a> {
    shell: &'a Shell,
    folder: TempDir,
    /// What the first run printed.
    expected: Option<String>,
}

pub(super) fn check(shell: &Shell, linux_x64_only: bool) -> Result<()> {
    let _turn = take_turn("clone")?;
    let mut lab = Lab { shell, folder: tempfile::tempdir()?, expected: None };
    let linux = lab.archives(LINUX)?;
    lab.linux(&linux)?;
    lab.oldest_glibc(&linux)?;
    if linux_x64_only {
        println!("Win64 and AArch64 were left out, as asked");
        return Ok(());
    }
    lab.win64(&linux)?;
    lab.aarch64()
}

/// Ours, then a second Rust library.
struct Archives {
    files: [PathBuf; 2],
    system_libraries: Vec<String>,
}

impl Lab<'_> {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs the probe with each vector width, and compares it with the first run of all.
    fn compare(&mut self, name: &str, command: &[&dyn AsRef<Path>]) -> Result<()> {
        for width in ["widest", "narrow", "plain"] {
            let probe = self.shell.cmd(command[0]).args(command[1..].iter().map(|part| part.as_ref()));
            let output = probe.arg(width).output().with_context(|| format!("running the probe on {name}"))?;
            let printed = String::from_utf8(output.stdout)?.trim().to_owned();
            println!("{name:<28} {width:<7} {printed}");
            ensure!(*self.expected.get_or_insert_with(|| printed.clone()) == printed, "{name} decided differently");
        }
        Ok(())
    }

    /// Builds in another process, so that the shell's choice of compiler and flags applies.
    fn archives(&self, target: &str) -> Result<Archives> {
        let (shell, xtask) = (self.shell, env::current_exe()?);
        let printed = cmd!(shell, "{xtask} archive --target {target}").read()?;
        let in_root =
            printed.strip_prefix(&*root().to_string_lossy()).context("the archive is not in the repository")?;
        let mut words = in_root.split(' ').map(str::to_owned);
        let ours = root().join(words.next().unwrap_or_default().trim_start_matches('/'));

        let neighbour = self.path(&format!("{target}-neighbour.a"));
        let (rustc, flags) =
            (shell.var("RUSTC").unwrap_or("rustc".into()), shell.var(rustflags_of(target)).unwrap_or_default());
        let flags = flags.split_whitespace().chain("--edition 2024 --crate-type staticlib -O -Clto".split(' '));
        cmd!(shell, "{rustc} {flags...} --target {target} tests/bridges/neighbour.rs -o {neighbour}").quiet().run()?;
        Ok(Archives { files: [ours, neighbour], system_libraries: words.collect() })
    }

    fn link(&self, compiler: &str, arguments: &[&str], archives: &Archives, name: &str) -> Result<PathBuf> {
        let program = self.path(name);
        let command = self.shell.cmd(compiler).args(arguments).args(&archives.files).args(&archives.system_libraries);
        command.arg("-o").arg(&program).quiet().run()?;
        Ok(program)
    }

    fn linux(&mut self, archives: &Archives) -> Result<()> {
        let probe = self.link("cc", &PROBE, archives, "probe")?;
        self.compare("Linux", &[&probe])?;
        OLD_CPUS
            .iter()
            .try_for_each(|cpu| self.compare(&format!("QEMU {cpu}"), &[&"qemu-x86_64", &"-cpu", cpu, &probe]))
    }

    /// Links every member of the archive against CentOS 7's C library, and runs under its loader.
    fn oldest_glibc(&mut self, archives: &Archives) -> Result<()> {
        let shell = self.shell;
        let prefix = conda::install(shell, &["sysroot_linux-64=2.17", "libgcc"])?;
        let sysroot = prefix.join("x86_64-conda-linux-gnu/sysroot");
        let [libc, start_files, unwinder] = [sysroot.join("lib64"), sysroot.join("usr/lib64"), prefix.join("lib")];
        let (probe, [ours, neighbour], libraries) =
            (self.path("probe-2.17"), &archives.files, &archives.system_libraries);
        let compiler =
            cmd!(shell, "cc --sysroot={sysroot} -B{start_files} -L{start_files} -L{libc} -L{unwinder}").args(PROBE);
        let compiler = compiler.arg("-Wl,--whole-archive").arg(ours).arg("-Wl,--no-whole-archive").arg(neighbour);
        compiler.args(libraries).arg("-o").arg(&probe).quiet().run()?;
        let search_path = env::join_paths([&libc, &unwinder])?;
        self.compare("glibc 2.17", &[&libc.join("ld-2.17.so"), &"--library-path", &search_path, &probe])
    }

    /// Links the MSVC archive into MinGW programs, and runs them under Wine.
    fn win64(&mut self, linux: &Archives) -> Result<()> {
        let shell = self.shell;
        let version = cmd!(shell, "rustc --version").read()?;
        let version = version.split(' ').nth(1).context("rustc gave no version")?;
        let sysroot = conda::install(shell, &[&format!("rust-std-{WIN64}={version}")])?;
        let _flags = shell.push_env(rustflags_of(WIN64), format!("--sysroot {}", sysroot.display()));
        let mut archives = self.archives(WIN64)?;
        archives.system_libraries.retain(|name| name != "/defaultlib:msvcrt");
        ensure!(archives.system_libraries == WIN64_LIBRARIES, "Build.cs must link {:?}", archives.system_libraries);

        let (imports, random) = (self.path("vcruntime.a"), self.path("bcryptprimitives.dll"));
        cmd!(shell, "llvm-dlltool-19 -m i386:x86-64 -d tests/wine/vcruntime.def -l {imports}").run()?;
        cmd!(shell, "x86_64-w64-mingw32-gcc -shared tests/wine/random.c -ladvapi32 -o {random}").run()?;
        let libgcc =
            PathBuf::from(cmd!(shell, "x86_64-w64-mingw32-gcc -print-libgcc-file-name").read()?).with_file_name("");
        archives.system_libraries = WIN64_LIBRARIES.map(|name| format!("-l{}", name.trim_end_matches(".lib"))).into();
        archives.system_libraries.extend([imports.display().to_string(), format!("-L{}", libgcc.display())]);
        let mingw = [
            "--target=x86_64-w64-mingw32",
            "-fuse-ld=lld",
            "-static",
            "-pthread",
            "-Qunused-arguments",
            "tests/wine/runtime.s",
        ];
        let probe = self.link("clang-19", &[&mingw[..], &PROBE].concat(), &archives, "probe.exe")?;
        let horde = self.link("clang++-19", &[&mingw[..], &CPP_HORDE].concat(), &archives, "horde.exe")?;

        let _wine = [shell.push_env("WINEPREFIX", self.path("wine")), shell.push_env("WINEDEBUG", "-all")];
        self.compare("Win64 under Wine", &[&"wine", &probe])?;
        let under_wine = cmd!(shell, "wine {horde}").read()?;
        cmd!(shell, "wineserver --wait").quiet().run()?;
        let on_linux = shell.cmd(self.link("c++", &CPP_HORDE, linux, "horde")?).read()?;
        ensure!(under_wine.trim() == on_linux, "the C++ bridge gave {under_wine} under Wine, and {on_linux} on Linux");
        println!("the C++ bridge agrees with Linux under Wine: {on_linux}");
        Ok(())
    }

    fn aarch64(&mut self) -> Result<()> {
        let packages = [format!("rust={AARCH64_RUST}"), format!("rust-std-{AARCH64}={AARCH64_RUST}")];
        let prefix = conda::install(self.shell, &[&packages[0], &packages[1]])?;
        let _compiler = self.shell.push_env("RUSTC", prefix.join("bin/rustc"));
        let _linker = self.shell.push_env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "cc");
        let probe = self.link("aarch64-linux-gnu-gcc", &PROBE, &self.archives(AARCH64)?, "probe-aarch64")?;
        self.compare("AArch64 under QEMU", &[&"qemu-aarch64", &"-L", &"/usr/aarch64-linux-gnu", &probe])
    }
}

fn rustflags_of(target: &str) -> String {
    format!("CARGO_TARGET_{}_RUSTFLAGS", target.to_uppercase().replace('-', "_"))
}
