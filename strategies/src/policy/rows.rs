//! A network's rows in a policy file: for each, its name, a scale, and a byte for each weight.

use super::container::{Reader, write_text};
use crate::net::{Vector, WIDTH, Weights};

pub(super) fn write(weights: &Weights, out: &mut Vec<u8>) {
    for (name, row) in weights.iter() {
        let scale = row.0.iter().fold(0.0f32, |most, it| most.max(it.abs())) / f32::from(i8::MAX);
        write_text(out, name);
        out.extend(scale.to_le_bytes());
        out.extend(row.0.map(|weight| libm::roundf(weight / scale) as i8 as u8));
    }
}

pub(super) fn read(reader: &mut Reader) -> Option<Weights> {
    let mut weights = Weights::default();
    while !reader.is_empty() {
        let (name, scale, bytes) = (reader.text()?, reader.real()?, reader.bytes::<WIDTH>()?);
        weights.find_or_add(name, || Vector::from_fn(|unit| scale * f32::from(bytes[unit] as i8)));
    }
    Some(weights)
}
