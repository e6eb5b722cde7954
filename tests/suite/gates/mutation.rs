//! Every way to change one value of a file.

use serde_json::Value;

/// Each changed text, with words that say what changed.
pub fn mutations(path: &str, text: &str) -> Vec<(String, String)> {
    let changed = if path.ends_with(".xml") {
        of_xml(text)
    } else if path.ends_with(".json") {
        of_json(text)
    } else {
        of_lines(text)
    };
    changed
        .into_iter()
        .map(|(what, text)| (format!("{path}: {what}"), text))
        .collect()
}

fn of_json(text: &str) -> Vec<(String, String)> {
    let whole: Value = serde_json::from_str(text).unwrap();
    let values = pointers(&whole, "");
    let mut found = Vec::new();
    for (pointer, value) in &values {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        // What the same key holds elsewhere is the likeliest other value to be valid.
        let peers = values.iter().filter(|(other, peer)| {
            other.ends_with(&format!("/{key}")) && peer.is_string() && peer != value
        });
        let peer = peers.map(|(_, peer)| (*peer).clone()).next();
        for other in variants(value).into_iter().chain(peer) {
            let mut changed = whole.clone();
            *changed.pointer_mut(pointer).unwrap() = other.clone();
            found.push((format!("{pointer} = {other}"), changed.to_string()));
        }
        let mut changed = whole.clone();
        match changed.pointer_mut(parent).unwrap() {
            Value::Array(items) => items.remove(key.parse().unwrap()),
            object => crate::support::unset(object, key),
        };
        found.push((format!("{pointer} deleted"), changed.to_string()));
    }
    found
}

/// Every value below this one, with its JSON pointer.
pub fn pointers<'a>(value: &'a Value, at: &str) -> Vec<(String, &'a Value)> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(index, item)| (format!("{at}/{index}"), item))
            .collect(),
        Value::Object(members) => members
            .iter()
            .map(|(key, value)| (format!("{at}/{key}"), value))
            .collect(),
        _ => Vec::new(),
    };
    let below: Vec<_> = children
        .iter()
        .flat_map(|(pointer, child)| pointers(child, pointer))
        .collect();
    [children, below].concat()
}

fn variants(value: &Value) -> Vec<Value> {
    match value {
        Value::Bool(flag) => vec![(!flag).into()],
        Value::Number(number) => [1, -1]
            .map(|step| (number.as_i64().unwrap() + step).into())
            .into(),
        Value::String(text) => words(text).into_iter().map(Value::from).collect(),
        _ => Vec::new(),
    }
}

fn words(text: &str) -> Vec<String> {
    let mut words = vec![format!("{text}X"), format!("X{text}")];
    if let Some(digit) = text.chars().last().and_then(|last| last.to_digit(10)) {
        words[1] = format!("{}{}", &text[..text.len() - 1], (digit * 2).clamp(1, 8));
    }
    words
}

fn of_xml(text: &str) -> Vec<(String, String)> {
    let document = roxmltree::Document::parse(text).unwrap();
    let mut found = Vec::new();
    let mut splice = |range: std::ops::Range<usize>, new: &str| {
        let what = format!("`{}` at {} = `{new}`", &text[range.clone()], range.start);
        found.push((
            what,
            [&text[..range.start], new, &text[range.end..]].concat(),
        ));
    };
    for element in document
        .descendants()
        .filter(|node| node.attributes().len() > 0)
    {
        splice(element.range(), "");
        for attribute in element.attributes() {
            splice(attribute.range(), "");
            for word in words(attribute.value())
                .into_iter()
                .chain([attribute.value().to_lowercase()])
            {
                splice(attribute.range_value(), &word);
            }
        }
    }
    found
}

/// Each text with something added: an item to a list, or a key that a like object has.
pub fn additions(path: &str, text: &str) -> Vec<(String, String)> {
    let Ok(whole) = serde_json::from_str::<Value>(text) else {
        return Vec::new();
    };
    let mut values = pointers(&whole, "");
    values.push((String::new(), &whole));
    let sort = |pointer: &str| pointer.replace(|c: char| c.is_ascii_digit(), "");
    let mut found = Vec::new();
    for (pointer, value) in &values {
        let like = values
            .iter()
            .filter(|(other, _)| sort(other) == sort(pointer));
        let mut extras = std::collections::BTreeMap::new();
        for (_, other) in like {
            for (key, member) in other.as_object().into_iter().flatten() {
                if value.is_object() && value.get(key).is_none() {
                    extras.insert(key.clone(), member.clone());
                }
            }
            for item in other
                .as_array()
                .into_iter()
                .flatten()
                .filter(|it| value.is_array() && !it.is_object())
            {
                extras.insert(item.to_string(), item.clone());
            }
        }
        match value {
            Value::Array(items) => {
                extras.extend(items.last().map(|it| ("a copy".into(), it.clone())))
            }
            Value::Object(_) => drop(extras.insert("novel".into(), 1.into())),
            _ => {}
        }
        for (key, extra) in extras {
            let mut changed = whole.clone();
            match changed.pointer_mut(pointer).unwrap() {
                Value::Array(items) => items.push(extra),
                object => object[&key] = extra,
            }
            found.push((
                format!("{path}: {pointer} gains {key}"),
                changed.to_string(),
            ));
        }
    }
    found
}

fn of_lines(text: &str) -> Vec<(String, String)> {
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let mut found = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        for (verb, new) in [
            ("changed", format!("X{line}")),
            ("deleted", String::new()),
            ("gains a line", format!("X\n{line}")),
        ] {
            let text = [lines[..index].concat(), new, lines[index + 1..].concat()].concat();
            found.push((format!("line {} {verb}", index + 1), text));
        }
    }
    found
}
