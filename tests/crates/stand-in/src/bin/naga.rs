//! Translates a shader from WGSL to SPIR-V and back.

use naga::valid::{Capabilities, ValidationFlags, Validator};

const SHADER: &str =
    "@fragment fn main(@location(0) x: f32) -> @location(0) vec4f { return vec4f(sin(x)); }";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let module = naga::front::wgsl::parse_str(SHADER)?;
    let words = naga::back::spv::write_vec(
        &module,
        &validator.validate(&module)?,
        &Default::default(),
        None,
    )?;
    assert_eq!(words[0], spirv::MAGIC_NUMBER);
    let module = naga::front::spv::Frontend::new(words.into_iter(), &Default::default()).parse()?;
    println!(
        "{}",
        naga::back::wgsl::write_string(
            &module,
            &validator.validate(&module)?,
            naga::back::wgsl::WriterFlags::empty()
        )?
    );
    Ok(())
}
