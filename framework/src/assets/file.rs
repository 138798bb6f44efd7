//! Reading a file within a size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::output;
use crate::error::{Error, ErrorKind, Result};

const MAX_FILE_MIB: u64 = 256;
const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let failed =
        |cause: io::Error| Error::new(ErrorKind::Io, &name, format!("cannot read it: {cause}"));
    let file = File::open(path).map_err(failed)?;
    output::protect(path);
    let length = file.metadata().map_err(failed)?.len();
    check_size(&name, length)?;

    // A pipe or device reports no length, so the limit is held while reading too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    check_size(&name, bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn check_size(name: &str, length: u64) -> Result<()> {
    if length > MAX_FILE_BYTES {
        let cause = format!("the file is larger than the limit of {MAX_FILE_MIB} MiB");
        return Err(Error::new(ErrorKind::TooLarge, name, cause));
    }
    Ok(())
}
