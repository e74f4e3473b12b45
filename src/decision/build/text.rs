//! Values and objects as JSON text, which nests without recursion.

use std::collections::BTreeMap;

use glam::Vec3;

/// A fixed value, or from a string, a formula.
#[derive(Clone, Debug)]
pub struct Term(pub(super) String);

impl From<&str> for Term {
    fn from(formula: &str) -> Self {
        Self(serde_json::Value::from(formula).to_string())
    }
}

impl From<String> for Term {
    fn from(formula: String) -> Self {
        formula.as_str().into()
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        Self(truth.to_string())
    }
}

impl From<f32> for Term {
    fn from(number: f32) -> Self {
        // As text, what is not finite gets an error with its path.
        if number.is_finite() { Self(number.to_string()) } else { number.to_string().into() }
    }
}

impl From<i32> for Term {
    fn from(number: i32) -> Self {
        Self(number.to_string())
    }
}

impl From<Vec3> for Term {
    fn from(point: Vec3) -> Self {
        list(point.to_array().map(Self::from))
    }
}

pub(super) fn list(items: impl IntoIterator<Item = Term>) -> Term {
    Term(format!("[{}]", items.into_iter().map(|item| item.0).collect::<Vec<_>>().join(", ")))
}

/// The members of an object. A key that is given again takes the new value.
#[derive(Clone, Debug, Default)]
pub(super) struct Members(BTreeMap<String, Member>);

#[derive(Clone, Debug)]
enum Member {
    One(Term),
    Many(Vec<Term>),
    Map(Vec<(String, Term)>),
}

fn object(members: impl Iterator<Item = (impl AsRef<str>, Term)>) -> Term {
    let members =
        members.map(|(key, value)| format!("{}: {}", Term::from(key.as_ref()).0, value.0));
    Term(format!("{{ {} }}", members.collect::<Vec<_>>().join(", ")))
}

impl Members {
    pub fn with(mut self, key: &str, value: impl Into<Term>) -> Self {
        self.0.insert(key.to_owned(), Member::One(value.into()));
        self
    }

    pub fn adding(mut self, key: &str, item: Term) -> Self {
        match self.0.get_mut(key) {
            Some(Member::Many(items)) => items.push(item),
            _ => drop(self.0.insert(key.to_owned(), Member::Many(vec![item]))),
        }
        self
    }

    pub fn mapping(mut self, key: &str, name: &str, value: Term) -> Self {
        let member = (name.to_owned(), value);
        match self.0.get_mut(key) {
            Some(Member::Map(members)) => members.push(member),
            _ => drop(self.0.insert(key.to_owned(), Member::Map(vec![member]))),
        }
        self
    }

    pub fn term(&self) -> Term {
        object(self.0.iter().map(|(key, member)| match member {
            Member::One(value) => (key, value.clone()),
            Member::Many(items) => (key, list(items.iter().cloned())),
            Member::Map(members) => (key, object(members.iter().cloned())),
        }))
    }
}
