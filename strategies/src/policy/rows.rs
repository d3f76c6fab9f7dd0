//! A network's rows in a policy file: for each, its name, a scale, and a byte for each weight.

use crate::nn::{MAX_REAL, Packed, Reader, WIDTH, Weights, write_text};

/// The least that a row takes in a file.
const LEAST_BYTES: usize = WIDTH + 4;
/// Names are numbered in 32 bits, and a short file could spell out long ones.
const MAX_NAME_BYTES: usize = 1 << 30;
/// The greatest scale, at which a weight that is read can still be written to a checkpoint and read
/// again.
const MAX_SCALE: f32 = MAX_REAL / 1024.0;
/// A row of a smaller scale than this is *faint*: its largest weight is a sixth of a usual row's.
const FAINT: f32 = 1.0 / 8192.0;

pub(super) fn write(weights: &Weights, keeps_faint: bool, out: &mut Vec<u8>) {
    let mut rows: Vec<_> = weights.iter().collect();
    rows.sort_unstable_by_key(|&(name, _)| name);
    let mut previous = "";
    for (name, row) in rows {
        let step = row.0.iter().fold(0.0f32, |most, it| most.max(it.abs())) / f32::from(i8::MAX);
        let short = step.to_bits().div_ceil(1 << 16) as u16;
        if scale(short) < FAINT && !keeps_faint {
            continue;
        }
        let alike = name.bytes().zip(previous.bytes()).take_while(|(own, other)| own == other);
        let kept = name.floor_char_boundary(alike.count().min(u8::MAX.into()));
        out.push(kept as u8);
        write_text(out, &name[kept..]);
        previous = name;
        out.extend(short.to_le_bytes());
        out.extend(row.0.map(|weight| libm::roundf(weight / scale(short)) as i8 as u8));
    }
}

pub(super) fn read(reader: &mut Reader) -> Option<Weights<Packed>> {
    let mut weights = Weights::with_capacity(reader.0.len() / LEAST_BYTES);
    let mut name = String::new();
    while !reader.is_empty() {
        let [kept] = reader.bytes()?;
        name.truncate(name.get(..kept.into())?.len());
        name.push_str(reader.text()?);
        let scale =
            Some(scale(u16::from_le_bytes(reader.bytes()?))).filter(|it| it.abs() < MAX_SCALE)?;
        let steps = reader.bytes::<WIDTH>().filter(|_| weights.name_bytes() < MAX_NAME_BYTES)?;
        weights.find_or_add(&name, || Packed { scale, steps: steps.map(u8::cast_signed) });
    }
    Some(weights)
}

/// Reads a scale from the upper half of a float.
fn scale(short: u16) -> f32 {
    f32::from_bits(u32::from(short) << 16)
}
