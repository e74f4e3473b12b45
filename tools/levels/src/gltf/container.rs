//! The chunks of a `.glb` file.

const VERSION: u32 = 2;
const HEADER_BYTES: usize = 12;

/// The JSON chunk and the binary one, if there is one. Chunks of other kinds are passed over.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let mut rest = word(bytes, 8)
        .and_then(|length| bytes.get(HEADER_BYTES..length as usize))
        .ok_or_else(|| {
            format!("is cut short or damaged: its header does not match its {} bytes", bytes.len())
        })?;
    if let Some(version) = word(bytes, 4).filter(|&version| version != VERSION) {
        return Err(format!("is binary glTF of version {version}; export it as glTF 2.0"));
    }
    let (mut json, mut binary) = (None, None);
    // Fewer bytes than a chunk's header are padding.
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let chunk = word(header, 0).and_then(|length| after.split_at_checked(length as usize));
        let (content, next) = chunk.ok_or("is cut short or damaged: a chunk runs past its end")?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(content)),
            b"BIN\0" => binary = binary.or(Some(content)),
            _ => {}
        }
        rest = next;
    }
    Ok((json.ok_or("is not valid binary glTF 2.0: it has no JSON chunk")?, binary))
}
