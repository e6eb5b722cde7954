//! Prints a little-endian SPIR-V module as `spirv-dis --raw-id` does, from the tables alone.

use std::collections::HashMap;
use std::error::Error;

use spvreg_tables::tables::{self, Category, Grammar, Kind, Operand, Quantifier};
use spvreg_tables::{MAGIC_NUMBER, Op};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HEADER_WORDS: usize = 5;

fn main() -> Result<()> {
    let bytes = std::fs::read(
        std::env::args()
            .nth(1)
            .ok_or("usage: disassembler MODULE")?,
    )?;
    let words: Vec<u32> = bytes
        .as_chunks()
        .0
        .iter()
        .map(|word| u32::from_le_bytes(*word))
        .collect();
    let mut rest = words
        .get(HEADER_WORDS..)
        .filter(|_| words[0] == MAGIC_NUMBER)
        .ok_or("this is no SPIR-V module")?;
    let mut module = Module::default();
    while let Some(first) = rest.first() {
        let instruction;
        (instruction, rest) = rest
            .split_at_checked((first >> 16).max(1) as usize)
            .ok_or("the module is cut short")?;
        println!("{}", module.disassemble(instruction)?);
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct NumberType {
    is_float: bool,
    is_signed: bool,
    width: u32,
}

/// What earlier instructions say about later ones.
#[derive(Default)]
struct Module {
    /// By the id of a numeric type, and of each value that has one.
    numbers: HashMap<u32, NumberType>,
    sets: HashMap<u32, &'static Grammar>,
}

impl Module {
    fn disassemble(&mut self, words: &[u32]) -> Result<String> {
        let op = Op::from_u32(words[0] & 0xffff).ok_or("unknown opcode")?;
        // The first operand is the result type, or in OpSwitch the selector.
        let number = words.get(1).and_then(|id| self.numbers.get(id)).copied();
        let mut decoder = Decoder {
            module: self,
            op,
            number,
            rest: &words[1..],
            previous: 0,
            result: None,
            text: Vec::new(),
        };
        decoder.operands(op.info().operands)?;
        let Decoder { result, text, .. } = decoder;
        let line = std::iter::once(op.info().name.to_owned())
            .chain(text.iter().cloned())
            .collect::<Vec<_>>()
            .join(" ");
        let Some(result) = result else {
            return Ok(line);
        };
        match (op, words) {
            (Op::TypeInt, &[_, _, width, sign]) => self.numbers.extend([(
                result,
                NumberType {
                    is_float: false,
                    is_signed: sign == 1,
                    width,
                },
            )]),
            (Op::TypeFloat, &[_, _, width, ..]) => self.numbers.extend([(
                result,
                NumberType {
                    is_float: true,
                    is_signed: true,
                    width,
                },
            )]),
            (Op::ExtInstImport, _) => self.sets.extend(
                text.first()
                    .and_then(|name| tables::set(name.trim_matches('"')))
                    .map(|set| (result, set)),
            ),
            _ => self.numbers.extend(number.map(|number| (result, number))),
        }
        Ok(format!("%{result} = {line}"))
    }
}

/// Decodes the operands of one instruction.
struct Decoder<'a> {
    module: &'a Module,
    op: Op,
    number: Option<NumberType>,
    rest: &'a [u32],
    previous: u32,
    result: Option<u32>,
    text: Vec<String>,
}

impl Decoder<'_> {
    fn operands(&mut self, operands: impl IntoIterator<Item = &'static Operand>) -> Result<()> {
        for operand in operands {
            let mut is_due = operand.quantifier == Quantifier::One || !self.rest.is_empty();
            while is_due {
                self.operand(operand.kind)?;
                is_due = operand.quantifier == Quantifier::Variadic && !self.rest.is_empty();
            }
        }
        Ok(())
    }

    fn operand(&mut self, kind: &'static Kind) -> Result<()> {
        if kind.category == Category::Composite {
            return kind.bases.iter().try_for_each(|base| self.operand(base));
        }
        let (previous, word) = (self.previous, self.word()?);
        let mut following: Vec<&Operand> = Vec::new();
        let text = match (kind.category, kind.name) {
            (_, "IdResult") => {
                self.result = Some(word);
                return Ok(());
            }
            (Category::Id, _) => format!("%{word}"),
            (Category::ValueEnum | Category::BitEnum, _) => {
                following.extend(kind.parameters(word));
                let names: Vec<_> = kind
                    .enumerants_in(word)
                    .map(|enumerant| enumerant.name)
                    .collect();
                if names.is_empty() {
                    kind.enumerants
                        .get(word)
                        .map_or(word.to_string(), |zero| zero.name.to_owned())
                } else {
                    names.join("|")
                }
            }
            (_, "LiteralString") => self.string(word)?,
            (_, "LiteralExtInstInteger") => {
                let instruction = self
                    .module
                    .sets
                    .get(&previous)
                    .and_then(|set| set.instructions.get(word));
                following.extend(
                    instruction
                        .into_iter()
                        .flat_map(|instruction| instruction.operands),
                );
                instruction.map_or(word.to_string(), |instruction| instruction.name.to_owned())
            }
            (_, "LiteralSpecConstantOpInteger") => {
                let instruction = tables::CORE
                    .instructions
                    .get(word)
                    .ok_or("unknown opcode")?;
                following.extend(instruction.operands.iter().skip(2));
                instruction.name["Op".len()..].to_owned()
            }
            (_, "LiteralFloat") => f32::from_bits(word).to_string(),
            _ if kind.name == "LiteralContextDependentNumber" || self.op == Op::Switch => {
                self.typed_number(word)?
            }
            _ => word.to_string(),
        };
        self.text.push(text);
        self.operands(following)
    }

    fn word(&mut self) -> Result<u32> {
        self.previous = *self.rest.split_off_first().ok_or("an operand is missing")?;
        Ok(self.previous)
    }

    fn string(&mut self, first: u32) -> Result<String> {
        let mut bytes = first.to_le_bytes().to_vec();
        while bytes.last() != Some(&0) {
            bytes.extend(self.word()?.to_le_bytes());
        }
        Ok(format!(
            "\"{}\"",
            String::from_utf8(bytes)?
                .trim_end_matches('\0')
                .replace('\\', "\\\\")
                .replace('"', "\\\"")
        ))
    }

    fn typed_number(&mut self, low: u32) -> Result<String> {
        let number = self.number.unwrap_or_default();
        let bits = u64::from(low)
            | if number.width > 32 {
                u64::from(self.word()?) << 32
            } else {
                0
            };
        Ok(match number {
            NumberType {
                is_float: true,
                width: 32,
                ..
            } => f32::from_bits(low).to_string(),
            NumberType {
                is_float: true,
                width: 64,
                ..
            } => f64::from_bits(bits).to_string(),
            NumberType { is_float: true, .. } => format!("{bits:#x}"),
            NumberType {
                is_signed: true,
                width: 64,
                ..
            } => (bits as i64).to_string(),
            NumberType {
                is_signed: true, ..
            } => (low as i32).to_string(),
            _ => bits.to_string(),
        })
    }
}
