//! How a command ends.

/// The exit code of a command that could run.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Fine = 0,
    Faulty = 1,
}

impl Outcome {
    pub fn faulty_if(is_faulty: bool) -> Self {
        if is_faulty { Self::Faulty } else { Self::Fine }
    }
}
