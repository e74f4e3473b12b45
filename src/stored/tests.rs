use std::sync::Arc;

use super::{Reader, Stored, Writer, stored};
use crate::{Result, Workers};

struct Earlier {
    retired: Arc<String>,
    name: Arc<String>,
    points: Vec<u32>,
    last: bool,
}
stored! { struct Earlier { 1 retired, 2 name, 3 points, 4 last } }

#[derive(Debug, PartialEq)]
struct Later {
    renamed: Vec<u32>,
    added: u8,
    name: Arc<String>,
}
stored! { struct Later { 2 name, 3 renamed, 5 added = 7 } }

fn reread<T: Stored>(value: &impl Stored) -> Result<T> {
    let mut payload = crate::bytes::Writer::bare();
    Writer::write_all(value, &mut payload);
    Reader::read_all(&payload.into_bytes(), 2, &Workers::none())
}

#[test]
fn a_record_is_read_after_fields_were_added_renamed_and_removed() {
    let name = Arc::new("first mentioned by a field that is gone".to_owned());
    let points: Vec<u32> = (0..5000).collect();
    let earlier =
        Earlier { retired: name.clone(), name: name.clone(), points: points.clone(), last: true };
    assert_eq!(reread(&(earlier, 9_u8)), Ok((Later { renamed: points, added: 7, name }, 9_u8)));
}

#[test]
fn a_missing_field_with_no_default_is_named() {
    let later = Later { renamed: Vec::new(), added: 1, name: Arc::default() };
    let error = reread::<Earlier>(&later).err().unwrap();
    assert_eq!(error.to_string(), "a record of Earlier lacks field 1");
}

#[test]
fn values_are_shared_after_reading_exactly_if_they_were_before() {
    let (one, other) = (Arc::new(1_u32), Arc::new(1_u32));
    let [first, second, third]: [Arc<u32>; 3] = reread(&[one.clone(), other, one.clone()]).unwrap();
    assert!(Arc::ptr_eq(&first, &third) && !Arc::ptr_eq(&first, &second));
    assert!(reread::<(Arc<u32>, Arc<i32>)>(&(one.clone(), one)).is_err());
}

#[test]
fn a_false_count_is_refused_without_an_allocation_of_that_size() {
    assert!(reread::<Vec<[u64; 32]>>(&(usize::MAX >> 2, 0_u8)).is_err());
}
