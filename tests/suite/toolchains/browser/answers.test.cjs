// Asks the reference page a debugger's questions, and holds its answers against `spvreg show`.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const {
  address,
  answerOf,
  fact,
  find,
  linksUnder,
  open,
  paste,
  shownText,
  title,
  visit,
  wholeLists,
} = require("./reader.cjs");

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page) => Promise<string[]>} */
const readings = (page) => page.locator(".reading").allTextContents();

/** @type {(page: Page) => Promise<string[][]>} */
const ways = (page) =>
  page.$$eval(".way", (all) =>
    all.map((way) =>
      [...way.querySelectorAll("p, .line")].map((line) =>
        String(line.textContent).replace(/ private$/, ""),
      ),
    ),
  );

/** @type {(page: Page) => Promise<(string | null)[]>} */
const outsideLinks = (page) =>
  page.$$eval("a:not([href^='#'], [href^='?'])", (all) =>
    all.map((link) => link.getAttribute("href")),
  );

/**
 * The name under which the page lists a match of `show`.
 * @param {{ type: string, name: string, set: string | null, kind?: string | null }} match
 */
function listedName({ type, name, set, kind }) {
  if (type === "version") return `SPIR-V ${name}`;
  return (set && type !== "set" ? set + "/" : "") + (kind ? kind + "." : "") + name;
}

visit("a word from a dump is decoded", "", async (page) => {
  assert.deepEqual(await find(page, "0x0004003b"), ["OpVariable"]);
  assert.match((await readings(page))[0], /is OpVariable \(opcode 59\), 4 words/);
  assert.doesNotMatch(await shownText(page, "main"), /not reserved/);
  assert.equal((await find(page, "003b"))[0], "OpVariable");
  await find(page, "0x07230203");
  assert.match(await shownText(page, "main"), /^0x07230203 is the magic number[^\n]*\s*$/);
  await find(page, "0x0400fa08");
  await page.keyboard.press("Enter");
  assert.equal(await fact(page, "opcode 64008"), "Acme private (64000..64063), unused");
});

visit("a mask shows its bits, and their operands in order", "", async (page) => {
  for (const query of ["ImageOperands 0xa", "Lod|ConstOffset", "ConstOffset|Lod"]) {
    assert.deepEqual(await find(page, query), ["ImageOperands.Lod", "ImageOperands.ConstOffset"]);
    assert.deepEqual(
      await page.locator(".panel td").allTextContents(),
      "1 IdRef Lod 2 IdRef ConstOffset".split(" "),
    );
  }
});

visit("a version shows what it added and removed, and is no number", "", async (page) => {
  for (const query of ["1.6", "SPIR-V 1.6"]) {
    assert.deepEqual(await find(page, query), ["SPIR-V 1.6"]);
    assert.deepEqual(await linksUnder(page, "Removed"), ["OpLessOrGreater"]);
    assert.ok((await linksUnder(page, "Added")).includes("OpTerminateInvocation"));
  }
  await page.keyboard.press("Enter");
  assert.equal(address(page), "#version:1.6");
  for (const query of ["-1", "1.99", "1,6", "-0x10", "%16", "glsl -13"]) {
    await find(page, query);
    assert.match(await shownText(page, "main"), /^Nothing matches/, query);
  }
  await page.keyboard.press("Enter");
  assert.match(address(page), /13$/);

  await open(page, "#list:versions");
  for (const name of await page.locator(".row a").allTextContents()) {
    const [version] = answerOf("show", name).matches;
    await open(page, "#version:" + version.name);
    for (const heading of ["Added", "Removed"]) {
      /** @type {{ entries: { name: string }[] }[]} */
      const groups = version[heading.toLowerCase()];
      const names = groups.flatMap((group) => group.entries.map((entry) => entry.name));
      assert.deepEqual(await linksUnder(page, heading), names);
    }
  }
});

visit("a pasted line finds its entries", "#OpIAdd", async (page) => {
  assert.deepEqual((await paste(page, "       OpCapability Shader\n")).slice(0, 2), [
    "OpCapability",
    "Capability.Shader",
  ]);
  assert.deepEqual(await find(page, "%5 = OpLoad"), ["OpLoad"]);
  assert.equal((await find(page, "OpImage Read"))[0], "OpImageRead");
  assert.deepEqual(await readings(page), []);
});

visit("a second paste replaces the first, unless the reader made room", "", async (page) => {
  for (const text of ["OpCapability Shader", "%5 = OpLoad %f %4", "OpStore", "0x0004003b"]) {
    await paste(page, text);
    assert.equal(await page.inputValue("#search"), text);
  }
  await page.keyboard.press("ArrowLeft");
  await paste(page, "OpCapability Shader");
  assert.equal(await page.inputValue("#search"), "OpCapability Shader");
  await paste(page, "Lod");
  await page.keyboard.type("|");
  assert.deepEqual(await paste(page, "Bias"), ["ImageOperands.Bias", "ImageOperands.Lod"]);
});

visit("dumps, lists of bits and comments are read", "", async (page) => {
  for (const query of [
    "3b00 0400",
    "003b 0004",
    "00000120: 0700 0000 3b00 0400 0700 0000  ....;.......",
    "0x0004003bu",
    "%5 = OpVariable %p ; not OpLoad here",
  ])
    assert.deepEqual(await find(page, query), ["OpVariable"], query);
  assert.deepEqual(await readings(page), []);
  for (const query of ["Lod ConstOffset", "0xa ImageOperands"])
    assert.deepEqual(await find(page, query), ["ImageOperands.Lod", "ImageOperands.ConstOffset"]);
  assert.deepEqual(await paste(page, "; SPIR-V\nOpNop ; OpLoad\nOpReturn"), ["OpNop", "OpReturn"]);
});

visit("a typo gets a suggestion", "", async (page) => {
  for (const [query, name] of Object.entries({
    "OpCapability Shadr": "Capability.Shader",
    "Bias|ConstOfset": "ImageOperands.ConstOffset",
    "%5 = OpImageRaed %t %i": "OpImageRead",
    "image reed": "OpImageRead",
    OpImageReed: "OpImageRead",
  })) {
    await find(page, query);
    assert.equal(await page.locator(".suggestions a").first().textContent(), name, query);
  }
  await page.keyboard.press("Enter");
  assert.equal(await title(page), "OpImageRead");
});

visit("words, masks and lines are read as `spvreg show` reads them", "", async (page) => {
  const modules = fs.readdirSync("shaders").filter((name) => name.endsWith(".spvasm"));
  const queries = [
    ...`0x0004003b 0004003B 262203 3b000400 003b 0015 14e1 0x07230203 03022307 0x00010600 0x00010000 65536
      0x0008000b 0x0400003b 0x0400fff0 0x00080009 0x0384fa00 0xffffffff 131131 v1.3 ImageOperands.0xa
      MemoryAccess(6) ImageOperands.Lod|0x8 Lod|Aligned 2|8 StorageClass.7 None|None Volatile|Volatile`.split(
      /\s+/,
    ),
    ...`3b 00 04 00
      3b00 0400
      003b 0004
      0005 0006
      0x4003b, 0x7, 8
      0x3b, 0x00, 0x04, 0x00
      0x0004_003b_u32
      { 0x0004003bu, 0x00000007u }, // OpStore
      00000120: 6d61 696e 0000 0000 3b00 0400 0700 0000  main....;.......
      00000120: 0700 0000 0800 0000
      0000000 0203 0723 0600 0001 000b 0008 000d 0000
      00000120  07 00 00 00 3b 00 04 00  |....;...|
      00000120 00000007 0004003b
      0120 07000000 3b000400  ....;...
      0x555555558040 <code+32>: 0x00000007 0x0004003b
      03022307000601000b000800
      ImageOperands Lod ConstOffset
      Lod, ConstOffset %5 %6 ; Bias
      0x0000000au (image operands)
      7 StorageClass`.split(/\n +/),
    "0x0004003b, 0x00000007",
    "03022307 00030100 0b000800",
    "; Version: 1.5",
    "image operands 10",
    "ImageOperands 0",
    "ImageOperands 0xffffffff",
    "ImageOperands 0x80000000",
    "WarpFlags 0x80000000",
    "NoFlags 0",
    "DebugInfoFlags 7",
    "IdMemorySemantics 0x108",
    "SpvImageOperandsLodMask | spv::ImageOperandsMask::ConstOffset",
    "; CHECK: OpDecorate %x BuiltIn Layer",
    "%5 = OpLoad %f %4 Volatile|Aligned 4 ; Nontemporal",
    'OpName %x "a \\" OpKill; b" OpReturn',
    'OpExtension "SPV_KHR_non_semantic_info"',
    'OpExtension "SPV_ACME_none"',
    '%1 = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"',
    '%1 = OpExtInstImport "NonSemantic.ClspvReflection.2"',
    '%1 = OpExtInstImport "SPV_AMD_gcn_shader"',
    "%2 = OpExtInst %v %1 DebugTypeBasic %n %s Float",
    "%2 = OpExtInst %v %1 DebugSource %n",
    "%3 = OpSpecConstantOp %int SpecConstantOp IAdd",
    "%4 = OpTypeImage %f 2D 0 0 0 1 Unknown",
    "%5 = OpSDotKHR %i %a %b PackedVectorFormat4x8BitKHR",
    "OpDecorate %x BuiltIn Positon",
    "%6 = OpCooperativeMatrixLoadTensorNV %t %p %o %l None None",
    ...modules.map((name) => fs.readFileSync(`shaders/${name}`, "utf8")),
  ];
  for (const query of queries) {
    /** @type {{ readings: { text: string }[], matches: Parameters<typeof listedName>[0][] }} */
    const shown = answerOf("show", query);
    const found = await (query.includes("\n") ? paste : find)(page, query);
    // The page then goes on with what only resembles the query.
    const names = shown.matches.map(listedName);
    assert.deepEqual(found.slice(0, names.length || undefined).sort(), names.sort(), query);
    const texts = shown.readings.map(({ text }) => text);
    assert.deepEqual((await readings(page)).sort(), texts.sort(), query);
  }
});

visit("what to declare and where to read are as `spvreg show` has them", "", async (page) => {
  const names = `OpNop OpGroupAll Capability.Groups BuiltIn.Layer OpLessOrGreater OpSDot OpTraceRayKHR OpAsmINTEL
    OpImageSparseSampleProjImplicitLod CooperativeMatrixUse.MatrixAKHR Capability.ShaderInvocationReorderNV
    Capability.CooperativeMatrixKHR Capability.StorageBuffer8BitAccess OpAbortKHR SPV_INTEL_fpga_reg
    LoopControl.MultipleWaitQueuesQCOM OpWarpACME SPV_ACME_warp SPV_KHR_ray_query SPV_KHR_non_semantic_info Scope glsl.std.450/Sin
    nonsemantic.debugprintf/DebugPrintf set:glsl.std.450 set:acme`;
  for (const name of names.split(/\s+/)) {
    /** @type {{ declare: { ways: { versions: string, lines: string[] }[], remark: string | null } | null, specifications: { url: string }[] }} */
    const { declare, specifications } = answerOf("show", name.replace(/.*[/:]/, "")).matches[0];
    await open(page, "#" + name);
    const expected = (declare?.ways ?? []).map((way) => [way.versions, ...way.lines]);
    assert.deepEqual(await ways(page), expected, name);
    const links = await page.$$eval(".way a", (all) =>
      all.map((link) => [link.getAttribute("href"), String(link.textContent)]),
    );
    for (const [href, text] of links)
      assert.equal(href?.replace(/^#(Capability\.)?/, ""), text?.replaceAll('"', ""), name);
    assert.ok((await shownText(page, "main")).includes(declare?.remark ?? ""), name);
    assert.deepEqual(
      await outsideLinks(page),
      specifications.map(({ url }) => url),
      name,
    );
  }
});

visit("each way to enable an entry is a set of lines", "#OpGroupAll", async (page) => {
  for (const name of ["OpGroupAll", "Capability.Groups"]) {
    await open(page, "#" + name);
    assert.deepEqual(await ways(page), [["SPIR-V 1.0 or later", "OpCapability Groups"]]);
    assert.doesNotMatch((await shownText(page, ".columns")) + (await outsideLinks(page)), /AMD/);
  }
  await find(page, "Capability.Groups");
  assert.equal(await page.locator(".row .note").first().textContent(), "");
  await open(page, "#BuiltIn.Layer");
  const mesh = (await ways(page)).filter((way) => way.includes("OpCapability MeshShadingEXT"));
  assert.deepEqual(mesh, [
    ["SPIR-V 1.4 or later", "OpCapability MeshShadingEXT", 'OpExtension "SPV_EXT_mesh_shader"'],
  ]);
  await page.click(".way a[href='#SPV_EXT_mesh_shader']");
  assert.equal(await title(page), "SPV_EXT_mesh_shader");
});

visit("a link to a specification is left to the browser", "#OpImageRead", async (page) => {
  const facts = JSON.parse(fs.readFileSync("registry/facts.json", "utf8"));
  assert.deepEqual(await outsideLinks(page), [facts.core.specification + "#OpImageRead"]);
  // The window hears the click last, and keeps the browser from following it.
  const wasTaken = await page.$eval(
    "a.outside",
    (link) =>
      new Promise((resolve) => {
        addEventListener("click", (event) => {
          resolve(event.defaultPrevented);
          event.preventDefault();
        });
        /** @type {HTMLElement} */ (link).click();
      }),
  );
  assert.deepEqual([wasTaken, address(page)], [false, "#OpImageRead"]);
  await open(page, "#list:extensions");
  await page.click("a[href='#SPV_KHR_non_semantic_info']");
  assert.deepEqual(await outsideLinks(page), [
    facts.extensions.SPV_KHR_non_semantic_info.specification,
  ]);
});

visit("a kind and the kind of its ids lead to each other", "#Scope", async (page) => {
  const takers = await linksUnder(page, "Operand of");
  assert.ok(takers.includes("OpControlBarrier"));
  assert.deepEqual(takers, answerOf("show", "Scope").matches[0].operand_of);
  for (const name of ["IdScope", "Scope"]) {
    await page.click(`dd a:text-is('${name}')`);
    assert.equal(await title(page), name);
  }
  await open(page, "#OpControlBarrier");
  await page.click(".operands a:text-is('MemorySemantics')");
  assert.equal(await fact(page, "Passed as"), "IdMemorySemantics");
});

visit("every row of a removed entry says so", "", async (page) => {
  for (const view of [
    "?q=OpLessOrGreater",
    "#set:core",
    "#class:Relational_and_Logical",
    "#Capability.Kernel",
    "#IdRef",
    "#version:1.0",
  ]) {
    await open(page, view);
    const note = page.locator(".row:has(a[href='#OpLessOrGreater']) .note");
    assert.match(String(await note.textContent()), /until 1\.5/, view);
  }
  await open(page, "#OpLessOrGreater");
  assert.equal(await fact(page, "SPIR-V"), "1.0 until 1.5; removed in 1.6");
});

visit("a part of a name finds entries before vendors", "", async (page) => {
  await page.keyboard.type("/ray\n");
  assert.match(await title(page), /^OpRay/);
  for (const query of ["sam", "ima", "code", "inte"]) {
    await find(page, query);
    assert.doesNotMatch(
      String(await page.locator(".row a").first().getAttribute("href")),
      /^#vendor:/,
      query,
    );
  }
  assert.equal((await find(page, "nvid"))[0], "NVIDIA");
});

visit("every link to something private has a badge", "#list:private", async (page) => {
  await wholeLists(page);
  const secrets = await page.$$eval(".row a:has(+ .private)", (all) =>
    all.map((link) => String(link.getAttribute("href"))),
  );
  assert.ok(secrets.includes("#Capability.WarpACME") && secrets.includes("#WarpFlags"));
  const selector = secrets.map((href) => `a[href='${href}']`).join(", ");
  for (const view of [
    ...secrets,
    "#OpLine",
    "#OpExtension",
    "#FunctionControl",
    "?q=warp",
    "?q=WarpFlags+0x80000000",
  ]) {
    await open(page, view);
    const marks = await page.$$eval(selector, (all) =>
      all.map((link) => link.parentElement?.querySelector(".private") !== null),
    );
    assert.ok(marks.every(Boolean), view);
    if (secrets.includes(view)) assert.deepEqual(await outsideLinks(page), [], view);
  }
  await open(page, "#OpLine");
  assert.match(await shownText(page, ".neighbours"), /Next: OpEarlyACME private/);
  await open(page, "#OpEarlyACME");
  assert.equal(await fact(page, "Needs capability"), "Shader");
});

visit("`@exclude` is shown as no class", "#set:core", async (page) => {
  /** @type {{ opname: string, class: string }[]} */
  const instructions = JSON.parse(
    fs.readFileSync("registry/unified1/spirv.core.grammar.json", "utf8"),
  ).instructions;
  const excluded = instructions.find((instruction) => instruction.class === "@exclude");
  for (const view of ["#set:core", "#" + excluded?.opname]) {
    await open(page, view);
    assert.doesNotMatch(await shownText(page, "main"), /@exclude|Nothing has/);
  }
});
