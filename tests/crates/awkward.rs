//! Uses a crate that was generated with the overlay in `awkward/`.

use unusual::encode::sets::rolls;
use unusual::encode::{Id, Module, kinds};
use unusual::{Op, decode};

const A: Id = Id(1);

#[test]
fn names_that_meet_give_way() {
    let mut module = Module::new((1, 0));
    module.op_same_snake(A, A, A, A, A, A, None);
    module.op_same_snake_2(None, A, (A, A, ""), Some(&[1; 10]), &[A]);
    module.opfrom_u32(kinds::Module::type_(kinds::Unions::BARE), None);
    let words = module.finish().unwrap();
    let instructions = decode::Module::new(&words).unwrap().instructions();
    let ops = instructions.map(|instruction| instruction.unwrap().op());
    assert!(ops.eq([Op::SameSnake, Op::Same_Snake, Op::from_u32]));
    assert_eq!(unusual::Module::try_from(0), Ok(unusual::Module::from_u32));
}

fn rolled(id: rolls::kinds::Id, choice: Option<rolls::kinds::Choice>) -> Vec<u32> {
    let mut module = Module::new((1, 0));
    rolls::import(&mut module).import(&mut module, A, None, A, A, id, choice);
    module.finish().unwrap()
}

/// The digit of `Rolls.N`, in the second word of the import string.
const VERSION_WORD: usize = 8;

#[test]
fn an_enumerant_raises_the_version_of_its_set() {
    use rolls::kinds::{Choice, Id};
    let version = |words: Vec<u32>| words[VERSION_WORD].to_le_bytes()[2];
    assert_eq!(version(rolled(Id::Old, Some(Choice::EARLY))), b'1');
    assert_eq!(version(rolled(Id::New, None)), b'2');
    assert_eq!(
        version(rolled(Id::New, Some(Choice::LATE | Choice::EARLY))),
        b'3'
    );
}

#[test]
fn what_a_later_version_of_a_semantic_set_adds_is_not_taken_for_ids() {
    let mut words = rolled(rolls::kinds::Id::Old, Some(Default::default()));
    words[VERSION_WORD] = u32::from_le_bytes(*b"s.4\0");
    words[VERSION_WORD + 1] += 1 << 16;
    words.push(65536);
    let call = decode::Module::new(&words).unwrap().instructions().last();
    let mut operands = call.unwrap().unwrap().operands();
    let error = operands.find_map(Result::err).unwrap();
    assert_eq!(error.fault, decode::Fault::UnknownOperands);
    assert!(operands.rest().iter().eq([65536]));
}
