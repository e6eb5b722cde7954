use spirv::{Capability as Cap, ExecutionModel, Op};

pub const ADD: Op = Op::IAdd; // -> Op::IntegerAdd
pub const ALIASED: Cap = Cap::Geometry; // -> Cap::Geometric
pub const MODEL: ExecutionModel = ExecutionModel::Geometry;
pub const SHAPE: spirv::Dim = spirv::Dim::Dim2D; // -> spirv::Dim::DimFlat
pub const RAW: &str = r#"Op::IAdd " Op::IAdd"#;
/* Op::IAdd /* Op::IAdd */ Op::IAdd */

pub fn bits<'a>(_: &'a str) -> (u32, char) {
    let mask = spirv::ImageOperands::CONST_OFFSET; // -> spirv::ImageOperands::FIXED_OFFSET
    (mask.bits(), '"')
}

pub fn sine() -> [spirv::GlslStd450Op; 2] {
    use spirv::sets::glsl_std_450::GlslStd450Op as Glsl;
    [
        spirv::GlslStd450Op::Sin, // -> spirv::GlslStd450Op::Sine
        Glsl::Sin,                // -> Glsl::Sine
    ]
}

pub trait Arithmetic {
    fn adds(self) -> bool;
}

impl Arithmetic for Op {
    fn adds(self) -> bool {
        self == Self::IAdd // -> Self::IntegerAdd
    }
}

macro_rules! opcodes {
    ($($name:ident),*) => { [$(spirv::Op::$name),*] };
}
pub const BY_MACRO: [Op; 2] = opcodes![ISub, IAdd]; // -> IntegerAdd

pub mod own {
    pub enum Op {
        IAdd,
    }
    pub const ADD: Op = Op::IAdd;
}
pub const OWN: own::Op = crate::own::Op::IAdd;
