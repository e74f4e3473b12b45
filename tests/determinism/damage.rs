//! Bytes that are not what was written.

use wayfold::world::Snapshot;
use wayfold::{ErrorKind, Random, Workers};

use crate::exercise::{exercise, forge};

const STORED: &[u8] = include_bytes!("version-1.snapshot");

fn refusal(bytes: &[u8]) -> String {
    let error = Snapshot::from_bytes(bytes, &Workers::none()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
    error.to_string()
}

/// Makes the header fit the payload again.
fn reseal(bytes: &mut [u8]) {
    let (header, payload) = bytes.split_at_mut(24);
    header[12..20].copy_from_slice(&(payload.len() as u64).to_le_bytes());
    header[20..].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
}

#[test]
fn a_refusal_says_what_is_wrong() {
    assert!(refusal(b"WAYFOLDN and a navmesh").contains("not a Wayfold snapshot"));
    assert!(refusal(&STORED[..STORED.len() - 5]).contains("5 bytes are missing"));
    let mut newer = STORED.to_vec();
    newer[8] = 200;
    assert!(refusal(&newer).contains("use a newer Wayfold"));
    for place in (20..STORED.len()).step_by(97) {
        let mut bytes = STORED.to_vec();
        bytes[place] ^= 4;
        assert!(refusal(&bytes).contains("checksum"));
    }
}

#[test]
fn bytes_that_are_cut_short_under_a_right_checksum_are_refused() {
    for length in (24..STORED.len()).step_by(997) {
        let mut bytes = STORED[..length].to_vec();
        reseal(&mut bytes);
        assert!(refusal(&bytes).contains("corrupt"));
    }
}

/// `cargo xtask fuzz snapshot` does this for longer.
#[test]
fn forged_bytes_are_refused_or_give_a_world_that_runs() {
    let rounds = 300;
    let (mut random, mut accepted) = (Random::new(10), 0);
    for _ in 0..rounds {
        let mut bytes = STORED.to_vec();
        forge(&mut bytes[24..], &mut random);
        reseal(&mut bytes);
        if let Ok(snapshot) = Snapshot::from_bytes(&bytes, &Workers::none()) {
            exercise(&snapshot);
            accepted += 1;
        }
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&accepted), "{accepted} were accepted");
}
