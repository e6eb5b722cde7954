//! Decodes each module that is named, and fails unless writing it back gives the same words.

use spvreg_tables::decode;
use spvreg_tables::encode::Module;

fn main() {
    for path in std::env::args().skip(1) {
        let words = decode::words(&std::fs::read(&path).unwrap()).unwrap();
        let original = decode::Module::new(&words).unwrap();
        let [mut copied, mut mapped] = [(); 2].map(|()| Module::like(&original));
        for instruction in original.instructions().map(Result::unwrap) {
            copied.copy(&instruction);
            mapped.copy_mapped(&instruction, |id| id).expect(&path);
        }
        for module in [copied, mapped] {
            assert!(module.finish().unwrap() == words, "{path}");
        }
    }
}
