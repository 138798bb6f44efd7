//! APK Signature Scheme v2: a block between a zip's files and its directory that signs all the rest.

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};
use x509_cert::der::Encode;

use super::Key;

const SCHEME_V2: u32 = 0x7109_871a;
const RSA_PKCS1_SHA256: u32 = 0x0103;
const MAGIC: &[u8] = b"APK Sig Block 42";
const CHUNK_BYTES: usize = 1 << 20;
/// The length of a zip's last record when it has no comment, and where the directory's offset is in it.
const END_BYTES: usize = 22;
const DIRECTORY_OFFSET: std::ops::Range<usize> = 16..20;

pub fn apk(archive: &[u8], key: &Key) -> Result<Vec<u8>> {
    ensure!(i32::try_from(archive.len()).is_ok(), "an APK must be smaller than 2 GiB");
    let (rest, end) = archive.split_at(archive.len() - END_BYTES);
    let (files, directory) =
        rest.split_at(u32::from_le_bytes(end[DIRECTORY_OFFSET].try_into()?) as usize);
    let block = block(&signer(&digest([files, directory, end]), key)?);

    let mut end = end.to_vec();
    end[DIRECTORY_OFFSET].copy_from_slice(&length(files.len() + block.len()));
    Ok([files, &block, directory, &end].concat())
}

fn digest(sections: [&[u8]; 3]) -> Vec<u8> {
    let chunks =
        Vec::from_iter(sections.into_iter().flat_map(|section| section.chunks(CHUNK_BYTES)));
    let start =
        |tag: u8, count: usize| Sha256::new().chain_update([tag]).chain_update(length(count));
    let digests =
        chunks.iter().map(|chunk| start(0xa5, chunk.len()).chain_update(chunk).finalize());
    digests.fold(start(0x5a, chunks.len()), Digest::chain_update).finalize().to_vec()
}

fn signer(digest: &[u8], key: &Key) -> Result<Vec<u8>> {
    let under_algorithm =
        |bytes: &[u8]| list(&[[&RSA_PKCS1_SHA256.to_le_bytes()[..], &sized(bytes)].concat()]);
    let certificates =
        key.certificates.iter().map(Encode::to_der).collect::<Result<Vec<_>, _>>()?;
    let no_attributes = list(&[]);
    let signed = [under_algorithm(digest), list(&certificates), no_attributes].concat();
    let public_key = key.certificates[0].tbs_certificate().subject_public_key_info().to_der()?;
    Ok([sized(&signed), under_algorithm(&key.sign(&signed)?), sized(&public_key)].concat())
}

fn block(signer: &[u8]) -> Vec<u8> {
    let long = |length: usize| (length as u64).to_le_bytes();
    let entry = [&SCHEME_V2.to_le_bytes()[..], &list(&[signer.to_vec()])].concat();
    // The size counts all but its own first copy.
    let size = long(8 + entry.len() + 8 + MAGIC.len());
    [&size[..], &long(entry.len()), &entry, &size, MAGIC].concat()
}

fn list(items: &[Vec<u8>]) -> Vec<u8> {
    sized(&Vec::from_iter(items.iter().flat_map(|item| sized(item))))
}

fn sized(bytes: &[u8]) -> Vec<u8> {
    [&length(bytes.len()), bytes].concat()
}

fn length(length: usize) -> [u8; 4] {
    (length as u32).to_le_bytes()
}
