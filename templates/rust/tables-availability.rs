impl Entry {
    /// Whether a module of this SPIR-V version, which declares these capabilities and extensions,
    /// may use the entry. Capabilities that the declared ones imply count too, and an extension
    /// counts only from its least version on.
    ///
    /// The entry needs one of its capabilities, unless it is a capability itself. And it must be
    /// in that version, or come with a declared extension: its own, or that of its capability. The
    /// few entries that the validator exempts from either rule are exempt here too.
    ///
    /// It knows only the grammar: not that a 64-bit integer needs `Int64`, for instance.
    pub fn is_available(&self, version: (u8, u8), capabilities: &[Capability], extensions: &[&str]) -> bool {
        let has_extension = |name: &&str| {
            extensions.contains(name) && extension(name).is_none_or(|extension| extension.version <= Some(version))
        };
        let needed = if self.is_capability { &[] } else { self.capabilities };
        // Each needed capability that the module has, with a declared one through which it does.
        let pairs = needed.iter().flat_map(|needed| capabilities.iter().map(move |declared| (*needed, *declared)));
        let mut held = pairs.filter(|(needed, declared)| declares(*declared, *needed));
        let is_exempt = |(entry, extensions): &(&Entry, &[&str])| {
            core::ptr::eq(*entry, self) && (extensions.is_empty() || extensions.iter().any(has_extension))
        };
        let is_enabled = needed.is_empty() || held.clone().next().is_some() || NEEDS_NO_CAPABILITY.iter().any(is_exempt);
        if !is_enabled || self.last_version.is_some_and(|last| version > last) {
            return false;
        }
        let is_in_version = match self.version {
            Some(first) => first <= version,
            // With nothing to enable it, an entry is available wherever its kind or set is.
            None => !self.is_reserved || (needed.is_empty() && self.extensions.is_empty()),
        };
        let may_declare = |capability| info(capability).is_available(version, &[], extensions);
        is_in_version
            || self.extensions.iter().any(has_extension)
            || held.any(|(needed, declared)| self.comes_with(needed) && (may_declare(needed) || may_declare(declared)))
            || NEEDS_NO_VERSION.iter().any(|entry| core::ptr::eq(*entry, self))
    }

    /// A capability that entered core before the entry did has existed without it.
    fn comes_with(&self, capability: Capability) -> bool {
        match (info(capability).version, self.version) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(own), Some(first)) => own >= first,
        }
    }
}
