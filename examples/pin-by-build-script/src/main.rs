mod spirv {
    include!(env!("SPVREG_TABLES"));
}

fn main() {
    let private = spirv::Op::WarpShuffleACME.info();
    println!(
        "{} is opcode {} and needs {:?}",
        private.name, private.number, private.capabilities
    );
}
