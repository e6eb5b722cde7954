//! Strings that go into code and build files unescaped, and so cannot be made of anything else.

use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::VERSION_MARK;
use crate::base::text::{clip, is_identifier, is_plain};
use crate::model::grammar::{Version, is_extension_name};

macro_rules! checked_string {
    ($name:ident, $wanted:literal, $is_valid:expr) => {
        #[derive(Clone, Debug, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl std::borrow::Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = String;
            fn from_str(text: &str) -> Result<Self, String> {
                let is_valid: fn(&str) -> bool = $is_valid;
                if is_valid(text) {
                    Ok(Self(text.to_owned()))
                } else {
                    Err(format!("`{}` is not {}", clip(text), $wanted))
                }
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;
            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl Deref for $name {
            type Target = str;
            fn deref(&self) -> &str {
                &self.0
            }
        }
    };
}

pub fn is_word(text: &str) -> bool {
    is_plain(text, "._-+") && text.starts_with(|c: char| c.is_ascii_alphanumeric())
}

checked_string!(Identifier, "an identifier", is_identifier);
checked_string!(Word, "made of letters, digits and . _ - +", is_word);
checked_string!(Header, "a plain file name that ends in .h", |text| is_word(
    text
)
    && text.ends_with(".h"));
checked_string!(
    Import,
    "made of letters, digits and . _ - +, with at most a final {version}",
    |text| { is_word(text.strip_suffix(VERSION_MARK).unwrap_or(text)) }
);
checked_string!(
    Label,
    "made of letters, digits, . _ - + and {edition}",
    |text| is_word(&text.replace("{edition}", "x"))
);
checked_string!(CrateName, "a crate name", |text| is_identifier(
    &text.replace('-', "_")
));
checked_string!(CrateVersion, "a version such as 0.4.0", |text| {
    semver::Version::parse(text).is_ok()
});
checked_string!(
    ExtensionName,
    "named like SPV_VENDOR_name",
    is_extension_name
);
checked_string!(
    Address,
    "an https:// address made of letters, digits and . _ - + / : # % ~",
    |text| text
        .strip_prefix("https://")
        .is_some_and(|rest| is_plain(rest, "._-+/:#%~"))
);
checked_string!(SpirvVersion, "a version such as 1.4", |text| matches!(
    Version::parse(text),
    Some(Version::Release(..))
));

impl SpirvVersion {
    pub fn get(&self) -> Version {
        Version::parse(self).expect("the text was checked")
    }
}
