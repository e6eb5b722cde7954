//! What the reference page shows beyond the grammars.

use tera::Value;

use super::enables;
use crate::check::Checked;

pub fn value(registry: &Checked) -> Value {
    super::value(enables::by(registry.current(), |entry| &entry.extensions))
}
