//! Filling a struct from a row. Each field's type says how its cell is read.

use std::fmt::Display;

use serde::de::value::MapDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};

use super::rows::{Row, flag};
use crate::Error;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Placed(#[from] Error),
    #[error("missing field `{0}`")]
    Missing(&'static str),
    #[error("{0}")]
    Other(String),
}

impl Fault {
    pub(super) fn in_row(self, row: &Row) -> Error {
        match self {
            Fault::Placed(error) => error,
            Fault::Missing(name) => row.missing(name),
            Fault::Other(cause) => row.fault(format!("{cause}; put back what yomi wrote there")),
        }
    }
}

impl de::Error for Fault {
    fn custom<T: Display>(cause: T) -> Fault {
        Fault::Other(cause.to_string())
    }

    fn missing_field(name: &'static str) -> Fault {
        Fault::Missing(name)
    }
}

pub(super) struct RowDeserializer<'r>(pub(super) &'r Row<'r>);

impl<'de> Deserializer<'de> for RowDeserializer<'_> {
    type Error = Fault;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let row = self.0;
        let present = fields.iter().copied().filter(|name| row.has(name));
        visitor.visit_map(MapDeserializer::new(present.map(|name| (name, Cell { row, name }))))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(de::Error::custom("a row can only be read into a struct"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Cell<'r> {
    row: &'r Row<'r>,
    name: &'static str,
}

impl<'de> IntoDeserializer<'de, Fault> for Cell<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! as_u64 {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.deserialize_u64(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Cell<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(&self.row.text(self.name)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let flag = flag(&self.row.text(self.name)?);
        visitor
            .visit_bool(flag.ok_or_else(|| self.row.cell_fault(self.name, "is not true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_f64(self.row.number(self.name)?.value)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u64(self.row.count(self.name)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.row.text(self.name)?.is_empty() {
            true => visitor.visit_none(),
            false => visitor.visit_some(self),
        }
    }

    as_u64!(deserialize_u8 deserialize_u16 deserialize_u32);

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 char str string bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map struct enum identifier ignored_any
    }
}
