//! The mistakes, and where each fits.

use serde_json::{Value, json};

use crate::support::*;

/// An entry that a mistake may be planted in.
pub struct Site<'a> {
    pub file: &'a str,
    /// `None` for an instruction.
    pub kind: Option<&'a Value>,
    pub entries: &'a [Value],
    pub index: usize,
}

impl Site<'_> {
    fn has(&self, key: &str) -> bool {
        !items(&self.entries[self.index][key]).is_empty()
    }

    fn is_core(&self) -> bool {
        self.file == CORE
    }

    fn is(&self, category: &str) -> bool {
        self.kind.is_some_and(|kind| kind["category"] == category)
    }

    pub fn is_capability(&self) -> bool {
        self.kind.is_some_and(|kind| kind["kind"] == "Capability")
    }

    /// Nothing refers to it, so its name or number can go without a second, real fault.
    fn is_leaf(&self) -> bool {
        !self.is_capability() && !self.is("BitEnum")
    }

    fn has_next(&self) -> bool {
        self.index + 1 < self.entries.len()
    }

    fn operand_count(&self) -> usize {
        items(&self.entries[self.index]["operands"]).len()
    }
}

/// The rule, where the mistake fits, and the edit of the list, given the entry's index.
pub type Mistake = (&'static str, fn(&Site) -> bool, fn(&mut Vec<Value>, usize));

/// Stands for a second `version` key, which a JSON value cannot hold.
pub const REPEATED_KEY: &str = "version (again)";

fn set(entry: &mut Value, key: usize, value: impl Into<Value>) {
    let key = keys(entry)[key];
    entry[key] = value.into();
}

fn get(entry: &Value, key: usize) -> Value {
    entry[keys(entry)[key]].clone()
}

pub fn rename_key(entry: &mut Value, old: &str, new: &str) {
    entry[new] = unset(entry, old);
}

fn copy_as(entries: &mut Vec<Value>, index: usize, name: &str) {
    entries.insert(index + 1, entries[index].clone());
    unset(&mut entries[index + 1], "aliases");
    set(&mut entries[index + 1], 0, name);
}

#[rustfmt::skip]
pub const MISTAKES: &[Mistake] = &[
    ("order", |s| s.has_next(), |l, i| l.swap(i, i + 1)),
    ("order", |s| s.has_next(), |l, i| { let moved = l.pop().unwrap(); l.insert(i, moved) }),
    ("duplicate-entry", |_| true, |l, i| l.insert(i, l[i].clone())),
    ("duplicate-name", |_| true, |l, i| { l.insert(i, l[i].clone()); l[i]["provisional"] = false.into() }),
    ("duplicate-name", |s| s.is_leaf() && s.index > 0, |l, i| { let taken = get(&l[0], 0); set(&mut l[i], 0, taken) }),
    ("duplicate-opcode", |s| s.kind.is_none() && s.index > 2 && s.has_next(), |l, i| l[i]["opcode"] = get(&l[0], 1)),
    ("duplicate-value", |s| s.is("ValueEnum") && s.index > 2 && s.has_next(), |l, i| l[i]["value"] = get(&l[0], 1)),
    ("old-style-alias", |_| true, |l, i| copy_as(l, i, "OpPlanted")),
    ("alias-clash", |s| s.index > 0, |l, i| l[i]["aliases"] = json!([name(&l[0])])),
    ("alias-clash", |_| true, |l, i| l[i]["aliases"] = json!(["OpPlanted", "OpPlanted"])),
    ("unknown-key", |s| s.has("capabilities"), |l, i| rename_key(&mut l[i], "capabilities", "capabilites")),
    ("unknown-key", |s| s.has("extensions"), |l, i| rename_key(&mut l[i], "extensions", "extension")),
    ("unknown-key", |s| s.kind.is_none(), |l, i| rename_key(&mut l[i], "opname", "name")),
    ("unknown-key", |s| s.is_capability(), |l, i| rename_key(&mut l[i], "enumerant", "Enumerant")),
    ("unknown-key", |s| s.has("operands"), |l, i| rename_key(&mut l[i]["operands"][0], "kind", "type")),
    ("unknown-key", |_| true, |l, i| l[i]["remark"] = "x".into()),
    ("missing-key", |s| s.kind.is_some(), |l, i| drop(unset(&mut l[i], "value"))),
    ("missing-key", |s| s.kind.is_none(), |l, i| drop(unset(&mut l[i], "opname"))),
    ("missing-key", |s| s.is_capability(), |l, i| drop(unset(&mut l[i], "enumerant"))),
    ("missing-key", |s| s.is_core() && s.kind.is_none(), |l, i| drop(unset(&mut l[i], "class"))),
    ("missing-key", |s| s.is_core() && !s.is("BitEnum"), |l, i| drop(unset(&mut l[i], "version"))),
    ("duplicate-key", |s| s.is_core() && !s.is("BitEnum"), |l, i| l[i][REPEATED_KEY] = "1.0".into()),
    ("duplicate-item", |s| s.has("extensions"), |l, i| { let again = l[i]["extensions"][0].clone(); list(&mut l[i]["extensions"]).push(again) }),
    ("wrong-type", |s| s.kind.is_none(), |l, i| l[i]["opcode"] = number(&l[i]).to_string().into()),
    ("wrong-type", |s| s.is("BitEnum") && s.entries.len() > 1, |l, i| l[i]["value"] = number(&l[i]).into()),
    ("wrong-type", |s| s.has("capabilities"), |l, i| l[i]["capabilities"] = "Shader".into()),
    ("wrong-type", |s| s.is_core(), |l, i| l[i]["version"] = 1.5.into()),
    ("wrong-type", |s| s.has("operands"), |l, i| l[i]["operands"][0] = "IdRef".into()),
    ("unknown-quantifier", |s| s.has("operands"), |l, i| l[i]["operands"][0]["quantifier"] = "+".into()),
    ("stray-quote", |s| s.has("operands"), |l, i| l[i]["operands"][0]["name"] = "'x".into()),
    ("opcode-range", |s| s.kind.is_none(), |l, i| l[i]["opcode"] = 70000.into()),
    ("value-range", |s| s.is("ValueEnum"), |l, i| l[i]["value"] = (1u64 << 32).into()),
    ("value-range", |s| s.is("ValueEnum"), |l, i| l[i]["value"] = i32::MAX.into()),
    ("value-range", |s| s.kind.is_none(), |l, i| l[i]["opcode"] = (-1).into()),
    ("mask-bits", |s| s.is("BitEnum") && s.index > 2 && s.entries.iter().all(|e| number(e) >> 30 == 0), |l, i| l[i]["value"] = "0x60000000".into()),
    ("unreserved-number", |s| s.is_core() && !s.is("BitEnum"), |l, i| set(&mut l[i], 1, 50000)),
    ("unreserved-number", |s| s.kind.is_some_and(|kind| kind["kind"] == "FunctionControl"), |l, i| l[i]["value"] = "0x40000000".into()),
    ("unknown-kind", |s| s.has("operands"), |l, i| l[i]["operands"][0]["kind"] = "IdReff".into()),
    ("unknown-kind", |s| s.has("parameters"), |l, i| l[i]["parameters"][0]["kind"] = "Nothing".into()),
    ("unknown-capability", |_| true, |l, i| list(&mut l[i]["capabilities"]).push("Shadr".into())),
    ("unknown-class", |s| s.is_core() && s.kind.is_none(), |l, i| l[i]["class"] = "Memroy".into()),
    ("capability-alias", |s| !s.is_capability(), |l, i| list(&mut l[i]["capabilities"]).push("DotProductKHR".into())),
    ("extension-as-capability", |_| true, |l, i| list(&mut l[i]["capabilities"]).push("SPV_KHR_ray_query".into())),
    ("capability-cycle", |s| s.is_capability() && s.entries[s.index]["capabilities"] == json!(["Shader"]), |l, i| { let implier = get(&l[i], 0); list(&mut l[1]["capabilities"]).push(implier) }),
    ("result-position", |s| s.is_core() && s.entries[s.index]["operands"][0]["kind"] == "IdResultType", |l, i| list(&mut l[i]["operands"]).swap(0, 1)),
    ("required-after-optional", |s| s.operand_count() > 3 && s.entries[s.index]["operands"][3]["quantifier"].is_null(), |l, i| l[i]["operands"][2]["quantifier"] = "?".into()),
    ("variadic-not-last", |s| s.operand_count() > 3, |l, i| l[i]["operands"][2]["quantifier"] = "*".into()),
    ("non-semantic-operand", |s| s.file.contains("nonsemantic") && s.has("operands"), |l, i| l[i]["operands"][0]["kind"] = "LiteralInteger".into()),
    ("malformed-version", |_| true, |l, i| l[i]["version"] = "1.x".into()),
    ("future-version", |_| true, |l, i| l[i]["version"] = "1.9".into()),
    ("version-order", |_| true, |l, i| { l[i]["version"] = "1.4".into(); l[i]["lastVersion"] = "1.2".into() }),
    ("never-enabled", |s| s.kind.is_none() && s.entries[s.index]["version"] == "None", |l, i| { unset(&mut l[i], "capabilities"); unset(&mut l[i], "extensions"); }),
    ("never-enabled", |s| s.is_capability() && s.entries[s.index]["version"] == "None", |l, i| drop(unset(&mut l[i], "extensions"))),
    ("malformed-extension", |_| true, |l, i| list(&mut l[i]["extensions"]).push("KHR_oops".into())),
    ("invalid-name", |_| true, |l, i| { let spaced = format!("{} ", name(&l[i])); set(&mut l[i], 0, spaced) }),
    ("invalid-name", |s| s.is_core() && s.is_leaf(), |l, i| set(&mut l[i], 0, "class")),
    ("name-collision", |s| s.is_core() && s.is("ValueEnum") && s.is_leaf(), |l, i| set(&mut l[i], 0, "Max")),
    ("name-collision", |s| s.is("BitEnum"), |l, i| l[i]["aliases"] = json!([format!("{}_", name(&l[i]))])),
];
