//! Writes a stand-in for the C++ bridge's glue and the archive together, for a platform that has no archive.

use crate::api::Api;
use crate::{File, NOTICE};

const PREAMBLE: &str = r#"#include "zopt_bridge.h"

uint32_t zopt_abi_version(void) { return 0; }
const char *zopt_version(void) { return "none"; }
const char *zopt_last_error(void) { return "this platform has no archive"; }

namespace rust {
inline namespace cxxbridge1 {
// A slice is two words, whose order is the archive's to choose.
void sliceInit(void *self, const void *ptr, std::size_t len) noexcept {
  static_cast<std::uintptr_t *>(self)[0] = reinterpret_cast<std::uintptr_t>(ptr);
  static_cast<std::uintptr_t *>(self)[1] = len;
}
void *slicePtr(const void *self) noexcept { return reinterpret_cast<void *>(static_cast<const std::uintptr_t *>(self)[0]); }
std::size_t sliceLen(const void *self) noexcept { return static_cast<const std::uintptr_t *>(self)[1]; }

template <typename T>
void Box<T>::drop() noexcept {}
"#;

/// `glue` is what cxx wrote. Each of its calls keeps its first line, and gets a body that fails.
pub(crate) fn file(api: &Api, glue: &str) -> File {
    let drops: String =
        api.objects.iter().map(|it| format!("template void Box<::zopt::{}>::drop() noexcept;\n", it.name)).collect();
    let calls: String = glue.lines().filter_map(failing_call).collect();
    let text = format!(
        "// Compile this in place of zopt_bridge.cc, and link no archive, on a platform that has none.\n\
         // zopt_abi_version() is then 0, no object can be made, and every call of zopt_bridge.h fails.\n\
         //\n// {NOTICE}\n\n{PREAMBLE}{drops}}} // namespace cxxbridge1\n}} // namespace rust\n\n\
         namespace zopt {{\n{calls}}} // namespace zopt\n"
    );
    File::new("include/zopt_bridge_stub.cc", text)
}

fn failing_call(line: &str) -> Option<String> {
    let (returned, _) = line.strip_suffix(" noexcept {")?.split_once(' ')?;
    if returned.starts_with("::rust::Box<") {
        Some(format!("{line} status = ZoptStatus_FAILED; return {returned}::from_raw(nullptr); }}\n"))
    } else {
        (returned == "::std::uint32_t").then(|| format!("{line} return ZoptStatus_FAILED; }}\n"))
    }
}
