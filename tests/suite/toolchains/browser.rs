//! The reference page in headless Chromium.

use crate::support::*;

/// Runs in the page: types, clicks and follows links, then leaves what it saw in the title.
const VISIT: &str = r##"<script>
const seen = [];
const type = (text) => {
  search.value = text;
  search.dispatchEvent(new Event("input"));
  return [...results.querySelectorAll("h3 a, h4 a")].map((link) => link.textContent);
};
seen.push(type("iadd")[0], type("OpDecorateStringGOOGLE"), type("5345"), type("0xfa00"), type("no such thing").length, all.hidden);
type("OpWarpACME");
results.querySelector("dl a[href^='#Capability']").click();
seen.push(location.hash, all.hidden, document.querySelector(":target dl").lastChild.textContent.trim());
const links = [...document.querySelectorAll("a")].map((link) => link.getAttribute("href"));
seen.push(links.filter((href) => !document.getElementById(href.slice(1))).length, links.length > 10000);
seen.push(document.querySelector("svg").textContent.includes("Acme"), document.documentElement.scrollWidth <= innerWidth, document.scripts.length);
document.title = "SEEN " + seen.join("|");
</script>"##;

#[test]
#[ignore = "needs chromium"]
fn search_and_links_work_wide_and_narrow() {
    let project = Project::new();
    crate::overlays::add_full_overlay(&project);
    crate::hostile_text::poison(&project);
    project
        .run("generate --overlay private --target html")
        .exits(0);
    project.replace(
        "generated/html/index.html",
        "</body>",
        &format!("{VISIT}</body>"),
    );
    for size in ["1400,900", "500,900"] {
        let script = format!(
            "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync \
             $([ $(id -u) != 0 ] || echo --no-sandbox) --user-data-dir=$PWD/profile --window-size={size} --dump-dom file://$PWD/generated/html/index.html 2>/dev/null | grep '<title>SEEN'"
        );
        let seen = "OpIAdd|OpDecorateString|OpRayQueryGetIntersectionClusterIdNV,Capability.VulkanMemoryModel|OpWarpACME,Capability.WarpACME|0|true|#Capability.WarpACME|false|OpWarpACME|0|true|true|true|2";
        project.shell(&script).exits(0).prints(seen);
    }
}
