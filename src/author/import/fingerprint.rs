//! Tells whether a registry's files are still as an import wrote them.

use sha2::{Digest, Sha256};

use crate::base::text::{hex, with_lf};

/// `texts` are those of the grammars in their order, and then that of spir-v.xml.
pub fn fingerprint<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for text in texts {
        hasher.update(with_lf(text).as_bytes());
    }
    hex(&hasher.finalize()[..16])
}
