//! Imports of variants, which no alias can restore: Rust does not import associated constants.

pub fn listed() -> [spirv::Op; 2] {
    use spirv::Op::{IAdd, ISub}; // -> IntegerAdd
    [IAdd, ISub] // -> IntegerAdd
}

pub fn all() -> spirv::Capability {
    use spirv::Capability::*;
    Geometry // -> Geometric
}

pub fn of_another_kind() -> spirv::ExecutionModel {
    use spirv::ExecutionModel::*;
    Geometry
}
