//! Tells whether a registry's files are still as an import wrote them.

use sha2::{Digest, Sha256};

use crate::base::text::{join, with_lf};

/// Of the texts of the grammars in their order, and then of spir-v.xml.
pub fn fingerprint<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for text in texts {
        hasher.update(with_lf(text).as_bytes());
    }
    join(
        hasher
            .finalize()
            .iter()
            .take(16)
            .map(|byte| format!("{byte:02x}")),
        "",
    )
}
