//! The limits that docs/commands.md states. Each is far above real use.

pub const FILE_BYTES: usize = 32 << 20;
pub const NESTING: usize = 64;
pub const VALUES_PER_FILE: usize = 1_000_000;
pub const NAME_BYTES: usize = 200;
pub const FINDINGS_PRINTED: usize = 10_000;
#[cfg(feature = "cli")]
pub const SPECIFICATIONS: usize = 10_000;
/// Of one specification, with its includes and attributes in place.
#[cfg(feature = "cli")]
pub const SPECIFICATION_BYTES: usize = 8 << 20;
/// By one capability, directly or not. In Khronos' grammar the most is below ten.
pub const IMPLIED_CAPABILITIES: usize = 256;
