//! The JAR signature that a bundle takes: digests of the files, digests of those, and a signature.

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use cms::cert::{CertificateChoices, IssuerAndSerialNumber};
use cms::content_info::{CmsVersion, ContentInfo};
use cms::signed_data::{EncapsulatedContentInfo, SignedData, SignerIdentifier, SignerInfo};
use sha2::{Digest, Sha256};
use x509_cert::der::asn1::OctetString;
use x509_cert::der::oid::db::{rfc5911, rfc5912};
use x509_cert::der::{Any, Encode};
use x509_cert::spki::AlgorithmIdentifierOwned;

use super::Key;

/// The files to add.
pub fn jar(files: &[(String, Vec<u8>)], key: &Key) -> Result<[(String, Vec<u8>); 3]> {
    let digest = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    let section = |path: &str, bytes: &[u8]| {
        format!(
            "{}\r\nSHA-256-Digest: {}\r\n\r\n",
            wrapped(&format!("Name: {path}")),
            digest(bytes)
        )
    };
    let (mut manifest, mut sections) =
        (String::from("Manifest-Version: 1.0\r\n\r\n"), String::new());
    for (path, contents) in files {
        let entry = section(path, contents);
        sections += &section(path, entry.as_bytes());
        manifest += &entry;
    }
    let whole = digest(manifest.as_bytes());
    let signed =
        format!("Signature-Version: 1.0\r\nSHA-256-Digest-Manifest: {whole}\r\n\r\n{sections}");
    let signature = detached_signature(signed.as_bytes(), key)?;
    Ok([
        ("META-INF/MANIFEST.MF".into(), manifest.into()),
        ("META-INF/UPLOAD.SF".into(), signed.into()),
        ("META-INF/UPLOAD.RSA".into(), signature),
    ])
}

fn detached_signature(message: &[u8], key: &Key) -> Result<Vec<u8>> {
    let algorithm = |oid| AlgorithmIdentifierOwned { oid, parameters: Some(Any::null()) };
    let own = key.certificates[0].tbs_certificate();
    let signer = SignerInfo {
        version: CmsVersion::V1,
        sid: SignerIdentifier::IssuerAndSerialNumber(IssuerAndSerialNumber {
            issuer: own.issuer().clone(),
            serial_number: own.serial_number().clone(),
        }),
        digest_alg: algorithm(rfc5912::ID_SHA_256),
        signed_attrs: None,
        signature_algorithm: algorithm(rfc5912::RSA_ENCRYPTION),
        signature: OctetString::new(key.sign(message)?)?,
        unsigned_attrs: None,
    };
    let certificates = key.certificates.iter().cloned().map(CertificateChoices::Certificate);
    let signed = SignedData {
        version: CmsVersion::V1,
        digest_algorithms: vec![algorithm(rfc5912::ID_SHA_256)].try_into()?,
        encap_content_info: EncapsulatedContentInfo {
            econtent_type: rfc5911::ID_DATA,
            econtent: None,
        },
        certificates: Some(Vec::from_iter(certificates).try_into()?),
        crls: None,
        signer_infos: vec![signer].try_into()?,
    };
    Ok(ContentInfo { content_type: rfc5911::ID_SIGNED_DATA, content: Any::encode_from(&signed)? }
        .to_der()?)
}

/// A line has 72 bytes at most, and goes on after a space in the next.
fn wrapped(line: &str) -> String {
    match line.split_at(line.floor_char_boundary(70)) {
        (whole, "") => whole.into(),
        (start, rest) => format!("{start}\r\n {}", wrapped(rest)),
    }
}
