//! Filling a struct from a row. Each field's type says how its cell is read.

use std::fmt::Display;

use serde::de::value::MapDeserializer;
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};

use super::Row;
use super::rows::flag;
use crate::base::Error;

#[derive(Debug, thiserror::Error)]
pub(super) enum CellError {
    #[error(transparent)]
    Placed(#[from] Error),
    #[error("missing field `{0}`")]
    Missing(&'static str),
    #[error("{0}")]
    Other(String),
}

impl CellError {
    pub(super) fn in_row(self, row: &Row) -> Error {
        match self {
            CellError::Placed(error) => error,
            CellError::Missing(name) => row.missing(name),
            CellError::Other(cause) => {
                row.fault(format!("{cause}; put back what yomi wrote there"))
            }
        }
    }
}

impl de::Error for CellError {
    fn custom<T: Display>(cause: T) -> CellError {
        CellError::Other(cause.to_string())
    }

    fn missing_field(name: &'static str) -> CellError {
        CellError::Missing(name)
    }
}

pub(super) struct RowDeserializer<'r>(pub(super) &'r Row<'r>);

impl<'de> Deserializer<'de> for RowDeserializer<'_> {
    type Error = CellError;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, CellError> {
        let row = self.0;
        let present = fields.iter().copied().filter(|name| row.has(name));
        visitor.visit_map(MapDeserializer::new(
            present.map(|name| (name, CellDeserializer { row, name })),
        ))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, CellError> {
        Err(de::Error::custom("a row can only be read into a struct"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct CellDeserializer<'r> {
    row: &'r Row<'r>,
    name: &'static str,
}

impl<'de> IntoDeserializer<'de, CellError> for CellDeserializer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! as_u64 {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, CellError> {
            self.deserialize_u64(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for CellDeserializer<'_> {
    type Error = CellError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, CellError> {
        visitor.visit_str(&self.row.text(self.name)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, CellError> {
        let flag = flag(&self.row.text(self.name)?);
        visitor
            .visit_bool(flag.ok_or_else(|| self.row.cell_fault(self.name, "is not true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, CellError> {
        visitor.visit_f64(self.row.number(self.name)?.value)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, CellError> {
        visitor.visit_u64(self.row.count(self.name)?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, CellError> {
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
