//! The ways one set of modules can be built.

use std::env;

/// Which compiler and C++ library to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Compiler {
    /// `$CXX`, or `c++`, with its own library.
    #[default]
    System,
    /// `$CLANGXX`, or `clang++-19`, with libc++, as Unreal builds on Linux.
    ClangWithLibcxx,
}

/// How to build. The default is a development unity build at `-O1`, in one executable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Configuration {
    /// The compiler.
    pub compiler: Compiler,
    /// Joins each module's sources. Otherwise each of a plugin's sources and headers is compiled alone.
    pub unity: bool,
    /// Drops checks, logs, statistics and automation tests.
    pub shipping: bool,
    /// Adds the address and undefined-behaviour sanitizers.
    pub sanitize: bool,
    /// The number after `-O`.
    pub optimization_level: u8,
    /// Links each plugin module as a shared library that exports only what its `_API` macro marks.
    pub shared_plugins: bool,
}

impl Default for Configuration {
    fn default() -> Self {
        Self {
            compiler: Compiler::System,
            unity: true,
            shipping: false,
            sanitize: false,
            optimization_level: 1,
            shared_plugins: false,
        }
    }
}

impl Configuration {
    pub(crate) fn program(&self) -> String {
        match self.compiler {
            Compiler::System => env::var("CXX").unwrap_or_else(|_| "c++".into()),
            Compiler::ClangWithLibcxx => env::var("CLANGXX").unwrap_or_else(|_| "clang++-19".into()),
        }
    }

    /// The flags that both compiling and linking need.
    pub(crate) fn common_flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if self.compiler == Compiler::ClangWithLibcxx {
            flags.push("-stdlib=libc++");
        }
        if self.sanitize {
            // The vptr check needs run-time type information.
            flags.extend(["-fsanitize=address,undefined", "-fno-sanitize=vptr", "-fno-sanitize-recover=all", "-g1"]);
        }
        flags.into_iter().map(String::from).collect()
    }

    pub(crate) fn compile_flags(&self, is_clang: bool) -> Vec<String> {
        let mut flags = self.common_flags();
        let always = "-std=c++20 -fno-exceptions -fno-rtti -fno-strict-aliasing -Wall -Wshadow -Wundef -Werror";
        flags.extend(always.split(' ').map(String::from));
        if is_clang {
            // Unreal turns this off too.
            flags.push("-Wno-unused-private-field".into());
        } else {
            // Objects rely on memory that was zeroed before their constructor ran.
            flags.push("-fno-lifetime-dse".into());
        }
        flags.push(format!("-O{}", self.optimization_level));
        flags.push(format!("-DUE_BUILD_SHIPPING={}", u8::from(self.shipping)));
        flags
    }
}
