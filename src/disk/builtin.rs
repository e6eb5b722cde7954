//! The registry and the templates that come with spvreg.

#[derive(Clone, Copy)]
pub enum Builtin {
    Registry,
    Templates,
}

#[cfg(not(feature = "checkout"))]
mod embedded {
    use std::path::{Path, PathBuf};

    use include_dir::{Dir, include_dir};

    use super::Builtin;
    use crate::base::error::{Result, bail};
    use crate::base::paths::Slashed;

    static REGISTRY: Dir = include_dir!("$CARGO_MANIFEST_DIR/registry");
    static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

    impl Builtin {
        fn root(self) -> &'static Dir<'static> {
            match self {
                Self::Registry => &REGISTRY,
                Self::Templates => &TEMPLATES,
            }
        }

        pub fn entries(self, folder: &Path) -> Result<Vec<PathBuf>> {
            let is_root = folder.as_os_str().is_empty();
            let folder = if is_root {
                Some(self.root())
            } else {
                self.root().get_dir(folder)
            };
            let entries = folder.into_iter().flat_map(Dir::entries);
            Ok(entries.map(|entry| entry.path().to_owned()).collect())
        }

        pub fn bytes(self, path: &Path) -> Result<Vec<u8>> {
            match self.root().get_file(path) {
                Some(file) => Ok(file.contents().to_vec()),
                None => bail!("this spvreg was built without {}", path.slashed()),
            }
        }
    }
}

#[cfg(feature = "checkout")]
mod checkout {
    use std::path::{Path, PathBuf};

    use super::Builtin;
    use crate::base::error::Result;
    use crate::disk::files::{entries, read_input};

    impl Builtin {
        fn root(self) -> &'static Path {
            Path::new(match self {
                Self::Registry => concat!(env!("CARGO_MANIFEST_DIR"), "/registry"),
                Self::Templates => concat!(env!("CARGO_MANIFEST_DIR"), "/templates"),
            })
        }

        pub fn entries(self, folder: &Path) -> Result<Vec<PathBuf>> {
            entries(&self.root().join(folder))
        }

        pub fn bytes(self, path: &Path) -> Result<Vec<u8>> {
            read_input(&self.root().join(path))
        }
    }
}
