//! Buffer views that `EXT_meshopt_compression` or `KHR_meshopt_compression` has compressed.

use gltf::json::Value;
use meshopt::encoding as codec;

/// No stream decodes to this many times its size.
const MAX_RATIO: usize = 2048;

/// Decodes a view of `length` bytes. `layout` is its extension object.
pub(super) fn decode(layout: &Value, stream: &[u8], length: u64) -> Result<Vec<u8>, String> {
    let number = |name: &str| {
        let value = layout[name].as_u64().and_then(|value| usize::try_from(value).ok());
        value.ok_or_else(|| format!("it has no {name}"))
    };
    let (count, stride) = (number("count")?, number("byteStride")?);
    let size = count.saturating_mul(stride);
    if size as u64 != length || size / MAX_RATIO > stream.len() {
        return Err(format!("{count} elements of {stride} bytes do not match its length"));
    }
    let mode = layout["mode"].as_str().unwrap_or_default();
    let filter = layout["filter"].as_str().unwrap_or("NONE");
    let narrow = |indices: Vec<u32>| -> Vec<u8> {
        indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect()
    };
    // The decoder aborts on a layout that the format forbids, so none may reach it.
    let decoded = match (mode, filter, stride) {
        ("TRIANGLES", "NONE", 2 | 4) if count % 3 == 0 => {
            codec::decode_index_buffer(stream, count).map(narrow)
        }
        ("INDICES", "NONE", 2 | 4) => codec::decode_index_sequence(stream, count).map(narrow),
        ("ATTRIBUTES", "NONE" | "EXPONENTIAL", 4..=256) | ("ATTRIBUTES", "QUATERNION", 8)
            if stride % 4 == 0 =>
        {
            attributes(stream, count, stride / 4).map(|words| unfilter(words, filter))
        }
        // The other filters are for normals and colours, which are never read.
        _ => {
            return Err(format!(
                "geometry cannot have mode {mode:?}, filter {filter:?} and {count} elements of {stride} bytes"
            ));
        }
    };
    decoded.map_err(|_| "its stream is damaged".into())
}

/// The crate takes the stride from the type of an element.
fn attributes(stream: &[u8], count: usize, words: usize) -> meshopt::Result<Vec<u32>> {
    #[derive(Clone)]
    #[repr(transparent)]
    struct Element<const WORDS: usize>([u32; WORDS]);

    impl<const WORDS: usize> Default for Element<WORDS> {
        fn default() -> Self {
            Self([0; WORDS])
        }
    }

    fn decode<const WORDS: usize>(stream: &[u8], count: usize) -> meshopt::Result<Vec<u32>> {
        let elements = codec::decode_vertex_buffer::<Element<WORDS>>(stream, count)?;
        Ok(elements.into_iter().flat_map(|element| element.0).collect())
    }

    macro_rules! decoders {
        ($($words:literal)*) => { [$(decode::<$words>),*] };
    }
    let decoders = decoders!(
        1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
        33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
    );
    decoders[words - 1](stream, count)
}

fn unfilter(mut words: Vec<u32>, filter: &str) -> Vec<u8> {
    if filter == "QUATERNION" {
        let halves = words.iter().flat_map(|&word| [word as i16, (word >> 16) as i16]);
        let mut halves: Vec<i16> = halves.collect();
        codec::decode_filter_quat(halves.as_chunks_mut().0);
        return halves.into_iter().flat_map(i16::to_le_bytes).collect();
    }
    if filter == "EXPONENTIAL" {
        codec::decode_filter_exp::<1>(words.as_chunks_mut().0);
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
