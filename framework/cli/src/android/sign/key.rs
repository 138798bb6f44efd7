use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use p12_keystore::error::Error as StoreError;
use p12_keystore::{KeyStore, KeyStoreEntry, Pkcs12ImportPolicy, PrivateKeyChain};
use rsa::PrivateKey;
use rsa::pkcs8::DecodePrivateKey;
use sha2::Sha256;
use x509_cert::Certificate;
use x509_cert::der::Decode;

use super::debug_key;

const PASSWORD_VARIABLE: &str = "FOOTLIGHT_KEYSTORE_PASSWORD";
const MAX_KEYSTORE_MIB: u64 = 1;
const JKS_START: &[u8] = &[0xfe, 0xed, 0xfe, 0xed];

/// An RSA key, and the certificates that vouch for it.
pub struct Key {
    private: PrivateKey,
    /// The key's own comes first.
    pub(super) certificates: Vec<Certificate>,
}

impl Key {
    pub fn from_keystore(path: &Path, alias: Option<&str>) -> Result<Self> {
        let password = env::var(PASSWORD_VARIABLE);
        let password = password.map_err(|_| {
            anyhow!("set {PASSWORD_VARIABLE} to the password of {}", path.display())
        })?;
        Self::read(path, &password, alias).with_context(|| path.display().to_string())
    }

    /// Made on first use and kept, since a phone takes an upgrade only under the same key.
    pub fn debug() -> Result<Self> {
        let path = debug_key::find_or_make()?;
        Self::read(&path, debug_key::PASSWORD, None)
            .with_context(|| format!("{} (delete it to get a new debug key)", path.display()))
    }

    /// RSASSA-PKCS1-v1_5 with SHA-256.
    pub(super) fn sign(&self, message: &[u8]) -> Result<Vec<u8>> {
        Ok(self.private.pkcs1v15_sign::<Sha256>(message)?)
    }

    fn read(path: &Path, password: &str, alias: Option<&str>) -> Result<Self> {
        let (limit, mut bytes) = (MAX_KEYSTORE_MIB << 20, Vec::new());
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= limit,
            "it is larger than the limit of {MAX_KEYSTORE_MIB} MiB"
        );
        ensure!(
            !bytes.starts_with(JKS_START),
            "it is in Java's old JKS format; convert it with \
             `keytool -importkeystore -srckeystore OLD -destkeystore NEW -deststoretype pkcs12`"
        );
        let store = match KeyStore::from_pkcs12(&bytes, password, Pkcs12ImportPolicy::Strict) {
            Ok(store) => store,
            Err(StoreError::MacError(_)) => bail!("the password is wrong"),
            Err(cause) => bail!("it is not a PKCS#12 keystore that can be read: {cause}"),
        };
        let chain = choose(&store, alias)?;
        let private = PrivateKey::from_pkcs8_der(chain.key().as_der());
        let private = private
            .map_err(|_| anyhow!("its key is not RSA; pass --unsigned, and sign with apksigner"))?;
        let certificates = chain.certs().iter().map(|cert| Certificate::from_der(cert.as_der()));
        let certificates = certificates.collect::<Result<Vec<_>, _>>()?;
        ensure!(!certificates.is_empty(), "its key has no certificate");
        Ok(Self { private, certificates })
    }
}

/// keytool ignores the case of an alias.
fn choose<'a>(store: &'a KeyStore, alias: Option<&str>) -> Result<&'a PrivateKeyChain> {
    let keys = Vec::from_iter(store.entries().filter_map(|(name, entry)| match entry {
        KeyStoreEntry::PrivateKeyChain(chain) => Some((name.as_str(), chain)),
        _ => None,
    }));
    let is_wanted = |name: &str| {
        alias.map_or(keys.len() == 1, |alias| alias.to_lowercase() == name.to_lowercase())
    };
    ensure!(!keys.is_empty(), "it holds no key with a certificate");
    keys.iter().find(|(name, _)| is_wanted(name)).map(|(_, chain)| *chain).with_context(|| {
        let names = Vec::from_iter(keys.iter().map(|(name, _)| *name));
        format!("pass --key-alias with one of its keys: {}", names.join(", "))
    })
}
