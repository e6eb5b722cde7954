//! What comes from an overlay.

use foldhash::HashSet;

use crate::base::source::{FileId, Span};
use crate::model::registry::Registry;

pub struct Private {
    overlay_files: HashSet<FileId>,
}

impl Private {
    pub fn of(registry: &Registry) -> Self {
        let files = registry
            .input
            .overlays
            .iter()
            .flat_map(|layer| layer.files());
        Self {
            overlay_files: files.collect(),
        }
    }

    pub fn holds(&self, span: Span) -> bool {
        self.overlay_files.contains(&span.file)
    }
}
