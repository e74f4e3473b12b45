//! A value of the file with its path, and objects that have been checked against the grammar.

use std::fmt::Display;

use glam::Vec3;

use super::grammar::{Field, ROLES, Shape};
use super::json::{Data, Json, Member, Place, quoted};
use super::{formulas, spelling};
use crate::decision::formula::Formula;
use crate::decision::program::{KeySlot, LONGEST_NAME};
use crate::decision::{Value, ValueType};
use crate::error::{Error, ErrorKind, LARGEST_VALUE, Result};

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub json: &'a Json,
    /// Such as `root.selector[1].wait`.
    path: String,
}

impl<'a> Cursor<'a> {
    pub fn top(json: &'a Json) -> Self {
        Self { json, path: String::new() }
    }

    fn error(&self, kind: ErrorKind, place: Place, cause: impl Display) -> Error {
        match self.path.is_empty() {
            true => place.error(kind, cause),
            false => place.error(kind, format_args!("{cause} (at {})", self.path)),
        }
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        self.error(ErrorKind::InvalidData, self.json.place, cause)
    }

    /// A fault in one of its keys.
    pub fn key_fault(&self, member: &Member, cause: impl Display) -> Error {
        self.error(ErrorKind::InvalidData, member.place, cause)
    }

    pub fn past_limit(&self, cause: impl Display) -> Error {
        self.error(ErrorKind::LimitExceeded, self.json.place, cause)
    }

    pub fn expected(&self, what: impl Display) -> Error {
        self.fault(format_args!("expected {what}, but found {}", self.json.value.describe()))
    }

    pub fn members(&self) -> Result<&'a [Member]> {
        match &self.json.value {
            Data::Object(members) => Ok(members),
            _ => Err(self.expected("an object in { }")),
        }
    }

    pub fn enter(&self, member: &'a Member) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let key = &member.key[..member.key.floor_char_boundary(LONGEST_NAME)];
        Self { json: &member.value, path: format!("{}{dot}{key}", self.path) }
    }

    pub fn find(&self, key: &str) -> Option<Self> {
        self.json.member(key).map(|member| self.enter(member))
    }

    pub fn items(&self) -> Result<impl ExactSizeIterator<Item = Self> + use<'a>> {
        let Data::List(items) = &self.json.value else {
            return Err(self.expected("a list in [ ]"));
        };
        let path = self.path.clone();
        let item = move |(index, json)| Self { json, path: format!("{path}[{index}]") };
        Ok(items.iter().enumerate().map(item))
    }

    pub fn text(&self) -> Result<&'a str> {
        match &self.json.value {
            Data::Text(text) => Ok(text),
            _ => Err(self.expected("a text in quotes")),
        }
    }

    pub fn name(&self) -> Result<&'a str> {
        let name = self.text()?;
        if !(1..=LONGEST_NAME).contains(&name.len()) || name.contains(char::is_control) {
            return Err(self.expected(format_args!("a name of 1 to {LONGEST_NAME} bytes")));
        }
        Ok(name)
    }

    /// The index of its text among `names`.
    pub fn one_of<'n>(
        &self,
        noun: &str,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Result<usize> {
        let word = self.text()?;
        let index = names.clone().position(|name| name == word);
        index.ok_or_else(|| self.fault(spelling::unknown(noun, word, names)))
    }

    pub fn number(&self, least: f32, most: f32) -> Result<f32> {
        match self.json.value {
            Data::Number(number) if (least..=most).contains(&(number as f32)) => Ok(number as f32),
            _ => Err(self.expected(format_args!("a number from {least} to {most}"))),
        }
    }

    pub fn point(&self) -> Result<Vec3> {
        if !matches!(&self.json.value, Data::List(items) if items.len() == 3) {
            return Err(self.expected("a point as [x, y, z]"));
        }
        let coordinates = self.items()?.map(|item| item.number(-LARGEST_VALUE, LARGEST_VALUE));
        Ok(Vec3::from_slice(&coordinates.collect::<Result<Vec<f32>>>()?))
    }

    /// A bool, a number or a point that is written as JSON.
    pub fn fixed_value(&self) -> Result<Option<Value>> {
        Ok(match self.json.value {
            Data::Bool(truth) => Some(truth.into()),
            Data::Number(_) => Some(self.number(-LARGEST_VALUE, LARGEST_VALUE)?.into()),
            Data::List(_) => Some(self.point()?.into()),
            _ => None,
        })
    }

    pub fn formula(&self, types: &[ValueType], keys: &[KeySlot]) -> Result<Formula> {
        let wanted = || types.iter().map(|own| own.with_article()).collect::<Vec<_>>().join(" or ");
        let is_wanted = |formula: &Formula| types.contains(&formula.value_type());
        let Data::Text(text) = &self.json.value else {
            let is_list = matches!(self.json.value, Data::List(_));
            let fits = !is_list || types.contains(&ValueType::Point);
            let value = if fits { self.fixed_value()? } else { None };
            let formula = value.map(Formula::Constant).filter(is_wanted);
            return formula.ok_or_else(|| self.expected(wanted()));
        };
        let formula = formulas::parse(text, keys).map_err(|cause| {
            let is_word = types == [ValueType::Text] && !text.contains(['\'', '(']);
            let advice = if is_word { "; a fixed text goes in single quotes" } else { "" };
            self.fault(format_args!("in the formula {}: {cause}{advice}", quoted(text)))
        })?;
        if !is_wanted(&formula) {
            let (text, found) = (quoted(text), formula.value_type().with_article());
            return Err(self.fault(format_args!("expected {}, but {text} is {found}", wanted())));
        }
        Ok(formula)
    }

    /// Checks that it has the required fields and no others, and that those which need no
    /// blackboard have values of their shape. `noun` is what it is called in messages.
    pub fn object(&self, noun: &str, tables: &[&'static [Field]]) -> Result<Object<'a>> {
        let fields: Vec<&Field> = tables.iter().copied().flatten().collect();
        for member in self.members()? {
            let key = &*member.key;
            let Some(field) = fields.iter().find(|field| field.name == key) else {
                let role = ROLES.iter().find(|role| role.fields.iter().any(|own| own.name == key));
                let cause = match role {
                    Some(role) => format!("\"{key}\" is for a {}, not for this {noun}", role.name),
                    None => spelling::unknown("key", key, fields.iter().map(|field| field.name)),
                };
                return Err(self.key_fault(member, cause));
            };
            self.enter(member).check(field.shape)?;
        }
        match fields.iter().find(|field| field.is_required && self.find(field.name).is_none()) {
            Some(field) => Err(self.fault(format_args!("this {noun} needs \"{}\"", field.name))),
            None => Ok(Object { cursor: self.clone(), fields }),
        }
    }

    fn check(&self, shape: Shape) -> Result<()> {
        match (shape, &self.json.value) {
            (Shape::Flag, Data::Bool(_)) => Ok(()),
            (Shape::Flag, _) => Err(self.expected("true or false")),
            (Shape::Text, _) => self.text().map(drop),
            (Shape::Name | Shape::Reference(_), _) => self.name().map(drop),
            (Shape::Choice(names), _) => self.one_of("value", names.iter().copied()).map(drop),
            (Shape::Range(least, most), _) => self.number(least, most).map(drop),
            (Shape::Whole(least, most), &Data::Number(number))
                if (least..=most).contains(&(number as u32))
                    && f64::from(number as u32) == number =>
            {
                Ok(())
            }
            (Shape::Whole(least, most), _) => {
                Err(self.expected(format_args!("a whole number from {least} to {most}")))
            }
            (Shape::Nodes(_), Data::List(items)) if items.is_empty() => {
                Err(self.fault("this list needs at least one node"))
            }
            (Shape::Nodes(_) | Shape::List(_) | Shape::Names, _) => self.items().map(drop),
            (Shape::Assignments | Shape::NamedNodes | Shape::Blackboard, _) => {
                self.members().map(drop)
            }
            (Shape::Values, _) => self.items().map(drop),
            (Shape::Formula(_) | Shape::Amount | Shape::Node, _) => Ok(()),
        }
    }
}

/// An object that [`Cursor::object`] has checked.
#[derive(Clone)]
pub(super) struct Object<'a> {
    pub cursor: Cursor<'a>,
    fields: Vec<&'static Field>,
}

impl<'a> Object<'a> {
    /// It stands in for one that has been refused, and has no fields.
    pub fn blank(cursor: &Cursor<'a>) -> Self {
        Self { cursor: cursor.clone(), fields: Vec::new() }
    }

    /// The fields that it may have.
    pub fn field_names(&self) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.name)
    }

    /// A field that is there, with its shape.
    pub fn field(&self, name: &str) -> Option<(Cursor<'a>, Shape)> {
        let field = self.fields.iter().find(|field| field.name == name)?;
        Some((self.cursor.find(name)?, field.shape))
    }

    fn data(&self, name: &str) -> Option<&'a Data> {
        self.cursor.find(name).map(|cursor| &cursor.json.value)
    }

    pub fn flag(&self, name: &str) -> bool {
        matches!(self.data(name), Some(Data::Bool(true)))
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.cursor.find(name)?.text().ok()
    }

    pub fn number(&self, name: &str) -> Option<f32> {
        self.cursor.find(name)?.number(0.0, LARGEST_VALUE).ok()
    }

    /// The items of a list, or none if it is not there.
    pub fn items(&self, name: &str) -> impl Iterator<Item = Cursor<'a>> + use<'a> {
        self.cursor.find(name).and_then(|list| list.items().ok()).into_iter().flatten()
    }

    /// The objects of a [`Shape::List`].
    pub fn objects(&self, name: &str, noun: &str) -> Result<Vec<Self>> {
        let Some((_, Shape::List(fields))) = self.field(name) else { return Ok(Vec::new()) };
        self.items(name).map(|item| item.object(noun, &[fields])).collect()
    }
}
