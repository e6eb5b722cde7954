//! The limits that docs/commands.md states. Each is far above real use.

pub const FILE_BYTES: usize = 32 << 20;
pub const NESTING: usize = 64;
pub const VALUES_PER_FILE: usize = 1_000_000;
pub const NAME_BYTES: usize = 200;
/// Khronos' core grammar has fewer than 100.
pub const KINDS_PER_FILE: usize = 2_000;
/// In one list of one manifest.
pub const WAIVERS: usize = 10_000;
pub const FINDINGS_PRINTED: usize = 10_000;
/// How many unknown names of one sort get a "did you mean". Each search reads every known name.
pub const SUGGESTIONS: usize = 20;
#[cfg(feature = "cli")]
pub const SPECIFICATIONS: usize = 10_000;
/// The size of one specification, once its includes and attributes are expanded.
#[cfg(feature = "cli")]
pub const SPECIFICATION_BYTES: usize = 8 << 20;
/// How many capabilities one capability may imply, directly or not. Khronos' imply fewer than ten.
pub const IMPLIED_CAPABILITIES: usize = 256;
