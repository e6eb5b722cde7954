pub mod spirv {
    include!(env!("SPVREG_TABLES"));
}

fn main() {
    let entry = spirv::tables::CORE
        .instructions
        .named("OpOursACME")
        .unwrap();
    assert!(spirv::Op::TypeTile.is_tiled() && spirv::DIGEST.starts_with("sha256:"));
    println!("{} is opcode {}", entry.name, spirv::Op::OursACME as u32);
}
