//! Reads samples as their types would, and notes which fields and variants the types declare and
//! the samples hold.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use serde::de::{
    DeserializeOwned, Deserializer, IntoDeserializer, Visitor,
    value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer},
};
use serde_json::{Error, Value};

/// A struct or an enum, with its fields or variants. Its name alone may not be unique.
type Shape = (&'static str, &'static [&'static str]);

#[derive(Default)]
pub struct Census(RefCell<BTreeMap<Shape, BTreeSet<String>>>);

impl Census {
    pub fn read<T: DeserializeOwned>(&self, sample: &Value) {
        if let Err(error) = T::deserialize(Reader {
            value: sample,
            census: self,
        }) {
            panic!("{sample} no longer reads: {error}");
        }
    }

    /// Whatever is declared and in no sample, or in a sample and not declared.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for ((name, declared), held) in self.0.borrow().iter() {
            for member in declared.iter().filter(|&&member| !held.contains(member)) {
                gaps.push(format!("{name}::{member} is in no frozen sample"));
            }
            for member in held
                .iter()
                .filter(|member| !declared.contains(&member.as_str()))
            {
                gaps.push(format!(
                    "{name}::{member} is in a frozen sample, and would be lost"
                ));
            }
        }
        gaps
    }

    fn note(&self, shape: Shape, value: &Value) {
        let mut shapes = self.0.borrow_mut();
        let held = shapes.entry(shape).or_default();
        match value {
            Value::Object(members) => held.extend(members.keys().cloned()),
            Value::String(variant) => held.extend([variant.clone()]),
            _ => {}
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: &'a Value,
    census: &'a Census,
}

impl<'a> Reader<'a> {
    fn members(self) -> MapDeserializer<'a, impl Iterator<Item = (&'a str, Self)>, Error> {
        let members = self.value.as_object().into_iter().flatten();
        MapDeserializer::new(
            members.map(move |(key, value)| (key.as_str(), Self { value, ..self })),
        )
    }
}

impl<'a> IntoDeserializer<'a, Error> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// serde reads a struct variant as a plain map, so its fields need an access of our own.
struct Variant<'a> {
    name: &'static str,
    content: Reader<'a>,
}

impl<'a> serde::de::EnumAccess<'a> for Variant<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: serde::de::DeserializeSeed<'a>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self), Error> {
        let name: serde::de::value::StrDeserializer<'_, Error> = self.name.into_deserializer();
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'a> serde::de::VariantAccess<'a> for Variant<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        serde::Deserialize::deserialize(self.content)
    }

    fn newtype_variant_seed<S: serde::de::DeserializeSeed<'a>>(
        self,
        seed: S,
    ) -> Result<S::Value, Error> {
        seed.deserialize(self.content)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _length: usize, visitor: V) -> Result<V::Value, Error> {
        self.content.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.content.deserialize_struct(self.name, fields, visitor)
    }
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Array(items) => {
                SeqDeserializer::new(items.iter().map(|value| Self { value, ..self }))
                    .deserialize_any(visitor)
            }
            Value::Object(_) => self.members().deserialize_any(visitor),
            plain => plain.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.census.note((name, fields), self.value);
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.census.note((name, variants), self.value);
        if self.value.is_string() {
            return self.value.deserialize_enum(name, variants, visitor);
        }
        match variants
            .iter()
            .find_map(|&name| Some((name, self.value.get(name)?)))
        {
            Some((name, value)) => visitor.visit_enum(Variant {
                name,
                content: Self { value, ..self },
            }),
            None => visitor.visit_enum(MapAccessDeserializer::new(self.members())),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
