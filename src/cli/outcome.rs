//! How a command ends.

use crate::base::error::Error;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// The input has errors, is stale or breaks. The command has said how.
    Faulty,
    CouldNotRun(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::CouldNotRun(error)
    }
}

pub fn faulty_if(is_faulty: bool) -> Outcome {
    if is_faulty {
        Err(Failure::Faulty)
    } else {
        Ok(())
    }
}
