//! The compressed form: the plain file as a series of independent zstd frames.

use std::io::{self, Read, Write};
use std::path::Path;

use rayon::prelude::*;

use super::fault::Fault;
use super::header::HEADER_BYTES;
use super::{AnyId, Header};
use crate::Result;
use crate::host::map::Mmap;
use crate::host::{map, pool, resources, zstd};

/// What a packed file adds to the plain file's name.
pub const SUFFIX: &str = ".zst";

const FRAME_BYTES: usize = 4 << 20;
/// Level 9 saves another 2.5% and takes several times as long.
const LEVEL: i32 = 3;

/// Whether `bytes` begin with a zstd frame, or with a skippable one as `pzstd` writes.
pub(super) fn is_packed(bytes: &[u8]) -> bool {
    matches!(bytes, [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
}

/// Compresses on the current pool, a few frames at a time so that memory stays small.
pub(super) fn pack(plain: &[u8], output: &mut dyn Write) -> io::Result<()> {
    for group in plain.chunks(FRAME_BYTES * 2 * rayon::current_num_threads()) {
        let frames = group.par_chunks(FRAME_BYTES).map(|piece| zstd::compress(piece, LEVEL));
        for frame in frames.collect::<io::Result<Vec<_>>>()? {
            output.write_all(&frame)?;
        }
    }
    Ok(())
}

pub(super) fn header(packed: &[u8]) -> Result<Header<AnyId>, Fault> {
    let mut front = Vec::new();
    zstd::reader(packed)
        .and_then(|plain| plain.take(HEADER_BYTES as u64).read_to_end(&mut front))
        .map_err(|cause| Fault::Packing(cause.to_string()))?;
    Header::decode(&front)
}

/// The plain file. Its size comes from the checked header, never from the frames.
pub(super) fn unpack(packed: &[u8], path: &Path, threads: usize) -> Result<Mmap> {
    let size = header(packed).map_err(|fault| fault.in_file(path))?.file_bytes();
    let mut frames = frames(packed).map_err(|fault| fault.in_file(path))?;
    resources::require_memory(&format!("unpacking {}", path.display()), size as u64, None)?;
    let mut plain = map::zeroed(size)?;

    // A file that another program made has other frames, and is unpacked in one piece.
    let stated = frames.iter().map(|frame| zstd::plain_length(frame));
    let mut piece_bytes = FRAME_BYTES;
    if !stated.eq(plain.chunks(FRAME_BYTES).map(|piece| Some(piece.len() as u64))) {
        (frames, piece_bytes) = (vec![packed], size);
    }
    pool::isolated(threads.min(frames.len()), || {
        let pieces = plain.par_chunks_mut(piece_bytes).zip(frames);
        pieces
            .try_for_each(|(piece, frame)| fill(piece, frame))
            .map_err(|fault| fault.in_file(path))
    })?;
    map::freeze(plain)
}

fn frames(mut packed: &[u8]) -> Result<Vec<&[u8]>, Fault> {
    let mut frames = Vec::new();
    while !packed.is_empty() {
        let length = zstd::frame_length(packed);
        let split = length.and_then(|length| packed.split_at_checked(length));
        let (frame, rest) = split.ok_or_else(cut_short)?;
        frames.push(frame);
        packed = rest;
    }
    Ok(frames)
}

fn fill(piece: &mut [u8], frame: &[u8]) -> Result<(), Fault> {
    match zstd::decompress_to_buffer(frame, piece) {
        Ok(length) if length == piece.len() => Ok(()),
        Ok(_) => Err(cut_short()),
        Err(cause) => Err(Fault::Packing(cause.to_string())),
    }
}

fn cut_short() -> Fault {
    Fault::Packing("its compressed data is cut short or garbled".to_owned())
}
