//! Reading the zstd format in plain Rust, since its C library would need a second compiler.
//!
//! That serves the embedded automata. The page keeps its tables plain, so it never packs one.

use std::io::{self, Read};

use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

pub fn compress(_: &[u8], _level: i32) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn decompress(packed: &[u8]) -> io::Result<Vec<u8>> {
    let mut plain = Vec::new();
    reader(packed)?.read_to_end(&mut plain).map(|_| plain)
}

pub fn decompress_to_buffer(packed: &[u8], plain: &mut [u8]) -> io::Result<usize> {
    FrameDecoder::new().decode_all(packed, plain).map_err(io::Error::other)
}

/// The plain bytes of the first frame, made as they are read.
pub fn reader(packed: &[u8]) -> io::Result<impl Read> {
    StreamingDecoder::new(packed).map_err(io::Error::other)
}

/// With one thread, nothing is gained by telling frames apart, so all count as one.
pub fn frame_length(packed: &[u8]) -> Option<usize> {
    Some(packed.len())
}

pub fn plain_length(_: &[u8]) -> Option<u64> {
    None
}
