//! Maps a library and binds its imports. glibc's own loader would look for Android's files.

use std::collections::BTreeMap;
use std::path::Path;
use std::ptr::null_mut;

use object::elf::{R_X86_64_64, R_X86_64_GLOB_DAT, R_X86_64_JUMP_SLOT, R_X86_64_RELATIVE};
use object::{
    Object, ObjectSegment, ObjectSymbol, ObjectSymbolTable, RelocationFlags, RelocationTarget,
};

use super::bionic;

/// Returns the address of each function that it exports.
pub fn load(path: &Path) -> BTreeMap<String, usize> {
    let bytes = std::fs::read(path).unwrap();
    let elf = object::File::parse(&*bytes).unwrap();
    assert!(
        elf.section_by_name(".tbss").or(elf.section_by_name(".tdata")).is_none(),
        "ELF TLS needs API 29"
    );
    assert!(elf.section_by_name(".init_array").is_none(), "this loader runs no constructors");
    let memory =
        map(elf.segments().map(|segment| segment.address() + segment.size()).max().unwrap()
            as usize);
    let base = memory.as_mut_ptr().expose_provenance() as u64;
    for segment in elf.segments() {
        let data = segment.data().unwrap();
        memory[segment.address() as usize..][..data.len()].copy_from_slice(data);
    }

    let symbols = elf.dynamic_symbol_table().unwrap();
    for (place, relocation) in elf.dynamic_relocations().unwrap() {
        let RelocationFlags::Elf { r_type } = relocation.flags() else { unreachable!() };
        let target = match (r_type, relocation.target()) {
            (R_X86_64_RELATIVE, _) => base,
            (
                R_X86_64_64 | R_X86_64_GLOB_DAT | R_X86_64_JUMP_SLOT,
                RelocationTarget::Symbol(index),
            ) => import(&symbols.symbol_by_index(index).unwrap()),
            other => panic!("unknown relocation {other:?}"),
        };
        let value = target.wrapping_add_signed(relocation.addend());
        memory[place as usize..][..8].copy_from_slice(&value.to_le_bytes());
    }
    let exported = elf.dynamic_symbols().filter(|symbol| symbol.is_definition());
    exported
        .map(|symbol| (symbol.name().unwrap().into(), (base + symbol.address()) as usize))
        .collect()
}

/// A weak import is one that old phones lack, so it is left out here too.
fn import(symbol: &object::Symbol) -> u64 {
    let name = symbol.name().unwrap();
    let found = || super::resolve(name).or_else(|| bionic::resolve(name));
    if symbol.is_weak() {
        0
    } else {
        found().unwrap_or_else(|| panic!("nothing provides {name}")) as u64
    }
}

fn map(length: usize) -> &'static mut [u8] {
    let access = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    // SAFETY: the mapping is new, zeroed, and never unmapped.
    unsafe {
        let start =
            libc::mmap(null_mut(), length, access, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0);
        assert_ne!(start, libc::MAP_FAILED);
        std::slice::from_raw_parts_mut(start.cast(), length)
    }
}
