//! Most entries share their declaration and their links with others, so the page holds each once.

use std::cell::RefCell;

use foldhash::HashMap;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Pool(RefCell<HashMap<Value, usize>>);

impl Pool {
    /// The value's index in `into_list`.
    pub fn index(&self, value: impl Serialize) -> usize {
        let mut indexes = self.0.borrow_mut();
        let next = indexes.len();
        *indexes.entry(json!(value)).or_insert(next)
    }

    pub fn indexes(&self, values: impl IntoIterator<Item = impl Serialize>) -> Vec<usize> {
        values.into_iter().map(|value| self.index(value)).collect()
    }

    pub fn into_list(self) -> Value {
        let mut values = Vec::from_iter(self.0.into_inner());
        values.sort_by_key(|(_, index)| *index);
        values.into_iter().map(|(value, _)| value).collect()
    }
}
