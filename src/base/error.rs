//! Reasons why a command could not run. Faults in the input are findings instead.

use std::{fmt, io, path::Path};

use crate::base::paths::Slashed;

#[derive(Clone, Debug)]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// For `map_err`: says what was tried, and on which path.
    pub fn io<'a>(verb: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |cause| Self(format!("cannot {verb} {}: {cause}", path.slashed()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error::new(format!($($message)*)).into())
    };
}
pub(crate) use bail;
