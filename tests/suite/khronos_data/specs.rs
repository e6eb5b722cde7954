//! `check --specs` on Khronos' specifications.

use super::{specifications, tags};
use crate::specs::summary;

#[test]
#[ignore = "needs Khronos' data"]
fn the_known_disagreements_of_a_khronos_release_are_found() {
    let (specs, releases) = (specifications(), tags());
    let release = releases.path("releases/vulkan-sdk-1.4.350.0");
    let findings = summary(
        &specs,
        &format!("check --specs . --registry {}", release.display()),
    );
    for known in [
        "spec-operands OpReadPipeBlockingALTERA",
        "spec-operands OpWritePipeBlockingALTERA",
        "spec-operands OpCompositeConstructContinuedINTEL",
        "spec-capabilities Capability.Int64ImageEXT",
        "spec-contradiction OpReadClockKHR",
        "spec-contradiction OpHitObjectGetWorldToObjectNV",
        "spec-number-taken Capability.SubpassShadingHUAWEI",
    ] {
        assert!(findings.contains(&known.to_owned()), "{known}");
    }
    let count = |start: &str| {
        findings
            .iter()
            .filter(|finding| finding.starts_with(start))
            .count()
    };
    assert_eq!(
        (count("spec-name OpArbitraryFloat"), count("spec-unread")),
        (23, 3)
    );
}
