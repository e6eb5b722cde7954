/// A [`Table`]: the packed table that it stands for, and its entries.
macro_rules! table {
    ($variant:ident $(($of:expr))?, $entries:expr) => { {
        // A bare array would become a constant, which may be copied. Exemptions go by address.
        static ENTRIES: &[Entry] = &{ let entries = $entries; entries };
        Table { entries: ENTRIES, index: super::packed::Table::$variant$(($of))?.index() }
    } };
}

/// An [`Operand`]: its kind with `?` or `*`, then `, name` and `; since` where it has them.
macro_rules! operand {
    (@option) => { None };
    (@option $value:literal) => { Some($value) };
    (@make $quantifier:ident $kind:ident $(, $name:literal)? $(; $since:literal)?) => {
        Operand { kind: &$kind, quantifier: Quantifier::$quantifier, name: operand!(@option $($name)?), since: operand!(@option $($since)?) }
    };
    ($kind:ident ? $($rest:tt)*) => { operand!(@make Optional $kind $($rest)*) };
    ($kind:ident * $($rest:tt)*) => { operand!(@make Variadic $kind $($rest)*) };
    ($kind:ident $($rest:tt)*) => { operand!(@make One $kind $($rest)*) };
}

/// Links an enum or mask to its table.
macro_rules! link {
    (ValueEnum $name:ty, $table:expr) => {
        impl $name {
            /// What the grammar says about this member.
            pub const fn info(self) -> &'static Entry {
                $table.get(self as u32).expect("every member has an entry")
            }

            /// Whether a module may use this member: see [`Entry::is_available`].
            pub fn is_available(self, version: (u8, u8), capabilities: &[Capability], extensions: &[&str]) -> bool {
                self.info().is_available(version, capabilities, extensions)
            }
        }
    };
    (BitEnum $name:ty, $kind:expr) => {
        impl $name {
            /// The parameters that the known bits bring, lowest bit first.
            pub fn parameters(self) -> impl Iterator<Item = &'static Operand> {
                $kind.parameters(self.bits())
            }
        }
    };
}
