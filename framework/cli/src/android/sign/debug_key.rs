//! The self-signed key of builds that are not for a store.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use p12_keystore::{KeyStore, KeyStoreEntry, PrivateKeyChain};
use rsa::pkcs1v15::{Signature, SigningKey};
use rsa::pkcs8::EncodePrivateKey;
use rsa::signature::Keypair;
use sha2::Sha256;
use tempfile::NamedTempFile;
use x509_cert::TbsCertificate;
use x509_cert::builder::profile::BuilderProfile;
use x509_cert::builder::{Builder, CertificateBuilder};
use x509_cert::der::Encode;
use x509_cert::ext::Extension;
use x509_cert::name::Name;
use x509_cert::spki::{SubjectPublicKeyInfoOwned, SubjectPublicKeyInfoRef};
use x509_cert::time::Validity;

/// As for the SDK's own debug key, it is no secret.
pub const PASSWORD: &str = "android";
const ALIAS: &str = "androiddebugkey";
const LIFETIME: Duration = Duration::from_secs(30 * 365 * 86_400);
/// Stores know a debug key by this name, and refuse it.
const SUBJECT: &str = "C=US,O=Android,CN=Android Debug";

/// It lies outside `target`, so that `cargo clean` spares it.
pub fn find_or_make() -> Result<PathBuf> {
    let chosen =
        env::var_os("ANDROID_USER_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let folder = chosen.or_else(|| Some(env::home_dir()?.join(".android")));
    let folder =
        folder.context("there is no home folder for the debug key; set ANDROID_USER_HOME")?;
    let path = folder.join("footlight-debug.p12");
    if !path.exists() {
        keep(&keystore()?, &folder, &path)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(path)
}

/// Of two builds that race, both end up with the winner's key.
fn keep(keystore: &[u8], folder: &Path, path: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut aside = NamedTempFile::new_in(folder)?;
    aside.write_all(keystore)?;
    match aside.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}

fn keystore() -> Result<Vec<u8>> {
    let key = SigningKey::<Sha256>::random(&mut rand::rng(), 2048)?;
    let public = SubjectPublicKeyInfoOwned::from_key(&key.verifying_key())?;
    let builder = CertificateBuilder::new(
        SelfSigned(SUBJECT.parse()?),
        1_u32.into(),
        Validity::from_now(LIFETIME)?,
        public,
    )?;
    let certificate = builder.build::<_, Signature>(&key)?.to_der()?;

    let private = p12_keystore::PrivateKey::from_der(key.to_pkcs8_der()?.as_bytes())?;
    let chain =
        PrivateKeyChain::new(ALIAS, private, [p12_keystore::Certificate::from_der(&certificate)?]);
    let mut store = KeyStore::new();
    store.add_entry(ALIAS, KeyStoreEntry::PrivateKeyChain(chain));
    Ok(store.writer(PASSWORD).write()?)
}

struct SelfSigned(Name);

impl BuilderProfile for SelfSigned {
    fn get_issuer(&self, subject: &Name) -> Name {
        subject.clone()
    }

    fn get_subject(&self) -> Name {
        self.0.clone()
    }

    fn build_extensions(
        &self,
        _: SubjectPublicKeyInfoRef<'_>,
        _: SubjectPublicKeyInfoRef<'_>,
        _: &TbsCertificate,
    ) -> Result<Vec<Extension>, x509_cert::builder::Error> {
        Ok(Vec::new())
    }
}
