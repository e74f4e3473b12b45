//! Parsers for the values of options.

use wayfold::Vec3;
use wayfold::navmesh::TileRange;

/// The largest size or coordinate that the library accepts.
pub const LARGEST: f32 = 1e9;

fn number(text: &str) -> Result<f32, String> {
    match text.trim().parse::<f32>() {
        Ok(value) if value.abs() <= LARGEST => Ok(value),
        Ok(_) => Err(format!("`{text}` must be finite and within ±{LARGEST}")),
        Err(_) => Err(format!("`{text}` is not a number")),
    }
}

pub fn positive(text: &str) -> Result<f32, String> {
    let value = number(text)?;
    if value > 0.0 { Ok(value) } else { Err("it must be above 0".into()) }
}

pub fn not_negative(text: &str) -> Result<f32, String> {
    let value = number(text)?;
    if value >= 0.0 { Ok(value) } else { Err("it must not be negative".into()) }
}

/// `X,Y,Z`.
pub fn point(text: &str) -> Result<Vec3, String> {
    list(text, number).map(Vec3::from_array)
}

/// `X,Y`: a column and a row.
pub fn cell(text: &str) -> Result<[i64; 2], String> {
    list(text, |word| word.trim().parse().map_err(|_| format!("`{word}` is not a whole number")))
}

/// `MINX,MINZ,MAXX,MAXZ`.
pub fn tile_range(text: &str) -> Result<TileRange, String> {
    let [min_x, min_z, max_x, max_z] = list(text, |word| {
        word.trim().parse().map_err(|_| format!("`{word}` is not a whole number of 32 bits"))
    })?;
    TileRange::new([min_x, min_z], [max_x, max_z]).map_err(|error| error.to_string())
}

fn list<T, const COUNT: usize>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<[T; COUNT], String> {
    let values = text.split(',').map(parse).collect::<Result<Vec<T>, _>>()?;
    let found = values.len();
    values
        .try_into()
        .map_err(|_| format!("expected {COUNT} numbers between commas, but found {found}"))
}
