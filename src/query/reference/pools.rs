//! Most entries share their declaration and their links with others, so the page holds each once.

use std::cell::RefCell;

use foldhash::HashMap;
use serde_json::{Value, json};

use crate::query::declaration::Declaration;
use crate::query::links::Link;

#[derive(Default)]
pub struct Pools {
    pub declarations: Pool,
    pub links: Pool,
}

#[derive(Default)]
pub struct Pool {
    indexes: RefCell<HashMap<Value, usize>>,
}

impl Pools {
    pub fn declaration(&self, declaration: Declaration) -> usize {
        self.declarations.index(json!(declaration))
    }

    pub fn links(&self, links: impl IntoIterator<Item = Link>) -> Vec<usize> {
        let links = links.into_iter();
        links.map(|link| self.links.index(json!(link))).collect()
    }
}

impl Pool {
    fn index(&self, value: Value) -> usize {
        let mut indexes = self.indexes.borrow_mut();
        let next = indexes.len();
        *indexes.entry(value).or_insert(next)
    }

    pub fn into_list(self) -> Value {
        let mut values = Vec::from_iter(self.indexes.into_inner());
        values.sort_by_key(|(_, index)| *index);
        values.into_iter().map(|(value, _)| value).collect()
    }
}
