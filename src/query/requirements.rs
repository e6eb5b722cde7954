//! Completes a way with all that its extensions require, and ranks the ways.

use super::ways::{Way, Ways, both};
use crate::model::grammar::{Version, extension_tag, is_extension_name};
use crate::model::manifest::Requirement;

/// Each requirement with alternatives multiplies the ways. Any one way will do, so it is safe to
/// stop at this many.
const MOST_COMPLETIONS: usize = 16;

impl<'a> Ways<'a> {
    /// The ways with all that they require, the most official first.
    pub fn completed(&self, ways: Vec<Way<'a>>) -> Vec<Way<'a>> {
        let ways = Vec::from_iter(ways.into_iter().flat_map(|way| self.completions(way)));
        let mut ways = both(&ways, &[Way::since(Version::FIRST)]);
        let suffixes = self.manifest.vendors.known_suffixes();
        let rank = |name: &&str| {
            let suffixed = format!("name{}", extension_tag(name));
            (suffixes.rank(&suffixed), self.new_name(name).is_some())
        };
        ways.sort_by_cached_key(|way| {
            let own = way.extensions.first().map(rank);
            let unmet = way.conditions.iter().filter(|(_, holds)| !holds).count();
            let others = Vec::from_iter(way.extensions.iter().map(rank));
            let capability = way.capability.map(|name| suffixes.rank(name));
            (own, capability, unmet, others)
        });
        ways
    }

    fn completions(&self, way: Way<'a>) -> Vec<Way<'a>> {
        let (mut complete, mut pending) = (Vec::new(), vec![way]);
        while let Some(way) = pending.pop()
            && complete.len() < MOST_COMPLETIONS
        {
            let mut requirements = way.extensions.iter().flat_map(|&extension| {
                let all = self.fact(extension, |facts| facts.requires.as_ref());
                all.into_iter().flatten().map(move |it| (extension, it))
            });
            match requirements.find_map(|(extension, it)| self.choices(&way, extension, it)) {
                Some(choices) => pending.extend(choices.into_iter().rev()),
                None => complete.push(way.clone()),
            }
        }
        complete
    }

    /// The ways that this one becomes under a requirement of `extension`. `None` if it stays as it
    /// is.
    fn choices(
        &self,
        way: &Way<'a>,
        extension: &str,
        requirement: &'a Requirement,
    ) -> Option<Vec<Way<'a>>> {
        let is_met = |name: &str| match Version::parse(name) {
            Some(version) => way.version >= version,
            None => way.extensions.contains(&name) || self.declares(way, name),
        };
        let conditions = requirement.conditions.iter();
        let conditions = conditions.map(|name| (&**name, self.holds(way, extension, name)));
        if requirement.one_of.is_empty()
            || requirement.one_of.iter().any(|name| is_met(name))
            || conditions.clone().any(|(_, holds)| holds == Some(false))
        {
            return None;
        }
        if let Some((open, _)) = conditions.clone().find(|(_, holds)| holds.is_none()) {
            let assuming = |holds| {
                let mut way = way.clone();
                way.conditions.push((open, holds));
                way
            };
            return Some(vec![assuming(true), assuming(false)]);
        }
        let alternatives = requirement.one_of.iter();
        let choices =
            alternatives
                .flat_map(|name| self.to_requirement(name))
                .map(|mut addition| {
                    let names = addition.companions.iter().chain(&addition.extensions);
                    let names = names.filter(|name| !way.extensions.contains(name));
                    addition.reasons =
                        Vec::from_iter(names.map(|&it| (it, format!("for {extension}"))));
                    way.clone().and(&addition)
                });
        Some(choices.collect())
    }

    /// The ways to have an extension, a capability or a version. There is at least one.
    fn to_requirement(&self, name: &'a str) -> Vec<Way<'a>> {
        if let Some(version) = Version::parse(name) {
            return vec![Way::since(version)];
        } else if is_extension_name(name) {
            return vec![self.by_extension(name)];
        }
        let capability = self.capabilities.named(name);
        let mut ways = capability.map_or(Vec::new(), |it| self.to_capability(it));
        if ways.is_empty() {
            ways.push(Way::since(Version::FIRST));
        }
        let as_companion = |way| Way {
            capability: None,
            companions: vec![name],
            ..way
        };
        ways.into_iter().map(as_companion).collect()
    }

    fn declares(&self, way: &Way, capability: &str) -> bool {
        let entry = self.capabilities.named(capability);
        let capability = entry.map_or(capability, |it| &it.name);
        let is_alias = |name| entry.is_some_and(|it| it.is_called(name));
        let mut declared = way.capability.iter().chain(&way.companions);
        declared.any(|name| is_alias(name) || self.capabilities.declares(name, capability))
    }

    /// Whether a module that takes the way declares the capability. `None` if it may or may not.
    /// Another capability of the same extension is another feature, with an answer of its own.
    fn holds(&self, way: &Way, extension: &str, capability: &str) -> Option<bool> {
        let entry = self.capabilities.named(capability);
        let is_of_extension = entry.is_some_and(|it| it.mention_of(extension).is_some());
        let is_another_feature = way.capability.is_some() && is_of_extension;
        match way.conditions.iter().find(|(name, _)| *name == capability) {
            _ if self.declares(way, capability) => Some(true),
            Some(&(_, holds)) => Some(holds),
            None => is_another_feature.then_some(false),
        }
    }
}
