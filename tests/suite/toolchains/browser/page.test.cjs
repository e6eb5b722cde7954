// Looks things up on the reference page, as a reader would.

const assert = require("node:assert/strict");
const {
  PHONE,
  address,
  answerOf,
  fact,
  find,
  linksUnder,
  open,
  shownText,
  title,
  visit,
} = require("./reader.cjs");

visit("released addresses lead where they did", "", async (page) => {
  const names = ["OpImageRead", "Capability.Shader", "Dim", "glsl.std.450/Sin", "SPV_ACME_warp"];
  for (const name of names) {
    await open(page, "#" + name);
    assert.equal(await title(page), name);
  }
  const lists = {
    "set:glsl.std.450": "glsl.std.450",
    "list:extensions": "Extensions",
    "list:reservations": "Reserved numbers",
  };
  for (const [name, expected] of Object.entries(lists)) {
    await open(page, "#" + name);
    assert.equal(await title(page), expected);
  }
  await open(page, "?q=sdot");
  assert.equal(await shownText(page, ".row a"), "OpSDot");
});

visit("an alias leads to its entry, and an unknown address says so", "#OpSDotKHR", async (page) => {
  assert.equal(await title(page), "OpSDot");
  await open(page, "#ImageRea%");
  assert.match(await shownText(page, "main"), /Nothing has the address #ImageRea%[^]*OpImageRead/);
});

visit("a kind that shares an instruction's name has its own view", "", async (page) => {
  await open(page, "#debuginfo/DebugOperation");
  assert.equal(await shownText(page, "h1 small"), "instruction");
  await page.click(".operands a:text-is('DebugOperation')");
  await page.reload();
  assert.deepEqual(
    [await title(page), await shownText(page, "h1 small")],
    ["debuginfo/DebugOperation", "operand kind"],
  );

  await open(page, "#list:kinds");
  const nouns = await page.locator(".row a").evaluateAll((links) =>
    links.map((link) => {
      location.replace(link.getAttribute("href") ?? "");
      return document.querySelector("h1 small")?.textContent;
    }),
  );
  assert.deepEqual(new Set(nouns), new Set(["operand kind"]));
});

visit("an address wins over a search", "?q=sdot#OpImageRead", async (page) => {
  assert.equal(await title(page), "OpImageRead");
  await find(page, "sdot");
  await page.evaluate(() => (location.hash = "#OpUDot"));
  await page.waitForSelector("h1 .title:text-is('OpUDot')");
});

visit("a result opens in a new tab, and the search stays", "?q=sdot", async (page) => {
  const opened = page.context().waitForEvent("page");
  await page
    .locator(".row a")
    .first()
    .click({ modifiers: ["Control"] });
  assert.deepEqual([await title(await opened), address(page)], ["OpSDot", "?q=sdot"]);
});

visit("search takes words, spellings, sets and numbers", "", async (page) => {
  const firsts = {
    "image read": "OpImageRead",
    "read image op": "OpImageRead",
    SpvOpImageRead: "OpImageRead",
    "spv::OpImageRead": "OpImageRead",
    "spv::Op::OpImageRead": "OpImageRead",
    "Op::ImageRead": "OpImageRead",
    SpvOpSDotKHR: "OpSDot",
    "Capability RayTracingKHR": "Capability.RayTracingKHR",
    "spv::CapabilityShader": "Capability.Shader",
    SpvImageOperandsBiasMask: "ImageOperands.Bias",
    ImageOperandsBiasShift: "ImageOperands.Bias",
    "ImageOperands::CONST_OFFSET": "ImageOperands.ConstOffset",
    SpvStorageClass: "StorageClass",
    GLSLstd450Sin: "glsl.std.450/Sin",
    "OpenCLLIB::FClamp": "opencl.std.100/fclamp",
    "glsl 13": "glsl.std.450/Sin",
    "GLSL.std.450 sin": "glsl.std.450/Sin",
    "OpenCL.std": "opencl.std.100",
    "NonSemantic.ClspvReflection.7": "nonsemantic.clspvreflection",
    "NonSemantic.ClspvReflection.2 1": "nonsemantic.clspvreflection/Kernel",
    "NonSemantic.Shader.DebugInfo.100": "nonsemantic.shader.debuginfo.100",
    "capability 5345": "Capability.VulkanMemoryModel",
    "int 64": "Capability.Int64",
    "cooperative_matrix khr": "Capability.CooperativeMatrixKHR",
    SPV_KHR_cooperative_matrix: "SPV_KHR_cooperative_matrix",
    nvidia: "NVIDIA",
  };
  for (const [query, first] of Object.entries(firsts)) {
    assert.equal((await find(page, query))[0], first, query);
  }
  assert.deepEqual(await find(page, "0xFA00"), ["OpWarpACME", "Capability.WarpACME"]);
  assert.deepEqual(await find(page, "14e1"), await find(page, "5345"));
  const all = await find(page, "e");
  assert.ok(all.length > 2000);
  assert.equal(await shownText(page, "#count"), `${all.length} found`);
});

visit("an extension shows what `spvreg show` does", "#SPV_KHR_cooperative_matrix", async (page) => {
  /** @type {{ kind: string | null, entries: { name: string }[] }[]} */
  const groups = answerOf("show", "SPV_KHR_cooperative_matrix").matches[0].groups;
  const shown = await linksUnder(page, "Adds");
  assert.deepEqual(
    shown,
    groups.flatMap((group) => group.entries.map((entry) => entry.name)),
  );
  assert.ok(shown.includes("OpCooperativeMatrixLoadKHR"));
  assert.deepEqual(
    await page.locator("h3").allTextContents(),
    groups.map((group) => `${group.kind ?? "Instructions"} ${group.entries.length}`),
  );
  await page.click("a[href='#OpCooperativeMatrixLoadKHR']");
  assert.match(await shownText(page, ".way"), /OpExtension "SPV_KHR_cooperative_matrix"/);
  assert.match(String(await fact(page, "SPIR-V")), /^None/);
});

visit("a capability tells its three relations apart", "#Capability.Matrix", async (page) => {
  const [enabled, implying] = [
    await linksUnder(page, "Enables"),
    await linksUnder(page, "Implied by"),
  ];
  assert.ok(enabled.includes("OpTypeMatrix") && !enabled.includes("Shader"));
  assert.ok(implying[0] === "Shader" && implying.includes("Geometry"));
  await open(page, "#Capability.Geometry");
  assert.deepEqual(await linksUnder(page, "Implies"), ["Shader", "Matrix"]);
});

visit("a number shows its owner, and a vendor its blocks", "", async (page) => {
  assert.deepEqual(await find(page, "64008"), []);
  assert.equal(await fact(page, "opcode 64008"), "Acme private (64000..64063), unused");
  await find(page, "0x40000000");
  assert.equal(await fact(page, "FunctionControl bit 30"), "Acme private (30), in use");
  await find(page, "900");
  assert.equal(await fact(page, "generator id 900"), "Acme private, cc");
  await find(page, "60000");
  assert.match(String(await fact(page, "opcode 60000")), /^not reserved/);
  await page.keyboard.press("Escape");
  for (const keys of ["/acme", "\n"]) {
    await page.keyboard.type(keys);
    assert.equal(await shownText(page, ".block .runs"), "1 used: 64000\n63 free: 64001..64063");
  }
  assert.equal(address(page), "#vendor:Acme");
});

visit("the map agrees with `spvreg gaps`", "", async (page) => {
  await open(page, "#list:reservations");
  /** @type {{ used: number, free: number, holes: { start: number, end: number }[], next_free: number | null, end: number }[]} */
  const blocks = answerOf("gaps", "--kind", "opcode").spaces[0].blocks;
  const expected = blocks.map(({ used, free, holes, next_free: start, end }) => {
    const runs = [...holes, ...(start === null ? [] : [{ start, end }])];
    const words = runs
      .map((run) => (run.start === run.end ? run.start : `${run.start}..${run.end}`))
      .join(", ");
    return [`${used} used`, `${free} free` + (words && `: ${words}`)];
  });
  const opcodes = page.locator("section").first();
  const used = await opcodes.locator(".runs div:first-child b").allTextContents();
  const free = await opcodes.locator(".runs div:last-child").allTextContents();
  assert.deepEqual(
    used.map((words, index) => [words, free[index]]),
    expected,
  );
});

visit("private entries are marked and listed", "#OpWarpACME", async (page) => {
  assert.equal(await shownText(page, "h1 .badge"), "private");
  await open(page, "#OpSDot");
  assert.deepEqual(
    [await page.locator("h1 .badge").count(), await fact(page, "Aliases")],
    [0, "OpSDotKHR, OpDotACME private"],
  );
  await page.click("header a:has-text('private')");
  assert.deepEqual(await linksUnder(page, "Sets"), ["acme"]);
  assert.deepEqual(await linksUnder(page, "Extensions"), ["SPV_ACME_warp"]);
  assert.deepEqual(await linksUnder(page, "Entries"), [
    "WarpACME",
    "OpEarlyACME",
    "OpWarpACME",
    "WarpACME",
    "Top",
    "loop",
  ]);
  assert.deepEqual(await linksUnder(page, "Private aliases"), ["OpNop", "OpSDot"]);
});

visit("hostile text stays text", "#OpUndef", async (page) => {
  const payload = "</title></script><script>BOOM()</script>";
  assert.ok((await shownText(page, ".operands")).includes(payload));
  await page.click("dt:text-is('Class') + dd a");
  await page.reload();
  assert.ok((await title(page)).includes(payload));
  await open(page, "#list:reservations");
  await page.locator(".block a:has-text('<script>')").first().click();
  assert.match(await title(page), /^<script>"&/);
  await find(page, "0x00010009");
  assert.ok((await shownText(page, ".panel")).includes(payload));
  await find(page, "OpCapability a<img/src=x/onerror=BOOM()>");
  assert.match(await shownText(page, ".panel"), /a<img/);
  await open(page, "?q=" + encodeURIComponent("<img src=x onerror=BOOM()>"));
  assert.match(await shownText(page, "main"), /Nothing matches .<img/);
  assert.deepEqual(
    [await page.locator("script").count(), await page.locator("img").count()],
    [1, 0],
  );
});

const VIEWS = [
  "",
  "?q=intel",
  "?q=16",
  "#set:core",
  "#OpImageRead",
  "#Capability.Shader",
  "#list:reservations",
  "#vendor:Intel",
  "#list:private",
  "#BuiltIn.Layer",
  "#Scope",
  "#version:1.6",
  "?q=0x0004003b",
  "?q=ImageOperands+0xffff",
];

visit(
  "no view is wider than a phone, and a finger can hit each link",
  "",
  async (page) => {
    for (const view of [
      ...VIEWS,
      "#OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL",
    ]) {
      await open(page, view);
      assert.equal(
        await page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.width,
        view,
      );
      const small = await page.evaluate(() => {
        for (const part of document.querySelectorAll(".part"))
          part.setAttribute("style", "content-visibility: visible");
        const targets = [...document.querySelectorAll("a, summary")];
        return targets
          .filter((target) => target.getBoundingClientRect().height < 43.9)
          .map((target) => target.textContent);
      });
      assert.deepEqual(small, [], view);
    }
  },
  { viewport: PHONE, isMobile: true },
);

/** Runs in the page. Each place where a line ends inside a word, as in `Const/Offset`. */
function brokenWords() {
  const broken = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const { 0: word, index } of String(text.textContent).matchAll(/[A-Za-z\d]{2,}/g)) {
      range.setStart(text, Number(index));
      range.setEnd(text, Number(index) + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}

visit(
  "on a phone, a name wraps only if it is long, and then between its words",
  "",
  async (page) => {
    const masks = ["ImageOperands", "LoopControl", "MemoryAccess"];
    for (const view of [
      ...VIEWS,
      ...masks.map((kind) => `?q=${kind}+0x7fffffff`),
      "#list:extensions",
      "#OpSubgroupAvcImeGetStreamoutDualReferenceMajorShapeMotionVectorsINTEL",
      "#OpCooperativeMatrixLoadTensorNV",
    ]) {
      await open(page, view);
      await page.addStyleTag({ content: ".part { content-visibility: visible }" });
      assert.deepEqual(await page.evaluate(brokenWords), [], view);
    }
    await open(page, "?q=ImageOperands+0xffff");
    assert.equal(await page.locator(".panel td wbr").count(), 0);
  },
  { viewport: PHONE, isMobile: true },
);

visit(
  "a finger opens a row from anywhere in it",
  "",
  async (page) => {
    for (const part of [".number", ".note"]) {
      await open(page, "?q=OpImageSparseRead");
      // A row cannot be hit until a frame has shown it. A trial tap waits for that.
      await page.locator(".row").first().tap({ trial: true });
      const box = await page.locator(`.row ${part}`).first().boundingBox();
      assert.ok(box);
      await page.touchscreen.tap(box.x + box.width - 2, box.y + box.height / 2);
      assert.equal(await title(page), "OpImageSparseRead");
    }
  },
  { viewport: PHONE, isMobile: true, hasTouch: true },
);

visit(
  "in the dark, text is light and nothing behind it is",
  "",
  async (page) => {
    for (const view of VIEWS) {
      await open(page, view);
      const wrong = await page.evaluate(() => {
        /** @param {string} colour */
        const isLight = (colour) =>
          (colour.match(/\d+/g) ?? []).slice(0, 3).reduce((sum, part) => sum + Number(part), 0) >
          400;
        const all = [...document.querySelectorAll("body, body :not(.bar i)")].slice(0, 500);
        return all.filter(
          (item) =>
            isLight(getComputedStyle(item).backgroundColor) ||
            !isLight(getComputedStyle(item).color),
        ).length;
      });
      assert.equal(wrong, 0, view);
    }
  },
  { colorScheme: "dark" },
);
