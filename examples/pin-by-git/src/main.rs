use spvreg_tables::{DIGEST, Op};

fn main() {
    let add = Op::IAdd.info();
    println!(
        "{} is opcode {} in the registry {DIGEST}",
        add.name, add.number
    );
}
