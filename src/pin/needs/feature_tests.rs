//! Uses under an `#if` that asks the headers what they have.

use super::catalogue::{Package, Tag};
use crate::base::lexer::number;
use crate::pin::search::{FeatureTest, Use};
use crate::pin::symbols::HAS_EXTENSION;

/// Whether the tests around the use keep it from every tag that lacks its name. If one such tag
/// would compile it, the use counts like any other.
pub fn is_guarded(found: &Use, tests: &[FeatureTest], tags: &[Tag]) -> bool {
    let is_around = |test: &&FeatureTest| {
        test.span.file == found.span.file && test.span.range().contains(&found.span.range().start)
    };
    let tests = Vec::from_iter(tests.iter().filter(is_around));
    let compiles = |tag: &Tag| {
        // A question that cannot be answered is trusted for its own branch, but not for the `#else`.
        let answer = |test: &FeatureTest| holds(&test.condition, &tag.package).unwrap_or(false);
        tests.iter().all(|test| answer(test) == test.is_met)
    };
    !tests.is_empty() && tags.iter().all(|tag| tag.has(found.name) || !compiles(tag))
}

/// It answers the questions whether the headers are new enough. The code for headers that are too
/// old is often an `#error`, so `SPV_VERSION < N` is no guard for its `#else`.
fn holds(condition: &[String], package: &Package) -> Option<bool> {
    match Vec::from_iter(condition.iter().map(String::as_str))[..] {
        ["!", _] => holds(&condition[1..], package).map(|it| !it),
        ["SPV_VERSION" | "SPV_REVISION"] => Some(true),
        ["SPV_VERSION", ">", "=", least] => Some(package.version_word >= number(least)?),
        ["SPV_VERSION", ">", most] => Some(package.version_word > number(most)?),
        [name] => Some(
            package
                .extensions
                .contains(name.strip_prefix(HAS_EXTENSION)?),
        ),
        _ => None,
    }
}
